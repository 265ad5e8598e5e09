"""The rules of Cambio that are in force at a table, in brief, and what its marks mean."""

from collections.abc import Iterator

from gamelib.cambio.rules import ROUND_LIMIT, Rules
from gamelib.kernel import cards
from gamelib.prose import count, listed
from gamelib.widgets.cambio.words import penalty
from gamelib.widgets.cards.pictures import card_html, key_html

POWERS = {
    "KH": "",
    "RJ": "",
    "AS 6D": "",
    "7C 8H": "Draw and discard it to look at one of your cards.",
    "9D 10S": "Draw and discard it to look at another player’s card.",
    "JC QH": "Draw and discard it to swap two players’ cards, unseen.",
    "KS": "Draw and discard it to look at another player’s card, and swap for it if you wish.",
}


def key(rules: Rules) -> str:
    marks = [
        (card_html(cards.parse("3C"), "small remembered"), "Face down, but you have seen it."),
        (card_html(None, "small seen"), "Its owner has seen it."),
        (card_html(None, "small marked"), "Moved or looked at since your last move."),
    ]
    return key_html([*_moves(rules), *_values(rules), *marks])


def _moves(rules: Rules) -> Iterator[tuple[str, str]]:
    draw = "<b>Draw</b> a card, then keep it in place of one of yours, or discard it."
    if rules.draw_discards:
        draw += " You may take the top discard instead, and must then keep it."
    if not rules.powers:
        draw += " No card has a power."
    yield card_html(None, "small pile"), draw

    call = (
        "Or <b>call</b> Cambio instead of drawing. The others have one more turn each, and the "
        f"lowest hand wins. The caller {'wins' if rules.caller_wins_ties else 'loses'} a tie."
    )
    if rules.powers or rules.sticking:
        locked = "are locked against everyone" if rules.caller_locked else "are not locked"
        call += f" The caller’s cards {locked}."
    sooner = "when a hand is empty, or " if rules.empty_hand_ends else ""
    ending = f"The game also ends {sooner}after {ROUND_LIMIT} rounds without a call."
    yield '<span class="pc-tag">Cambio!</span>', f"{call} {ending}"

    if rules.sticking:
        first = (
            "You have the first chance, with any number of tries, and the discarder has the next."
            if rules.reaction_priority
            else "The discarder has the first chance."
        )
        stick = (
            "<b>Stick</b> a face-down card of the same rank as a new discard. If it was another "
            "player’s, you may hand them one of yours. A wrong stick costs "
            f"{penalty(rules)}. Only one card is stuck on each discard. {first}"
        )
    else:
        stick = "A card that matches a discard stays where it is: there is no sticking."
    yield _pictures("5C 5H"), stick


def _values(rules: Rules) -> Iterator[tuple[str, str]]:
    for written, power in POWERS.items():
        values = sorted(set(map(rules.points, cards.parse_all(written))))
        worth = listed(map(count, values), "or" if power else "to")
        yield _pictures(written), f"<b>Worth {worth}.</b> {power if rules.powers else ''}"


def _pictures(written: str) -> str:
    return "".join(card_html(card, "small") for card in cards.parse_all(written))
