from gamelib.cambio.studies import calling
from gamelib.cambio.studies import skill as cambio
from gamelib.experiments.series import games_needed
from gamelib.experiments.skill import Player, break_even, win_rate
from gamelib.fish.studies import skill as fish

CAMBIO, FISH = cambio.luck_and_skill.load(), fish.luck_and_skill.load()
USUAL = "The book's rules"


def test_a_game_is_mostly_luck_and_fish_has_more_skill():
    for field in ("everyone", "best"):
        less, more = (survey["splits"][field] for survey in (CAMBIO, FISH))
        assert less["memory"].high < more["memory"].low
        assert all(s["deal"].low + s["interplay"].low > 0.5 for s in (less, more))
    less, more = CAMBIO["splits"]["everyone"], FISH["splits"]["everyone"]
    assert less["strategy"].high < more["strategy"].low
    assert all(2 * split["deal"].high < split["interplay"].low for split in (less, more))
    for splits in CAMBIO["splits"], FISH["splits"]:
        assert splits["best"]["deal"].low > splits["everyone"]["deal"].high
    assert FISH["splits"]["convention"]["memory"].high < 0.5


def test_forgetting_costs_least_for_the_guide_and_most_in_fish():
    def cost(survey, name, rival):
        full, poor = (win_rate(survey, Player(name, m), Player(rival)).value for m in (100, 80))
        return full - poor

    guide, *others = (cost(CAMBIO, name, "simple") for name in ("guide", "simple", "best"))
    assert guide < min(others) / 2
    assert max(others) < min(cost(FISH, name, "convention") for name in fish.FIELD)
    for level in break_even(CAMBIO, "best", "simple"), break_even(FISH, "best", "convention"):
        assert 0.8 < level.low < level.value < level.high < 0.95


def test_half_the_edge_needs_about_four_times_the_games():
    assert 3.8 < games_needed(0.55) / games_needed(0.6) < 4.2


def test_the_house_rules_that_reward_skill():
    for game, most, fewer in (
        (cambio, "Caller wins ties", ["No sticking", "Caller not locked", "Golf"]),
        (fish, "Declare on turn only", ["48 cards"]),
    ):
        rates = game.rewards.load()
        order = sorted(game.HOUSES, key=lambda house: rates[house, "Both"].value)
        assert (order[-1], set(order[: len(fewer)])) == (most, set(fewer))
        assert rates[most, "Both"].value - rates[USUAL, "Both"].value < 0.04
        assert all(rates[house, "Both"].high < rates[USUAL, "Both"].low for house in fewer)
    rates = cambio.rewards.load()
    assert rates["Golf", "Strategy"].high < 0.53 and rates["Golf", "Memory"].low > 0.57


def test_most_games_end_on_a_red_king_but_being_dealt_one_does_not_decide_them():
    kings = cambio.only_sure_wins.load()
    assert kings["one has more red kings"].low * kings["and wins"].low > 0.5
    dealt = calling.sure_wins_only.load()[2]["dealt a king"]
    assert 0.5 < dealt.low < dealt.high < kings["better memory wins"].low
    assert kings["better memory wins"].low > 0.55 and kings["better card play wins"].low > 0.55
