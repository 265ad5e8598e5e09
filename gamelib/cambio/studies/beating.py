"""Chapter 12: the tournament, what makes `best` good, and whether it can be exploited."""

from collections import defaultdict
from typing import Any

from gamelib.cambio.arena import play_out
from gamelib.cambio.engine.clues import NO_CLUE
from gamelib.cambio.engine.mind import UNKNOWN
from gamelib.cambio.engine.table import Phase
from gamelib.cambio.engine.turns import total
from gamelib.cambio.moves import backs_of
from gamelib.cambio.strategies import STRATEGIES, best, guide, simple
from gamelib.cambio.strategies.best.scoring import Feature
from gamelib.cambio.strategies.habits import NEVER
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.cambio.studies.calling import CALLING_HABITS
from gamelib.cambio.studies.tools import (
    HOUSES,
    SIZES,
    dealt,
    gains,
    mean_share,
    play,
    share,
    turns,
    win_rate,
)
from gamelib.cambio.training import FIRST_SEED, HABIT_CHOICES, train, tune
from gamelib.experiments import Estimate, Result, study

DECISIONS = {
    "Calling": (Phase.TURN,),
    "Keeping": (Phase.DRAWN,),
    "Powers": (Phase.POWER, Phase.EXCHANGE),
    "Sticking": (Phase.STICK, Phase.GIVE),
}
# The one-page guide, with one of its habits at a time changed to the old guide's, or dropped.
LAPSES = {
    "Calling": simple.but(
        None, **{habit: guide.habits.get(habit, 0) for habit in (*CALLING_HABITS, "opening_limit")}
    ),
    "Last card": simple.but(holds_last_card=False),
    "Wrong stick": simple.but(hopes_for_king=False),
    "Keeping 9 to Q": simple.but(keep_nine_ten=NEVER, keep_jack_queen=NEVER),
    "Learning": simple.but(knowing=0),
    "Muddling": simple.but(meddles=False),
}


@study(games=40_000, sample=4)
def tournament(games: int) -> dict[tuple[int, str, str], Estimate]:
    """Every strategy in one seat, against a table of every other."""
    return {
        (players, name, rival): win_rate(STRATEGIES[name], STRATEGIES[rival], players, games)
        for players in SIZES
        for name in STRATEGIES
        for rival in STRATEGIES
        if name != rival
    }


@study(games=400_000, sample=20)
def against_the_guide(games: int) -> dict[tuple[int, str], Result]:
    """The headline figures, at every size of table."""
    return {
        (players, strategy.name): play(
            strategy, guide, players, games if players < 5 else games // 4
        )
        for players in range(2, 9)
        for strategy in (guide, simple, best)
    }


@study(games=40_000, sample=20)
def house_rules(games: int) -> dict[tuple[str, str], Estimate]:
    """Two players, under rules that no strategy was tuned for."""
    return {
        (house, strategy.name): win_rate(strategy, guide, 2, games, rules)
        for house, rules in HOUSES.items()
        for strategy in (simple, best)
    }


@study(games=90_000, sample=8)
def lapses(games: int) -> dict[int, dict[str, Estimate]]:
    """What each lapse does to a player of the one-page guide, at a table of the old guide."""
    return {players: gains(LAPSES, simple, guide, players, games) for players in SIZES}


@study(games=60_000, sample=8)
def decisions(games: int) -> dict[int, dict[str, Estimate]]:
    """What it does to `best`, among its own kind, to hand one kind of decision to the guide."""
    helped = {kind: best.borrowing(guide, *phases) for kind, phases in DECISIONS.items()}
    return {players: gains(helped, best, best, players, games) for players in SIZES}


@study(games=20_000, sample=100)
def styles(games: int) -> dict[str, Any]:
    """The calls that each strategy makes, in two-player games against its own kind."""
    found = {}
    for strategy in (guide, simple, best):
        calls = []
        for arena in dealt([strategy] * 2, games):
            play_out(arena)
            state, seat = arena.state, arena.state.table.caller
            if seat >= 0:
                blind = any(
                    state.minds[seat].card[b] == UNKNOWN for b in backs_of(state.table, seat)
                )
                round_called = state.table.round - (seat != state.table.first)
                calls.append((round_called, total(state, seat), blind, share(arena, seat)))
        rounds, totals, blinds, shares = zip(*calls, strict=True)
        found[strategy.name] = {
            "round": Estimate.mean(rounds),
            "total": Estimate.mean(totals),
            "blind": mean_share(blinds),
            "won": mean_share(shares),
        }
    return found


@study(games=30_000, sample=300)
def tells(games: int) -> dict[str, Any]:
    """The points of a card that only its owner knows, by the lowest card that they have thrown."""
    points = defaultdict(list)
    for number, arena in enumerate(dealt([simple] * 2, games)):
        state, table = arena.state, arena.state.table
        for _ in turns(arena):
            if table.round == 2 + number % 5:  # one card a game keeps the sample independent
                hidden = [back for back in backs_of(table, 1) if table.seen_by[back] == 0b10]
                if hidden:
                    back = hidden[number // 5 % len(hidden)]
                    clue = 10 if table.clue[back] == NO_CLUE else int(table.clue[back])
                    points[clue].append(table.points[state.card[back]])
                break
    return {
        "points": {
            clue: Estimate.mean(seen)
            for clue, seen in sorted(points.items())
            if clue > 0 and len(seen) > 9
        }
    }


def challenger(champion: Strategy, games: int, start: Strategy = best) -> Strategy:
    """A learner trained against this one opponent alone."""
    steps = min(30, games // 50)
    return train(start, [champion], 2, games // 10, steps, FIRST_SEED + 1)


@study(games=200_000, sample=100)
def challenges(games: int) -> dict[str, Any]:
    """How often a challenger that is tuned against a strategy beats it, on fresh deals."""
    mixing = {heat: best.but(temperature=heat) for heat in (1.0, 3.0)}
    champions = {"guide": guide, "simple": simple, "best": best}
    champions |= {f"best, mixing at {heat:g}": mixer for heat, mixer in mixing.items()}
    tuned = tune(simple, HABIT_CHOICES, [best], 2, games // 20, FIRST_SEED + 1)
    deaf = challenger(best, games, best.but(heeds_clues=False))
    return {
        "learner": {
            name: win_rate(challenger(champion, games), champion, 2, games)
            for name, champion in champions.items()
        },
        "rule of thumb": win_rate(tuned, best, 2, games),
        "ignoring clues": win_rate(deaf, best, 2, games),
    }


@study(games=200_000, sample=40)
def bluffing(games: int) -> dict[int, Estimate]:
    """`best` against itself, with so much more taste for throwing away a low card that it needs."""
    found = {}
    for extra in (2, 5, 20):
        weights = list(best.weights_for(2))
        weights[Feature.PLAY_LOW_AS_BLUFF] += extra
        found[extra] = win_rate(best.but(weights={2: tuple(weights)}), best, 2, games)
    return found
