import random
import subprocess
import sys
from fractions import Fraction
from itertools import product

import pytest
from sympy import Symbol, expand

from gamelib import Game
from gamelib.trees import Chance, Choice, End, Tree, exact_program, nodes
from gamelib.trees.poker import kuhn, leduc
from gamelib.trees.sequences import sequence_form
from tests.badly_scaled import KINDS, assert_optimal, badly_scaled


def uniform(tree, player):
    return {
        view: dict.fromkeys(moves, Fraction(1, len(moves)))
        for view, moves in tree.views(player).items()
    }


def plans(tree, player):
    views = tree.views(player)
    for moves in product(*views.values()):
        yield {view: {move: 1} for view, move in zip(views, moves, strict=True)}


def matrix_tree(payoffs, total=0):
    rows = {
        i: Choice(1, "column", {j: End(entry) for j, entry in enumerate(row)})
        for i, row in enumerate(payoffs)
    }
    return Tree(Choice(0, "row", rows), None, total)


def random_game(seed, payoff=lambda rng: rng.randint(-3, 3)):
    """Each has a secret. The first moves, the second may or may not see it, and the first again."""
    rng = random.Random(seed)
    watched, weights = rng.random() < 0.5, [rng.randint(0, 3) for _ in range(3)] + [1]
    payoffs = {state: payoff(rng) for state in product((0, 1), repeat=5)}

    def step(state):
        match state:
            case (mine, _):
                player, view = 0, (mine,)
            case (_, theirs, first):
                player, view = 1, (theirs, first if watched else None)
            case (mine, _, first, _):
                player, view = 0, (mine, first)
            case _:
                return End(payoffs[state])
        return Choice(player, view, {move: (*state, move) for move in (0, 1)})

    deals = zip(weights, product((0, 1), repeat=2), strict=True)
    return Tree(Chance([(Fraction(w, sum(weights)), deal) for w, deal in deals]), step, total=2)


@pytest.mark.parametrize("punishing", [False, True])
@pytest.mark.parametrize(("game", "value"), [(kuhn, -1 / 18), (leduc, -0.0856064)])
def test_poker_has_its_published_value(game, value, punishing):
    tree = game()
    solution = tree.solve(punishing)
    assert solution.value == pytest.approx(value, abs=5e-8)
    assert tree.exploitability(*solution.strategies) < 1e-9
    assert tree.payoff(*solution.strategies) == pytest.approx(solution.value)


def test_poker_has_its_published_size():
    assert kuhn().size.plans == (27, 64)
    assert kuhn().size.sequences == (13, 13)
    assert leduc().size.views == (468, 468)


def test_random_play_has_the_exploitability_that_openspiel_reports():
    tree = kuhn()
    assert tree.exploitability(uniform(tree, 0), uniform(tree, 1)) == Fraction(11, 24)
    tree = leduc()
    assert tree.exploitability(uniform(tree, 0), uniform(tree, 1)) == pytest.approx(2.3736111111)


def test_one_seats_exploitability_is_its_shortfall_from_the_value():
    tree = kuhn()
    assert tree.exploitability(first=uniform(tree, 0)) == pytest.approx(5 / 12 - 1 / 18)
    assert tree.exploitability(second=uniform(tree, 1)) == pytest.approx(1 / 2 + 1 / 18)


@pytest.mark.parametrize(
    ("player", "view", "move", "ends"),
    [
        (0, ("J",), "bet", (0, 1 / 3)),
        (0, ("Q",), "bet", (0, 0)),
        (0, ("K",), "bet", (0, 1)),
        (0, ("Q", "check", "bet"), "call", (1 / 3, 2 / 3)),
        (0, ("K", "check", "bet"), "call", (1, 1)),
        (1, ("J", "check"), "bet", (1 / 3, 1 / 3)),
        (1, ("Q", "bet"), "call", (1 / 3, 1 / 3)),
    ],
)
def test_ranges_are_those_of_kuhns_family_of_equilibria(player, view, move, ends):
    assert kuhn().rate_range(player, view, move) == pytest.approx(ends)


