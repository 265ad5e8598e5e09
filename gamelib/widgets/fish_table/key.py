"""The rules of Fish that are in force at a table, in brief, and what its marks mean."""

from gamelib.fish.rules import Rules
from gamelib.kernel import cards
from gamelib.widgets.cards.pictures import hand_html, key_html


def key(rules: Rules) -> str:
    ninth = (
        "The 8s and jokers are the ninth set."
        if rules.cards == cards.DECK_SIZE
        else "The 8s and jokers are left out, so there are eight sets."
    )
    own_card = (
        "You may <b>troll</b>: ask for a card that you hold. It always misses."
        if rules.trolling
        else "You may not ask for a card that you hold."
    )
    when = "only on your own turn" if rules.declare_on_turn_only else "on anyone’s turn"
    mistake = (
        "If your team holds all six but you misplace one, nobody scores the set. If an opponent "
        "holds one, their team scores it."
        if rules.misplaced_is_void
        else "Any mistake gives the set to the other team."
    )
    return key_html(
        [
            (_fan("2H 3H 4H 5H 6H 7H"), "<b>Sets.</b> The 2 to 7 of a suit is a low set."),
            (_fan("9S 10S JS QS KS AS"), "The 9 to ace is a high set."),
            (_fan("8C 8D 8H 8S BJ RJ"), ninth),
            (
                _fan("QD", "playable"),
                "<b>Ask</b> an opponent for a card of a set that you hold part of. A hit wins it, "
                f"and you go again. A miss gives that opponent the turn. {own_card}",
            ),
            (
                _fan("KD", "dim"),
                f"<b>Declare</b> a set, {when}, by saying who on your team has each card. "
                f"{mistake} The team of {rules.players // 2} with more sets wins.",
            ),
            (_fan("3C", "remembered"), "Hidden, but you can tell who has it."),
            (
                '<span class="pc-tag">!</span>',
                "You know where to win a card of this set, or can declare it.",
            ),
        ]
    )


def _fan(written: str, looks: str = "") -> str:
    return hand_html(cards.parse_all(written), f"small {looks}", fanned=True)
