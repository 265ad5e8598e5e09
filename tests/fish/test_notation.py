import pytest

from gamelib.fish import Asked, Declared, Fish, Passed
from gamelib.fish.narration import narrate
from gamelib.fish.notation import NoVerdict, read_entries, read_names, write_entry
from gamelib.fish.strategies import convention

NAMES = ("You", "Pike", "Cod", "Eel", "Tuna", "Ray")


@pytest.mark.parametrize(
    "line",
    [
        "Pike asks Cod for Q♥: miss",
        "pike cod qh no",
        "pike cod HQ no",
        "  PIKE asked Cod for the queen of hearts? No!\r\n\r\n",
        "Pike,\tCod,\u00a0Q♥\ufe0f, miss",
        narrate(Asked(1, 2, "QH", False), NAMES),
    ],
)
def test_an_ask_as_people_write_it(line):
    assert read_entries(line, NAMES) == [Asked(1, 2, "QH", False)]


SAID, TRUE = [0, 0, 2, 2, 4, 4], [0, 2, 2, 2, 4, 4]


@pytest.mark.parametrize(
    ("words", "holders", "claimed"),
    [
        ("you you Cod Cod Tuna Tuna: right", SAID, SAID),
        ("You You Cod Cod Tuna Tuna: wrong, really You Cod Cod Cod Tuna Tuna", TRUE, SAID),
        ("You You Cod Cod Tuna Tuna no You Cod Cod Cod Tuna Tuna", TRUE, SAID),
        ("Cod Cod Cod Cod Cod Cod", [2] * 6, [2] * 6),
    ],
)
def test_a_declaration_says_what_was_claimed_and_what_was_true(words, holders, claimed):
    (entry,) = read_entries(f"Cod declares the low clubs: {words}", NAMES)
    assert entry == Declared(2, "low clubs", holders, claimed)


@pytest.mark.parametrize(
    ("words", "holders"),
    [
        ("wrong, really You Cod Cod Cod Tuna Tuna", TRUE),
        ("wrong Cod Cod Cod Cod Cod Cod", [2] * 6),
        ("Pike, You, Cod, Cod, Tuna, Tuna", [1, 0, 2, 2, 4, 4]),
    ],
)
def test_a_wrong_claim_may_be_left_out_and_is_not_made_up(words, holders):
    (entry,) = read_entries(f"Cod declared eights and jokers: {words}", NAMES)
    assert (entry.set, list(entry.holders), entry.right) == (8, holders, False)
    assert write_entry(entry, NAMES).startswith("Cod declares eights and jokers: wrong, really")


def test_a_set_that_the_team_held_is_not_taken_to_be_right():
    with pytest.raises(NoVerdict, match="Entry 2 does not say whether") as caught:
        read_entries("Pike Cod 2C no\nCod declares low clubs: You You Cod Cod Tuna Tuna", NAMES)
    readings = [(list(each.holders), each.right) for each in caught.value.readings]
    assert (caught.value.entry, readings) == (1, [(SAID, True), (SAID, False)])


def test_a_whole_game_survives_being_written_down():
    history = Fish(seed=1).play_out([convention, convention]).history
    entries = [*history, Passed(0, 2), Passed(1, 3), Declared(2, 0, TRUE, SAID)]
    assert read_entries("\n".join(write_entry(e, NAMES) for e in entries), NAMES) == entries


def test_players_may_be_called_by_letters_numbers_or_the_notation_s_own_words():
    names = read_names("A 2 No The Q For", 6)
    entries = [Asked(0, 1, "2H", True), Asked(2, 3, "AS", False), Asked(5, 4, "QC", False)]
    assert read_entries("\n".join(write_entry(e, names) for e in entries), names) == entries


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Pike Bob QH no", "'bob' is not a player"),
        ("Pike Cod QH", "Write an ask like this"),
        ("Pike Cod 1H no", "not a card"),
        ("Cod declares low clubs: You Cod", "each of its six cards"),
        ("Cod declares low clubs: You You You Cod Cod Cod wrong", "write “really”"),
        ("Cod declares low clubs" + " You" * 6 + " wrong" + " You" * 6, "marked wrong"),
        ("Cod declares mid clubs: You You You You You You", "not a set"),
        ("Pike Cod QH no " * 30, "one entry a line"),
    ],
)
def test_a_slip_is_named_with_its_entry(line, cause):
    with pytest.raises(ValueError, match=f"Entry 2 cannot be read.*{cause}"):
        read_entries(f"Pike Cod 2C no\n\n{line}", NAMES)


def test_limits_and_names_are_checked():
    with pytest.raises(ValueError, match="at most"):
        read_entries("x\n" * 3000, NAMES)
    with pytest.raises(ValueError, match="6 names"):
        read_names("You, Pike", 6)
    with pytest.raises(ValueError, match="Two players are called Cod"):
        read_names("You Cod cod Eel Tuna Ray", 6)
