"""Games that the chapters make by varying the classics."""

from itertools import product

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
    """Predator and prey, with a new reward for an `ambush` or a new cost of being `found` hiding."""
    game = predator_and_prey()
    predator, prey = ([list(row) for row in table] for table in game.payoffs)
    if ambush is not None:
        predator[1][0] = ambush
    if found is not None:
        prey[0][1] = -exact(found)
    return Game(predator, prey, players=game.players, actions=game.actions)
