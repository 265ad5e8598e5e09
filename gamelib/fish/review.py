"""The coach's verdict on each of a player's moves in a game of Fish."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from gamelib.cards.review import Review, Verdict
from gamelib.fish.beliefs.information import stages
from gamelib.fish.coach import CLOSE, likeliest_declaration, rank_asks
from gamelib.fish.game import Fish
from gamelib.fish.moves import Ask, Declared, Event, move_of
from gamelib.fish.narration import describe
from gamelib.fish.strategies import best
from gamelib.fish.view import View
from gamelib.prose import decimal

METHOD = (
    "A cost is in the strongest bot’s own score, which weighs the chance of a hit, the set at "
    "stake and what is given away. It is that bot’s opinion, and not a chance of winning."
)


def judge(game: Fish, seat: int = 0) -> Iterator[Review]:
    """Review a player's moves, one a step."""
    moves = sum(event.seat == seat for event in game.history)
    verdicts: list[Verdict] = []
    yield Review([], METHOD, 0 if moves else 1)
    for number, (event, before) in enumerate(zip(game.history, stages(game), strict=False), 1):
        if event.seat == seat:
            verdicts.append(_verdict(number, event, before.view(seat), game.names))
            yield Review(list(verdicts), METHOD, len(verdicts) / moves)


def _verdict(number: int, event: Event, view: View, names: Sequence[str]) -> Verdict:
    move = move_of(event)
    verdict = Verdict(number, f"Move {number}", describe(move, names))
    if isinstance(move, Ask):
        ranking = rank_asks(view)
        cost = ranking[0].score - next(each.score for each in ranking if each.ask == move)
        if cost >= CLOSE:
            better = describe(ranking[0].ask, names)
            return replace(verdict, better=better, cost=cost, price=decimal(cost))
    elif isinstance(event, Declared) and not event.right:
        lost = replace(verdict, cost=inf, price="the set")  # which outweighs any ask
        declaration, chance = likeliest_declaration(view)
        forced = view.turn == view.seat and (view.must_declare or not rank_asks(view))
        if not forced and chance < best.nerve:
            return replace(lost, better="Wait until you know")
        # If the coach would have said the same, it was bad luck and not a bad decision.
        if declaration != move:
            how = ", placed differently" if declaration.set == event.set else ""
            return replace(lost, better=describe(declaration, names) + how)
    return verdict
