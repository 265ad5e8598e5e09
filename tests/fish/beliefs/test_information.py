from itertools import permutations
from math import factorial, log2

import pytest

from gamelib.fish import Ask, Fish, Rules
from gamelib.fish.beliefs.information import stages, uncertainties, uncertainty
from gamelib.fish.strategies import convention
from gamelib.fish.studies.hushing import Hush, hushed_deals
from gamelib.fish.studies.questions import per
from gamelib.kernel import IllegalMove


def test_uncertainty_at_the_deal_is_the_multinomial(house_rules):
    hand, others = house_rules.hand_size, house_rules.players - 1
    deals = factorial(hand * others) // factorial(hand) ** others
    assert uncertainty(Fish(house_rules).view(0)) == pytest.approx(log2(deals))


@pytest.mark.parametrize("trolling", [False, True])
def test_bits_count_the_deals_in_which_the_same_asks_would_go_the_same_way(endgame, trolling):
    def history(hands):
        game = endgame(hands, trolling=trolling)
        try:
            return [game.play(ask) for ask in (Ask(1, "4C"), Ask(3, "5C"))]
        except IllegalMove:
            return None

    hands = ["2C 3C", "4C", "5C", "6C", "7C", ""]
    hidden = ["2C", "3C", "4C", "5C", "7C"]  # from seat 3, who holds 6C
    deals = {(" ".join(sorted(p[:2])), p[2], p[3], "6C", p[4], "") for p in permutations(hidden)}
    fitting = [deal for deal in deals if history(deal) == history(hands)]
    game = endgame(hands, trolling=trolling)
    game.play(Ask(1, "4C"))
    game.play(Ask(3, "5C"))
    first, *_, last = uncertainties(game, 3)
    assert (2**first, 2**last) == pytest.approx((len(deals), len(fitting)))
    assert len(fitting) == (12 if trolling else 6)


def test_uncertainty_never_rises_and_ends_at_nothing():
    game = Fish(Rules(cards=48), seed=1).play_out([convention, convention])
    path = uncertainties(game, 2)
    assert path == sorted(path, reverse=True)
    assert (len(path), path[-1]) == (len(game.history) + 1, 0)


def test_stages_leave_the_game_alone(endgame):
    game = endgame().play_out([convention, convention])
    lengths = [len(stage.history) for stage in stages(game)]
    assert lengths == list(range(len(game.history) + 1))
    assert game.over


@pytest.mark.parametrize("hush", Hush)
def test_hushing_nothing_changes_nothing(hush):
    assert hushed_deals(convention, Rules(), hush, 0, 5) == [(0, 0)] * 5


@pytest.mark.parametrize(
    ("hush", "sign"), [(Hush.HIT, -1), (Hush.FROM_TEAMMATES, -1), (Hush.FROM_OPPONENTS, 1)]
)
def test_a_heavy_hush_moves_the_score_the_obvious_way(hush, sign):
    lead = per(hushed_deals(convention, Rules(), hush, 0.8, 100)) * sign
    assert lead.low > 0


def test_hushing_every_ask_is_refused_since_the_game_might_never_end():
    with pytest.raises(ValueError, match="share"):
        hushed_deals(convention, Rules(), Hush.HIT, 1, 1)


def test_a_ratio_weighs_games_by_their_size():
    assert per([(1, 1), (0, 3)]).value == pytest.approx(1 / 4)
    assert per([(1, 2), (3, 6), (2, 4)]).error == pytest.approx(0)
