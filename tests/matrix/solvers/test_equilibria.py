"""Every extreme equilibrium, against brute force, lrsnash and games that broke other solvers."""

import json
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest
import sympy

from benchmarks.lrsnash import PAYOFFS, digest, random_game, seeded_game
from gamelib import Game
from gamelib.matrix.numbers import transpose, whole
from gamelib.matrix.solvers import enumeration, float_walk, polytope, progress
from gamelib.matrix.solvers.tableau import Tableau

# Games from public bug reports, with answers by lrsnash and pygambit.
REPORTED = json.loads(Path(__file__).with_name("reported.json").read_text())
# Made by: python -m benchmarks.lrsnash --games 160 --seed 1 --store FILE
LRSNASH = json.loads(Path(__file__).with_name("lrsnash.json").read_text())


def pairs(game):
    return sorted(equilibrium.strategies for equilibrium in game.equilibria())


def choose_numbers(monkeypatch, *, in_floats):
    """Walk in floats, or not, whatever would be quicker."""
    monkeypatch.setattr(polytope, "FLOATS_FROM", 0 if in_floats else float("inf"))
    monkeypatch.setattr(float_walk, "MOST_IN_DOUBT", 1)


def solved(rows):
    """Gaussian elimination on an augmented matrix; None if it is singular."""
    rows = [list(map(Fraction, row)) for row in rows]
    for i in range(len(rows)):
        rows[i:] = sorted(rows[i:], key=lambda row: row[i] == 0)
        if rows[i][i] == 0:
            return None
        lead = [entry / rows[i][i] for entry in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, lead, strict=True)] for row in rows]
        rows[i] = lead
    return [row[-1] for row in rows]


def corner_mixes(payoffs):
    """Every mix that is pinned down by unused actions and tied replies, with its best replies."""
    size, found = len(payoffs[0]), {}
    unused = [[int(i == j) for j in range(size)] + [0, 0] for i in range(size)]
    for chosen in combinations([*unused, *([*row, -1, 0] for row in payoffs)], size):
        if answer := solved([*chosen, [1] * size + [0, 1]]):
            *mix, best = answer
            earned = [sum(p * a for p, a in zip(mix, row, strict=True)) for row in payoffs]
            if min(mix) >= 0 and max(earned) == best:
                found[tuple(mix)] = {i for i, payoff in enumerate(earned) if payoff == best}
    return found


def brute_force(game):
    xs, ys = corner_mixes(transpose(game.payoffs[1])), corner_mixes(game.payoffs[0])
    return sorted(
        (x, y)
        for x, y in product(xs, ys)
        if all(i in ys[y] for i, p in enumerate(x) if p)
        and all(j in xs[x] for j, q in enumerate(y) if q)
    )


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["fault"][:40])
def test_games_that_broke_other_solvers(case):
    expected = sorted(tuple(tuple(map(Fraction, mix)) for mix in pair) for pair in case["extreme"])
    assert pairs(Game(case["A"], case["B"])) == expected


@pytest.mark.parametrize("kind", PAYOFFS)
@pytest.mark.parametrize("in_floats", [True, False], ids=["floats", "exact"])
def test_small_games_against_brute_force(kind, in_floats, monkeypatch):
    choose_numbers(monkeypatch, in_floats=in_floats)
    rng = Random(f"{kind} {in_floats}")
    for _ in range(10):
        game = random_game(rng.randint(1, 4), rng.randint(1, 4), kind, rng)
        assert pairs(game) == brute_force(game), game
        for equilibrium in game.equilibria():
            assert equilibrium.payoffs == game.expected_payoffs(*equilibrium.strategies)


@pytest.mark.parametrize("in_floats", [True, False], ids=["floats", "exact"])
def test_larger_games_against_lrsnash(in_floats, monkeypatch):
    choose_numbers(monkeypatch, in_floats=in_floats)
    for index, answer in enumerate(LRSNASH["answers"]):
        _, game = seeded_game(LRSNASH["seed"], index, LRSNASH["largest"])
        assert digest(pairs(game)) == answer, index


@pytest.mark.parametrize("kind", PAYOFFS)
def test_every_float_is_within_its_stated_doubt(kind, monkeypatch):
    survey, checked = float_walk.FloatBatch.survey, []

    def checking(batch):
        for index in np.flatnonzero(np.isfinite(batch.row_doubt).all(axis=0))[:4]:
            exact = batch.anchors[index].moved(int(batch.tight[:, index].sum()))
            rows = [exact.basic.index(int(bit).bit_length() - 1) for bit in batch.basic[:, index]]
            columns = [exact.tight.index(int(b).bit_length() - 1) for b in batch.tight[:, index]]
            for (r, row), (c, column) in product(enumerate(rows), enumerate([*columns, -1])):
                true = Fraction(exact.column(column)[row], exact.scale)
                doubt = batch.row_doubt[r, index] * batch.column_doubt[c, index]
                assert abs(Fraction(batch.values[r, c, index]) - true) <= doubt
            checked.append(index)
        return survey(batch)

    monkeypatch.setattr(float_walk.FloatBatch, "survey", checking)
    choose_numbers(monkeypatch, in_floats=True)
    table, _ = whole(random_game(8, 7, kind, Random(0)).payoffs[0])
    polytope.Polytope(table).corners()
    assert len(checked) > 4