def test_asking_for_ranges_leaves_the_solution_alone():
    tree = kuhn()
    before = tree.solve()
    tree.rate_range(0, ("Q", "check", "bet"), "call")
    assert tree.solve() == before
    assert tree.rate_range(0, ("J",), "bet") == pytest.approx((0, 1 / 3))


@pytest.mark.parametrize("seed", range(8))
def test_random_games_agree_with_brute_force(seed):
    tree = random_game(seed)
    rows, columns = ({str(k): p for k, p in enumerate(plans(tree, seat))} for seat in (0, 1))
    table = tree.table(rows, columns)
    solution = tree.solve()
    assert solution.value == pytest.approx(float(table.value()), abs=1e-9)
    assert tree.exploitability(*solution.strategies) < 1e-9
    first, second = uniform(tree, 0), uniform(tree, 1)
    response = tree.best_response(0, second)
    assert response.value == max(tree.payoff(plan, second) for plan in rows.values())
    assert response.value == tree.payoff(response.strategy, second)
    best = max(2 - tree.payoff(first, plan) for plan in columns.values())
    assert tree.best_response(1, first).value == best


@pytest.mark.parametrize("seed", range(25))
def test_ranges_span_the_extreme_equilibria_of_degenerate_tables(seed):
    rng = random.Random(seed)
    payoffs = [[rng.randint(0, 2) for _ in range(4)] for _ in range(4)]
    equilibria, tree = Game.constant_sum(payoffs).equilibria(), matrix_tree(payoffs)
    for (player, view), move in product(enumerate(["row", "column"]), range(4)):
        rates = [float(eq.strategies[player][move]) for eq in equilibria]
        assert tree.rate_range(player, view, move) == pytest.approx((min(rates), max(rates)))


def test_a_punishing_equilibrium_takes_what_is_given():
    for payoffs, best in ([[0, 1], [0, 5]], 1), ([[0, 5], [0, 1]], 0):
        assert matrix_tree(payoffs).solve(punishing=True).strategies[0]["row"][best] == 1


@pytest.mark.parametrize("unit", [1e-12, 1, 1e15])
def test_the_units_do_not_matter(unit):
    solution = matrix_tree([[0, unit], [0.75 * unit, 0]]).solve()
    assert solution.value / unit == pytest.approx(3 / 7)
    assert solution.strategies[1]["column"][0] == pytest.approx(4 / 7)


@pytest.mark.parametrize("penalty", [1e8, 1e12, 10**15, 10**30])
def test_a_forbidden_move_does_not_hide_the_other_payoffs(penalty):
    tree = matrix_tree([[3, -1], [-2, 4], [-penalty, -penalty]])
    assert tree.solve().value == pytest.approx(1)
    assert tree.solve(punishing=True).strategies[0]["row"] == pytest.approx({0: 0.6, 1: 0.4, 2: 0})
    assert tree.rate_range(1, "column", 0) == pytest.approx((0.5, 0.5))


def test_a_tree_too_large_for_fractions_is_repaired_in_floats():
    poker = leduc()
    start = Choice(0, "enter", {"play": poker.start, "forfeit": End(-1e15)})
    assert Tree(start, poker.step).solve().value == pytest.approx(-0.0856064)


@pytest.mark.parametrize("kind", KINDS)
def test_badly_scaled_tables_as_trees(kind):
    rng = random.Random(kind)
    for _ in range(12):
        table = badly_scaled(kind, rng.choice([2, 5, 8]), rng)
        solution = matrix_tree(table).solve()
        rows, columns = solution.strategies[0]["row"], solution.strategies[1]["column"]
        assert_optimal(table, solution.value, rows.values(), columns.values())


