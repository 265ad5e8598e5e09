"""Fish in the words of someone talking to the player in the first seat."""

from collections.abc import Sequence

from gamelib.fish.game import Fish
from gamelib.fish.moves import Asked, Declared, Event
from gamelib.fish.narration import narrate
from gamelib.fish.rules import Rules
from gamelib.fish.sets import SET_NAMES, SET_SIZE, set_of
from gamelib.fish.view import View
from gamelib.kernel.cards import SUIT_SYMBOLS, short_name
from gamelib.prose import listed, several
from gamelib.widgets.cards.words import YOU, YOUR_NAME, to_you

NAMES = (YOUR_NAME, "Pike", "Cod", "Eel", "Tuna", "Ray", "Bass", "Gar")
LONGEST = 10  # letters in a name
# Each set as its ranks and its suit, short enough to stand under one card.
SET_SIGNS = (*((ranks, suit) for suit in SUIT_SYMBOLS for ranks in ("2–7", "9–A")), ("8s", "★"))


def seated(names: Sequence[str]) -> Sequence[str]:
    """A saved game's names with the reader first, or ours if those would not do on a button."""
    names = [YOUR_NAME, *names[1:]]
    usable = len(set(names)) == len(names) and all(0 < len(name) <= LONGEST for name in names)
    return names if usable else NAMES[: len(names)]


def tell(event: Event, names: Sequence[str]) -> str:
    return to_you(narrate(event, names))


def headline(event: Event, names: Sequence[str]) -> str:
    """An event in one short line."""
    if not isinstance(event, Declared):
        return tell(event, names)
    deed = "wins" if event.right else "misdeclares"
    return to_you(f"{names[event.seat]} {deed} the {SET_NAMES[event.set]}.")


def lesson(event: Event, names: Sequence[str], rules: Rules) -> str:
    """An event, and what the whole table can conclude from it."""
    if not isinstance(event, Asked):
        return tell(event, names)
    asker, target, card = names[event.seat], names[event.target], short_name(event.card)
    group = SET_NAMES[set_of(event.card)]
    so = "Now everyone knows that" if event.seat == YOU else "So"
    if event.hit:
        shows = f"{so} {asker} has {card} and another of the {group}."
    elif rules.trolling:
        shows = f"{so} {target} lacks it, and {asker} holds one of the {group}: perhaps that one."
    else:
        shows = f"{so} neither has it, and {asker} holds another of the {group}."
    turn = f"{asker} goes again." if event.hit else f"{target} gets the turn."
    return to_you(f"{narrate(event, names)} {shows} {turn}")


def news(view: View, names: Sequence[str]) -> str:
    """The lesson of the last move or, before the first, what the game is about."""
    if view.history:
        return lesson(view.history[-1], names, view.rules)
    mates = listed(names[seat] for seat in view.teammates)
    return (
        f"You play with {mates}. Gather all six cards of a set in your team’s hands, then "
        "declare who has which. The team with more sets wins."
    )


def ending(game: Fish) -> str:
    """Why a game ended."""
    sets = game.rules.cards // SET_SIZE
    words = f"All {sets} sets are declared"
    if game.needed_stalemate:
        words += ", some to end a stalemate"
    if void := sets - sum(game.score):
        words += f", and nobody scored {void} of them"
    return f"{words}."


def outcome(game: Fish) -> str:
    """Why a game ended, and how the reader's team did."""
    ours, theirs = game.score
    verdict = "Your team wins" if ours > theirs else "They win" if theirs > ours else "It is a draw"
    return f"{ending(game)} {verdict}, {several(max(ours, theirs), 'set')} to {min(ours, theirs)}."