@pytest.mark.parametrize("kind", ["0 to 999", "0 to 2", "near ties"])
def test_floats_give_up_only_among_many_ties_and_the_answer_stays(kind, monkeypatch):
    monkeypatch.setattr(polytope, "ExactBatch", exact := Mock(wraps=polytope.ExactBatch))
    found = pairs(random_game(8, 8, kind, Random(0)))
    assert exact.called == (kind != "0 to 999")
    choose_numbers(monkeypatch, in_floats=True)
    assert found == pairs(random_game(8, 8, kind, Random(0)))


def test_the_exact_walk_works_out_each_corner_once(monkeypatch):
    edges, blocking = [], Tableau.blocking
    monkeypatch.setattr(Tableau, "blocking", lambda *edge: edges.append(edge) or blocking(*edge))
    cube = polytope.Polytope(np.eye(5, dtype=int).tolist())
    assert len(cube.corners()) == len(edges) == 2**5 - 1


@pytest.mark.parametrize("power", [120, 250, 400])
def test_payoffs_beyond_the_range_of_floats(power, monkeypatch):
    rng = Random(power)
    sizes = [1, 10**power, Fraction(1, 10**power)]
    tables = [
        [[rng.randint(-9, 9) * rng.choice(sizes) for _ in range(4)] for _ in range(4)] for _ in "ab"
    ]
    exact = pairs(Game(*tables))
    choose_numbers(monkeypatch, in_floats=True)
    assert pairs(Game(*tables)) == exact


def test_small_batches_and_a_short_memory_change_nothing(monkeypatch):
    expected = pairs(random_game(9, 9, "0 to 999", Random(3)))
    monkeypatch.setattr(polytope, "BATCH_ENTRIES", 1)
    monkeypatch.setattr(float_walk, "SLOTS", [7])
    assert pairs(random_game(9, 9, "0 to 999", Random(3))) == expected


@pytest.mark.parametrize("shape", [(70, 3), (2, 90)])
def test_lopsided_games_with_more_labels_than_a_machine_word(shape, monkeypatch):
    found = pairs(random_game(*shape, "0 to 999", Random(1)))
    choose_numbers(monkeypatch, in_floats=False)
    assert found == pairs(random_game(*shape, "0 to 999", Random(1)))


def test_a_coordination_game_has_an_equilibrium_for_every_support():
    same = np.eye(9, dtype=int)
    game = Game(same, same)
    assert len({eq.supports for eq in game.equilibria()}) == len(game.equilibria()) == 2**9 - 1
    assert not game.continua()


def test_continua_are_the_largest_sets_of_strategies_that_pair_at_will():
    rng, seen = Random(0), 0
    for _ in range(60):
        game = random_game(rng.randint(1, 3), rng.randint(2, 4), "0 to 2", rng)
        extreme = set(pairs(game))
        xs, ys = map(set, zip(*extreme, strict=True))
        expected = set()
        for rows in (some for n in range(len(xs)) for some in combinations(xs, n + 1)):
            columns = frozenset(y for y in ys if all((x, y) in extreme for x in rows))
            rows = frozenset(x for x in xs if all((x, y) in extreme for y in columns))
            if len(rows) * len(columns) > 1:
                expected.add((rows, columns))
        found = [tuple(map(frozenset, continuum.strategies)) for continuum in game.continua()]
        assert set(found) == expected and len(found) == len(expected)
        for sides in found:
            middles = ([sum(ps) / len(side) for ps in zip(*side, strict=True)] for side in sides)
            assert game.is_equilibrium(*middles)
            seen += 1
    assert seen > 30


def test_a_continuum_is_described_in_words():
    assert Game([[1, 0], [1, 2]], [[2, 0], [0, 1]]).continua().text() == (
        "- Row plays any blend of R1 and (1/3 R1 + 2/3 R2), while Column plays C1."
    )


def test_irrational_payoffs_stay_exact():
    root = sympy.sqrt(2)
    (only,) = Game.constant_sum([[root, 0], [0, 1]]).equilibria()
    assert (only.strategies[0][0], only.payoffs[0]) == (root - 1, 2 - root)


@pytest.mark.parametrize("shape", [(21, 21), (40, 15), (1001, 2)])
def test_a_game_past_the_limit_is_refused_with_what_to_use(shape):
    with pytest.raises(ValueError, match=r"too large.*pure_equilibria.*minimax"):
        Game.constant_sum(np.zeros(shape, int)).equilibria()


def test_too_many_equilibria_to_list(monkeypatch):
    monkeypatch.setattr(enumeration, "MOST_EQUILIBRIA", 8)
    with pytest.raises(ValueError, match="over 8 extreme equilibria"):
        Game.constant_sum(np.zeros((3, 3), int)).equilibria()


def test_only_long_work_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", float("inf"))
    random_game(4, 4, "0 to 9", Random(0)).equilibria()
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "PATIENCE", -1)
    random_game(4, 4, "0 to 9", Random(0)).equilibria()
    printed = capsys.readouterr()
    assert "corners" in printed.err and not printed.out