@pytest.mark.parametrize("seed", range(20))
def test_badly_scaled_trees_have_the_exact_value_of_their_table(seed):
    tree = random_game(seed, lambda rng: rng.randint(-3, 3) * rng.choice([1, 1, 1, 10**12, 10**20]))
    rows, columns = ({str(plan): plan for plan in plans(tree, player)} for player in (0, 1))
    exact = tree.table(rows, columns).value()
    assert tree.solve().value == pytest.approx(float(exact), rel=1e-6)
    form = sequence_form(tree.at, tree.start, exactly=True)
    value, *exact_plans = exact_program.solve(form)
    strategies = [own.strategy(plan) for own, plan in zip(form.players, exact_plans, strict=True)]
    assert value == exact
    assert tree.best_response(0, strategies[1]).value == pytest.approx(exact)
    assert tree.best_response(1, strategies[0]).value == pytest.approx(tree.total - exact)


def test_games_with_no_choices_or_no_stakes():
    assert Tree(End(3), None).solve().value == 3
    assert matrix_tree([[0, 0]]).solve().value == 0


def test_a_response_gives_each_moves_worth():
    tree = kuhn()
    response = tree.best_response(1, uniform(tree, 0))
    assert response.worth["Q", "bet"] == {"fold": -1, "call": 0}
    assert response.reach["Q", "bet"] == Fraction(1, 6)


def test_symbols_give_a_formula():
    p = Symbol("p")
    payoff = matrix_tree([[1, 0], [3, 0]]).payoff({"row": {0: p, 1: 1 - p}}, lambda _: {0: 1})
    assert expand(payoff) == 3 - 2 * p


def test_restricting_a_player_removes_only_their_moves():
    tree = matrix_tree([[1, -1], [-1, 1]])
    assert tree.restrict(0, lambda view, move: move == 0).solve().value == -1
    assert tree.restrict(1, lambda view, move: move == 0).solve().value == 1
    with pytest.raises(ValueError, match="no moves"):
        tree.restrict(0, lambda view, move: False).solve()


def test_best_responses_need_no_linear_program():
    code = (
        "import sys; from gamelib.trees.poker import kuhn;"
        "play = lambda view: {'call' if 'bet' in view else 'bet': 1};"
        "assert kuhn().exploitability(play, play) > 0;"
        "assert not {'numpy', 'highspy', 'gamelib.trees.program'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


AGAIN = Choice(0, "again", {"a": End(0), "b": End(1)})
FAULTS = {
    "seen and done": Choice(0, "start", {"left": AGAIN, "right": AGAIN}),
    "same moves": Chance([(0.5, AGAIN), (0.5, Choice(0, "again", {"a": End(0)}))]),
    "add up to 1": Chance([(0.5, AGAIN), (0.4, AGAIN)]),
    "at least 0": Chance([(1.5, AGAIN), (-0.5, AGAIN)]),
    "no moves": Choice(0, "stuck", {}),
    "players are 0": Choice(2, "third", {"a": End(0)}),
    "must be a Chance": "a state that step forgets",
    "finite": End(float("nan")),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_description_is_explained(fault):
    tree = Tree(FAULTS[fault], lambda state: None)
    with pytest.raises(ValueError, match=fault):
        tree.solve()
    with pytest.raises(ValueError, match=fault):
        tree.best_response(0, {})


@pytest.mark.parametrize("player", [0, 1])
def test_an_endless_game_is_refused(monkeypatch, player):
    monkeypatch.setattr(nodes, "MOST_NODES", 5000)
    tree = Tree(0, lambda n: Choice(player, n, {"on": n + 1}))
    for job in tree.solve, lambda: tree.best_response(0, lambda view: {"on": 1}):
        with pytest.raises(ValueError, match="never ends"):
            job()


@pytest.mark.parametrize("mix", [None, "bet", {"raise": 1}, {"bet": 0.5}, {"bet": 2, "check": -1}])
def test_a_faulty_strategy_is_explained(mix):
    with pytest.raises(ValueError, match="strategy"):
        kuhn().best_response(1, lambda view: mix)


def test_a_range_needs_a_view_that_optimal_play_reaches():
    later = Choice(0, "later", {"a": End(0), "b": End(0)})
    tree = Tree(Choice(0, "start", {"win": End(1), "lose": later}), None)
    with pytest.raises(ValueError, match="no optimal strategy"):
        tree.rate_range(0, "later", "a")
    with pytest.raises(ValueError, match="never has the move"):
        tree.rate_range(0, "start", "a")
