"""What the pages need from the solver, stored because it is slow or a browser cannot run it."""

from collections.abc import Callable
from functools import cache
from itertools import permutations, product

from gamelib.experiments import Result, simulate, study
from gamelib.fish.duel.deals import DEALS
from gamelib.fish.duel.full import Sight
from gamelib.fish.duel.habits import Habit
from gamelib.fish.duel.match import Match
from gamelib.fish.duel.reduced import ASK, BACK, View
from gamelib.fish.duel.rules import TROLLING, Duel

PARTS = 10**13  # A stored float keeps seven digits, so probabilities are stored as whole numbers.


@study(games=6, sample=3)
def equilibrium(cards: int) -> list[dict[str, dict[str, int]]]:
    """Each seat's optimal mix, by story, at every view that some opponent could bring about."""
    duel = Duel(cards)
    strategies = duel.solve(punishing=True).strategies
    return [_reachable(duel, seat, strategy) for seat, strategy in enumerate(strategies)]


def _reachable(
    duel: Duel, seat: int, strategy: dict[View, dict[str, float]]
) -> dict[str, dict[str, int]]:
    met = {}

    def noting(view: View) -> dict[str, float]:
        met[view.story] = {move: round(p * PARTS) for move, p in strategy[view].items() if p}
        return strategy[view]

    duel.tree.best_response(1 - seat, noting)  # which tries every move
    return dict(sorted(met.items()))


@cache
def stored_strategy(seat: int) -> Callable[[View], dict[str, float]]:
    """One seat's side of the six-card equilibrium in which both may troll."""
    mixes = equilibrium.load()[seat]

    def strategy(view: View) -> dict[str, float]:
        if view.story not in mixes:
            raise ValueError(f"the stored strategy never finds itself at {view}")
        return {move: parts / PARTS for move, parts in mixes[view.story].items()}

    return strategy


@study(games=100_000, sample=100)
def perfect_play(games: int) -> Result:
    """The stored equilibrium against itself, with actual cards."""
    return simulate(Match((stored_strategy(0), stored_strategy(1))), games, seed=16, workers=1)


@study(games=6, sample=4)
def values(cards: int) -> dict[str, dict[str, float]]:
    """The opener's chance under perfect play, by deal and then by who may troll."""
    return {
        deal: {rule: Duel(cards, rule, deal).solve().value for rule in TROLLING} for deal in DEALS
    }


@study(games=6, sample=3)
def die_rules(cards: int) -> list[list[float]]:
    """The exploitability of each trusting habit in sixths: by troll rate, then ask-back rate."""
    tree, sixths = Duel(cards).tree, [faces / 6 for faces in range(7)]
    habits = [[Habit(p, q, trusting=True) for q in sixths] for p in sixths]
    return [[round(tree.exploitability(h, h), 6) for h in row] for row in habits]


@study(games=6, sample=3)
def tree_size(cards: int) -> int:
    """The nodes of the reduced tree."""
    return Duel(cards).tree.size.nodes


@study(games=6, sample=3)
def asking_back(cards: int) -> dict[int, list[float]]:
    """By hand, the least and most that any equilibrium asks back after an opening miss."""
    ranges = Duel(cards).first_ranges(1)
    return {hand: [round(rate, 6) for rate in moves[BACK]] for hand, moves in ranges.items()}


@study(games=4, sample=3)
def overlooking(cards: int) -> float:
    """The exploitability of an honest player who ignores even the cards seen to be taken."""

    def strategy(sight: Sight) -> dict[int, float]:
        asked = {}
        for asker, card, hit in sight.questions:
            if asker == sight.seat or hit:
                asked[card] = asker == sight.seat
        options = [card for card in sight.cards if not asked.get(card, card in sight.dealt)]
        return dict.fromkeys(options, 1 / len(options))

    return round(float(Duel(cards).full_tree().exploitability(strategy, strategy)), 6)


@study(games=6, sample=3)
def temptations(cards: int) -> list[float]:
    """What other habits gain, in their better seat, against one that neither trolls nor listens."""
    payoff, deaf = Duel(cards).tree.payoff, Habit()
    copying = payoff(deaf, deaf)
    others = [Habit(p, q) for p in (0, 0.1, 0.5) for q in (0, 0.1, 1) if p or q]
    gains = (max(payoff(h, deaf) - copying, copying - payoff(deaf, h)) for h in others)
    return [round(float(gain), 6) for gain in gains]


@study(games=6, sample=3)
def wrong_rates(cards: int) -> dict[tuple[int, int], float]:
    """What a best reply gives up, by the opener's supposed and true troll rates in percent."""
    tree, openers = Duel(cards).tree, {rate: Habit(rate / 100, 0.5) for rate in (5, 20, 50)}
    best = {rate: tree.best_response(1, opener) for rate, opener in openers.items()}
    return {
        (supposed, true): round(
            best[true].value - 1 + tree.payoff(openers[true], best[supposed].strategy), 6
        )
        for supposed, true in permutations(openers, 2)
    }


TROLL_RATES = range(0, 101, 5)
ASK_BACK_RATES = range(0, 101, 10)


@study(games=6, sample=3)
def replies(cards: int) -> dict[tuple[bool, int, int], dict[str, list[list[float]]]]:
    """`Duel.first_choice` against habits: by trust, seat and hand, then move and the two rates."""
    duel, stored = Duel(cards), {}
    for trusting, seat, hand in product((False, True), (0, 1), range(1, cards - 1)):
        habits = [[Habit(p / 100, q / 100, trusting) for p in TROLL_RATES] for q in ASK_BACK_RATES]
        grid = [[duel.first_choice(seat, hand, habit) for habit in row] for row in habits]
        stored[trusting, seat, hand] = {
            move: [[round(float(worth[move]), 5) for worth in row] for row in grid]
            for move in grid[0][0]
        }
    return stored


def set_threshold(hand: int, ask_back: int) -> float:
    """The troll rate above which asking back wins the set more often than naming a new card.

    `ask_back` is in percent. The crossing is read off the stored grid, between its neighbours.
    """
    grids, row = replies.load()[False, 1, hand], ASK_BACK_RATES.index(ask_back)
    leads = [back - ask for back, ask in zip(grids[BACK][row], grids[ASK][row], strict=True)]
    last = max(place for place, lead in enumerate(leads) if lead < 0)
    between = leads[last] / (leads[last] - leads[last + 1])
    return (TROLL_RATES[last] + TROLL_RATES.step * between) / 100
