"""Cambio in the words of someone talking to the player in the first seat."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from gamelib.cambio.engine.table import Ending, Phase, Power, Reach, power_of
from gamelib.cambio.game import Cambio
from gamelib.cambio.moves import Move, Place
from gamelib.cambio.rules import ROUND_LIMIT, Rules
from gamelib.cambio.view import View
from gamelib.kernel import cards
from gamelib.prose import listed, several
from gamelib.widgets.cards.words import YOU, YOUR_NAME, to_you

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


def strategy_after(seat_name: str) -> str:
    """The strategy that `names_after` would have given this name."""
    return re.sub(r" [A-G]$", "", seat_name).lower()


def moves_told(game: Cambio, seat: int | None = YOU) -> list[str]:
    """A game's log without its last lines: the ending, each player's hand and the winner."""
    lines = game.log(seat).splitlines()
    return lines[: -game.players - 2] if game.over else lines


def news(game: Cambio, lines: Sequence[str]) -> str:
    """The last few `lines` of the log, as a paragraph."""
    if not game.moves:
        return "You have looked at two of your four cards. The lowest hand wins."
    # That an opponent drew goes without saying, once we know what they did next.
    told = [line for line in lines[:-1] if not line.endswith(" draws.")] + [*lines[-1:]]
    paragraph = " ".join(told[-NEWS_LINES:]).replace(" keeps it as ", " keeps a new card as ")
    if game.over:
        return f"{paragraph} {_ending(game)}".strip()
    return paragraph or f"Round {game.view().round}."


def outcome(game: Cambio) -> str:
    """Why a game ended, and who won it."""
    winners = [name for name, share in zip(game.names, game.shares, strict=True) if share]
    lowest, caller = min(game.totals), game.view().caller
    verb = "share the win" if winners[1:] else "wins"
    words = to_you(f"{listed(winners)} {verb} with {several(lowest, 'point')}.")
    if caller is not None and game.totals[caller] == lowest and game.totals.count(lowest) > 1:
        words += f" The caller {'wins' if game.shares[caller] else 'loses'} a tie."
    return f"{_ending(game)} {words}"


def _ending(game: Cambio) -> str:
    caller = game.view().caller
    if game.ending == Ending.CALL and caller is not None:
        return f"{game.names[caller]} called Cambio, and the last round is over."
    if game.ending == Ending.EMPTY_HAND:
        name = game.names[game.hands.index(())]
        return to_you(f"{name} has no cards left, which ends the game at this table.")
    if game.ending == Ending.ROUND_LIMIT:
        return f"Nobody called in {ROUND_LIMIT} rounds, which ends the game."
    return "There is no card left to draw, which ends the game."


def penalty(rules: Rules) -> str:
    return "a penalty card" if rules.penalty_cards == 1 else "two penalty cards"


def worth_sticking(view: View, matches: Sequence[Place]) -> list[Place]:
    """The matches other than the reader's own red kings, which lower their total."""
    return [
        (seat, slot)
        for seat, slot in matches
        if seat != YOU or view.rules.points(view.hand[slot] or 0) >= 0
    ]


def beaten(view: View, names: Sequence[str], wanted: Sequence[Place]) -> str:
    """Why the player who is about to stick comes before the reader, who `wanted` to."""
    if view.reach == Reach.ANY:
        reason = "whoever discards has the first chance"
    elif view.reach == Reach.OWN and all(seat != YOU for seat, _ in wanted):
        reason = "players stick their own cards before anyone else’s"
    else:
        reason = "the chance goes round the table from the discarder"
    return f"{names[view.turn]} beat you to it: {reason}, and only one card may be stuck."


def prompt(view: View, lifted: Place | None, matches: Sequence[Place]) -> str:
    """What the reader may do now, having `lifted` a card to swap or seen `matches` to stick."""
    match view.phase:
        case Phase.TURN:
            return _turn_prompt(view)
        case Phase.DRAWN if view.table.must_keep:
            return "A card from the discards must be kept. Tap the card of yours that it replaces."
        case Phase.DRAWN if view.drawn is not None:
            use = POWER_USES[power_of(view.table, view.drawn)]
            if not view.hand:
                return f"With no card to replace, discard this one{use}."
            return f"Tap a card of yours to replace it with this one, or discard this one{use}."
        case Phase.POWER if lifted:
            return "Now tap a different player’s card to swap with it."
        case Phase.POWER if view.power:
            return POWER_PROMPTS[view.power]
        case Phase.EXCHANGE:
            return "Do you want that card? Tap one of yours to give them in exchange."
        case Phase.STICK if view.top is not None:
            return _stick_prompt(view, cards.RANK_NAMES[view.top // 4], matches)
        case Phase.GIVE:
            return "Well stuck. Tap a card of yours to hand over: its points become theirs."
    return ""


def _turn_prompt(view: View) -> str:
    draw = "Draw a card"
    if Move.take() in view.legal_moves():
        draw = "Draw, or take the discard and keep it"
    if view.caller is not None:
        return f"Cambio has been called, so this is your last turn. {draw}."
    tie = "win" if view.rules.caller_wins_ties else "lose"
    return (
        f"{draw}. Or call, if your hand is lowest: you skip this turn, the others get one more, "
        f"and you {tie} a tie."
    )


def _stick_prompt(view: View, rank: str, matches: Sequence[Place]) -> str:
    worthwhile = worth_sticking(view, matches)
    owners = {seat for seat, _ in worthwhile}
    if owners == {YOU}:
        worth = several(view.rules.points(view.hand[worthwhile[0][1]] or 0), "point")
        return f"A match! Tap your glowing {rank} to stick it, and be rid of {worth}."
    if YOU in owners:
        return (
            f"A match! Stick your glowing {rank} to be rid of it, or theirs to hand them a card "
            "in its place."
        )
    if owners:
        gift = "you may hand them one of yours" if view.hand else "you have none to hand them"
        return f"A match! If you stick their glowing {rank}, they lose that card, and {gift}."
    if matches:
        return "Your red king matches, but it is worth −1: sticking it costs you a point. Keep it."
    return (
        f"Tap a face-down {rank}, anyone’s, to stick it. "
        f"A wrong guess costs you {penalty(view.rules)}."
    )
