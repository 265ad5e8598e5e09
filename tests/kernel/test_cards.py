import pytest

from gamelib.kernel import cards


def test_every_card_is_read_back_from_both_of_its_names():
    for card in range(cards.DECK_SIZE):
        assert cards.parse(cards.name(card)) == cards.parse(cards.short_name(card)) == card


def test_ranks_suits_and_colours_agree_with_the_names():
    for card in range(cards.DECK_SIZE):
        name = cards.name(card)
        assert cards.RANK_NAMES[cards.rank(card)] in name
        assert cards.is_red(card) == any(word in name for word in ("hearts", "diamonds", "red"))
        assert cards.card_of(cards.rank(card), cards.suit(card)) == card


@pytest.mark.parametrize("text", ["10♥", "10♥\ufe0f", " th ", "10 H", "The Ten of Hearts", "10♡"])
def test_a_card_as_people_type_it(text):
    assert cards.name(cards.parse(text)) == "10 of hearts"


def test_the_suit_may_come_first():
    for card in range(cards.BLACK_JOKER):
        rank, suit = cards.RANK_SYMBOLS[card // 4], cards.SUIT_NAMES[card % 4]
        for text in (suit[0] + rank, f"{suit} {rank}", cards.SUIT_SYMBOLS[card % 4] + rank):
            assert cards.parse(text) == card
    assert cards.parse_all("D2 H3 4S ♣\ufe0f10 sj RJ") == cards.parse_all("2D 3H 4S 10C JS RJ")


def test_a_list_of_cards():
    hand = cards.parse_all("as,2c3c; red joker\nQ♦K♠")
    assert " ".join(map(cards.short_name, hand)) == "A♠ 2♣ 3♣ RJ Q♦ K♠"


@pytest.mark.parametrize(
    "text", ["", "11H", "1H", "Q", "joker", "QH KS", "ask", "D1", "D23", "hat"]
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match="as in QH"):
        cards.parse(text)
