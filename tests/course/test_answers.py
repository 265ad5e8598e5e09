from fractions import Fraction as F
from random import Random

import pytest
from sympy import Rational, sqrt, symbols

from gamelib import Game
from gamelib.course import Answer, Strategy, expect
from gamelib.experiments import Estimate
from gamelib.matrix import named

a, p, q = symbols("a p q")
PENALTY = named.penalty_kick("3/4")
SEGMENT = Game([[-3, 3], [-3, 5]], [[2, 7], [4, 2]])  # Row may play R1 with up to 2/7.


def mark(answer, text):
    return Answer.unseal(expect(answer).seal()).check(text)


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        (F(3, 7), ["3/7", "6 / 14", "0.429", ".43", "42.9%", "43 per cent", "0,429", "p = 3/7"]),
        (Rational(-20), ["-20", "−20 pennies", "-20.0"]),
        (1431, ["1431", "1,431", "1 431"]),
        (F(1, 2), ["0.5", "50%", "½"]),
        (1 / 3, ["1/3", "0.33333333333"]),
        ((sqrt(5) - 1) / 2, ["0.618", "61.8%"]),
        (Estimate(0.612, 0.602, 0.622), ["0.605", "62%"]),
        ([F(3, 7), F(4, 7)], ["3/7, 4/7", "(0.43 0.57)", "0,43; 0,57", "43 % 57 %"]),
        (a / (1 + a), ["a/(a+1)", "1 - 1/(1+a)", "p = 2A/(2+2a)"]),
        (2 * p * q - p, ["2pq - p", "p(2q−1)"]),
        (Strategy.of(PENALTY, 0), ["3/7, 4/7", "42.9%, 57.1%"]),
        (Strategy.of(PENALTY, 1, 0), ["4/7", "0.571"]),
        (Strategy.of(named.battle_of_the_sexes(), 0), ["ballet", "0, 1", "2/3, 1/3"]),
        (Strategy.of(named.rock_paper_scissors(), 0), ["0.33, 0.33, 0.33"]),
        (Strategy.of(SEGMENT, 0, 0), ["0", "1/10", "2/7", "0.286"]),
    ],
)
def test_every_right_form_counts(answer, texts):
    for text in [*texts, expect(answer).model]:
        assert mark(answer, text).right, text


@pytest.mark.parametrize(
    ("answer", "text", "reason"),
    [
        (F(3, 7), "4/7", "one minus"),
        (F(3, 7), "42.9", "% sign"),
        (F(3, 7), "0.4", "another digit"),
        (F(3, 7), "0.428", "rounding"),
        (F(3, 7), "0", "too low"),
        (F(3, 7), "43/100", "very close"),
        (-20, "20", "sign"),
        (1431, "1430", "very close"),
        (expect(F(1, 3), {F(1, 4): "You left out overtime."}), "25%", "overtime"),
        ([F(3, 7), F(4, 7)], "4/7, 3/7", "wrong order"),
        (a / (1 + a), "1/(1+a)", "one minus"),
        (a / (1 + a), "a/2", "With a = 1/2, yours gives 1/4 and should give 1/3"),
        (Strategy.of(PENALTY, 0, 0), "4/7", "other player's probability"),
        (Strategy.of(PENALTY, 0), "1/2, 1/2", "Keeper would always play Left"),
        (Strategy.of(PENALTY, 1), "0.9, 0.1", "Kicker would always play Right"),
        (Strategy.of(PENALTY, 0), "0.5, 0.7", "add up to 1"),
        (Strategy.of(named.battle_of_the_sexes(), 0, 0, mixed=True), "1", "with a mix"),
        (Strategy.of(SEGMENT, 0, 0), "0.35", "always play C2"),
    ],
)
def test_a_wrong_answer_gets_its_reason(answer, text, reason):
    verdict = mark(answer, text)
    assert not verdict.right and reason in verdict.reason


@pytest.mark.parametrize("answer", [F(1, 2), [1, 2], a + 1, Strategy.of(PENALTY, 0)])
@pytest.mark.parametrize("text", ["__import__('os').getcwd()", "9**9**9", "1/0", "", "x + 1"])
def test_other_text_is_refused_and_never_run(answer, text):
    with pytest.raises(ValueError, match=r"cannot read|Give"):
        mark(answer, text)


def test_a_mix_is_right_just_when_some_reply_makes_it_an_equilibrium():
    # With payoffs from 0 to 2, every extreme equilibrium of a 2×2 game lies on this grid.
    random, grid = Random(3), [[F(k, 12), 1 - F(k, 12)] for k in range(13)]
    for _ in range(25):
        game = Game(*([[random.randint(0, 2) for _ in "ab"] for _ in "ab"] for _ in "AB"))
        for mix in grid:
            truth = any(game.is_equilibrium(reply, mix) for reply in grid)
            assert mark(Strategy.of(game, 1), f"{mix[0]}, {mix[1]}").right == truth
