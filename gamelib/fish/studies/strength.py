"""Who beats whom, and why."""

from fractions import Fraction

from gamelib.experiments import Result, simulate, study
from gamelib.fish.endgame import chance_of_winning
from gamelib.fish.match import Match
from gamelib.fish.moves import Ask
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import Strategy, best, challenger, convention, random
from gamelib.fish.strategies.strategy import ASK_WEIGHTS, READINGS

SEED = 14
letter = convention.but("by the letter", by_the_letter=True)
# The house rules other than trolling.
VARIATIONS = {
    "48 cards": Rules(cards=48),
    "Eight players": Rules(cards=48, players=8),
    "Declare on turn only": Rules(declare_on_turn_only=True),
    "Misplaced set void": Rules(misplaced_is_void=True),
}

PAIRS = (
    (best, convention),
    (challenger, best),
    (challenger, convention),
    (best, best),
    (convention, convention),
    (convention, letter),
    (convention, random),
)


def play(first: Strategy, second: Strategy, games: int, rules: Rules | None = None) -> Result:
    return simulate(Match([first, second], rules), games, SEED)


@study(games=10_000, sample=20)
def league(games: int) -> dict[tuple[str, str, bool], Result]:
    """By the two names and whether trolling is allowed. The first two pairs get the most games."""
    return {
        (first.name, second.name, trolling): play(
            first, second, games if number < 2 else games * 2 // 5, Rules(trolling=trolling)
        )
        for trolling in (False, True)
        for number, (first, second) in enumerate(PAIRS)
        if not (trolling and second is letter)
    }


def _weights(start: str, stop: str) -> tuple[str, ...]:
    return ASK_WEIGHTS[ASK_WEIGHTS.index(start) : ASK_WEIGHTS.index(stop)]


IDEAS = {
    "reading": tuple(name for name in READINGS if not name.endswith("wanted")),
    "progress": _weights("sure", "shows"),
    "secrecy": _weights("shows", "sets_at_risk"),
    "danger": _weights("sets_at_risk", "partnered"),
    "teamwork": _weights("partnered", "bluffs"),
}


def without(*ideas: str) -> Strategy:
    """`best` with some of its ideas switched off, and the other weights left as they are."""
    return best.but(best.name, **{name: 0 for idea in ideas for name in IDEAS[idea]})


@study(games=4_000, sample=20)
def ideas(games: int) -> dict[str, Result]:
    """Against the convention: `best` without each idea, and without them all."""
    players = {idea: without(idea) for idea in IDEAS} | {"all": without(*IDEAS)}
    return {idea: play(player, convention, games) for idea, player in players.items()}


@study(games=4_000, sample=20)
def careless(games: int) -> Result:
    """Against the convention: `best`, never thinking what an opponent could take."""
    return play(best.but(sets_at_risk=0, cards_at_risk=0), convention, games)


@study(games=4, sample=4)
def last_two_sets(_deals: int) -> dict[str, Fraction]:
    """The chance of winning the ending by each card asked for, over all four of its deals."""
    return {card: chance_of_winning(Ask(1, card)) for card in ("7C", "7H")}


@study(games=4_000, sample=20)
def nerve(games: int) -> dict[int, Result]:
    """Against the convention, by the confidence in percent at which `best` declares on its turn."""
    levels = (20, 35, 50, 70, 90, 99)
    return {level: play(best.but(nerve=level / 100), convention, games) for level in levels}


@study(games=2_000, sample=20)
def forgetting(games: int) -> dict[tuple[str, int], Result]:
    """Against a convention team that forgets nothing, by name and memory in percent."""
    return {
        (player.name, memory): play(player.but(memory=memory / 100), convention, games)
        for player in (convention, best)
        for memory in (70, 80, 85, 90, 95, 98, 100)
    }


@study(games=2_000, sample=20)
def house_rules(games: int) -> dict[str, Result]:
    """`best` against the convention, at tables that it was not tuned for."""
    return {name: play(best, convention, games, rules) for name, rules in VARIATIONS.items()}
