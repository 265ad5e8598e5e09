import pytest

from gamelib.fish import Fish, Rules

HOUSE_RULES = {
    "standard": Rules(),
    "trolling": Rules(trolling=True),
    "48 cards": Rules(cards=48),
    "eight players": Rules(cards=48, players=8, trolling=True),
    "on turn only": Rules(declare_on_turn_only=True),
    "void": Rules(misplaced_is_void=True),
}


@pytest.fixture(params=HOUSE_RULES.values(), ids=HOUSE_RULES)
def house_rules(request):
    return request.param


@pytest.fixture
def endgame():
    """Makes a game with only the low clubs and the low hearts left."""

    def make(hands=("2C 3C 2H", "4C 3H", "5C", "4H 5H", "6C 6H", "7C 7H"), **rules):
        return Fish(Rules(**rules), hands=hands, first=0, score=(3, 4))

    return make
