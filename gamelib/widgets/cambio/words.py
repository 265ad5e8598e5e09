"""Cambio in the words of someone talking to the player in the first seat."""

from collections.abc import Sequence
from string import ascii_uppercase

from gamelib.cambio.engine.table import Phase, Power, power_of
from gamelib.cambio.game import Cambio
from gamelib.cambio.moves import Place
from gamelib.cambio.view import View
from gamelib.kernel import cards
from gamelib.prose import listed
from gamelib.widgets.cards.words import YOU, YOUR_NAME

NEWS_LINES = 5

POWER_USES = {
    Power.NONE: "",
    Power.PEEK: " to look at one of yours",
    Power.SPY: " to look at one of theirs",
    Power.SWAP: " to swap two cards",
    Power.SPY_AND_SWAP: " to look and swap",
}
POWER_PROMPTS = {
    Power.PEEK: "A 7 or 8: tap one of your cards to look at it.",
    Power.SPY: "A 9 or 10: tap another player’s card to look at it.",
    Power.SWAP: "A jack or queen: tap two players’ cards to swap them, unseen.",
    Power.SPY_AND_SWAP: "A black king: tap another player’s card to look at it. Then you may swap.",
}


def names_after(strategies: Sequence[str]) -> list[str]:
    """You, and then each opponent by their strategy, lettered if it has several seats."""
    names = [YOUR_NAME]
    for seat, name in enumerate(strategies):
        letter = ascii_uppercase[strategies[:seat].count(name)]
        names.append(name.capitalize() + (f" {letter}" if strategies.count(name) > 1 else ""))
    return names


def news(game: Cambio, lines: Sequence[str]) -> str:
    """The last few `lines` of the log, as a paragraph."""
    if not game.moves:
        return "You have looked at two of your four cards. The lowest hand wins."
    # That an opponent drew goes without saying, once we know what they did next.
    told = [line for line in lines[:-1] if not line.endswith(" draws.")] + [*lines[-1:]]
    paragraph = " ".join(told[-NEWS_LINES:]).replace(" keeps it as ", " keeps a new card as ")
    return paragraph or f"Round {game.view().round}."


def outcome(game: Cambio, caller: int | None) -> str:
    winners = [name for name, share in zip(game.names, game.shares, strict=True) if share]
    lowest = min(game.totals)
    if winners[1:]:
        words = f"{listed(winners)} share the win."
    else:
        words = "You win!" if game.shares[YOU] else f"{winners[0]} wins."
    if caller is not None and game.totals[caller] == lowest and game.totals.count(lowest) > 1:
        words += f" The caller {'wins' if game.shares[caller] else 'loses'} a tie."
    return words


def prompt(view: View, lifted: Place | None, matches: Sequence[Place]) -> str:
    """What the reader may do now, having `lifted` a card to swap or seen `matches` to stick."""
    match view.phase:
        case Phase.TURN if view.caller is not None:
            return "Cambio has been called, so this is your last turn."
        case Phase.TURN:
            return "Draw a card, or call Cambio if you think that your hand is the lowest."
        case Phase.DRAWN if view.table.must_keep:
            return "Tap the card of yours that it replaces."
        case Phase.DRAWN if view.drawn is not None:
            use = POWER_USES[power_of(view.table, view.drawn)]
            keep = "Tap a card to replace it, or" if view.hand else "With no card to replace,"
            return f"{keep} discard this one{use}."
        case Phase.POWER if lifted:
            return "Now tap a different player’s card to swap with it."
        case Phase.POWER if view.power:
            return POWER_PROMPTS[view.power]
        case Phase.EXCHANGE:
            return "Do you want that card? Tap one of yours to swap for it."
        case Phase.STICK if view.top is not None:
            rank = cards.RANK_NAMES[view.top // 4]
            if matches:
                return f"A match! Tap the glowing {rank} to stick it on the discards."
            return f"Tap a face-down {rank}, anyone’s, to stick it. A wrong guess is penalised."
        case Phase.GIVE:
            return "Well stuck. Tap one of your cards to hand it over in its place."
    return ""
