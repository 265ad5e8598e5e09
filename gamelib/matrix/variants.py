"""Games that the chapters make by varying the classics."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from gamelib.matrix.game import Game
from gamelib.matrix.named import predator_and_prey
from gamelib.matrix.numbers import exact


def odd_one_out() -> Game:
    """Three players each show a coin. One who differs from both others takes a penny from each."""
    payoffs = [[[[0, 0] for _ in range(2)] for _ in range(2)] for _ in range(3)]
    for a, b, c in product(range(2), repeat=3):
        if not a == b == c:
            for table, coin in zip(payoffs, (a, b, c), strict=True):
                table[a][b][c] = 2 if (a, b, c).count(coin) == 1 else -1
    return Game(*payoffs, players=("You", "Left", "Right"), actions=[("Heads", "Tails")] * 3)


def hunt(ambush: object = None, found: object = None) -> Game:
    """Predator and prey, with another reward for an `ambush` or cost of being `found` hiding."""
    game = predator_and_prey()
    predator, prey = ([list(row) for row in table] for table in game.payoffs)
    if ambush is not None:
        predator[1][0] = ambush
    if found is not None:
        prey[0][1] = -exact(found)
    return Game(predator, prey, players=game.players, actions=game.actions)


def scoring_game(scored: Any, sides: Sequence[str] = ("Strong", "Weak")) -> Game:
    """The game in which `scored[kick][dive]` is the chance of a goal."""
    return Game.constant_sum(scored, 1, players=("Kicker", "Keeper"), actions=(sides, sides))


def two_weaknesses(on_target: Sequence[object], saved: Sequence[object]) -> Game:
    """Each side, strong then weak, has a chance of being on target, and of a save if guessed."""
    (strong, weak), (strong_save, weak_save) = map(exact, on_target), map(exact, saved)
    return scoring_game([[strong * (1 - strong_save), strong], [weak, weak * (1 - weak_save)]])


def vans(*, station: bool = False, tie: bool = False) -> Game:
    """A coffee van and a cake van each pick a pitch. The takings are made up.

    `station` opens a fourth pitch. `tie` gives Cake two best responses to the market.
    """
    coffee = [[3, 3, 4, 1], [1, 5, 3, 3], [1, 1, 6, 3], [0, 2, 4, 2]]
    cake = [[2, 1, 4, 1], [1, 3, 3 if tie else 2, 0], [3, 2, 1, 1], [2, 2, 3, 5]]
    pitches = ["Beach", "Market", "Park", "Station"]
    game = Game(coffee, cake, players=("Coffee", "Cake"), actions=(pitches, pitches))
    return game if station else game.restrict(range(3), range(3))


def smuggling(loads: Sequence[object] = (2, 3, 4, 6)) -> Game:
    """Each way over the border carries a load, which gets through unless the guard is there."""
    ways = ("Path", "Track", "Lane", "Road")
    through = [[0 if i == j else load for j in range(len(ways))] for i, load in enumerate(loads)]
    return Game.constant_sum(through, players=("Smuggler", "Guard"), actions=(ways, ways))
