"""Chapter 10: keeping or playing a drawn card, and the order of sticking."""

from typing import Any

from gamelib.cambio.arena import open_arena
from gamelib.cambio.coach import Trial, roll_out
from gamelib.cambio.engine.dealer import State
from gamelib.cambio.game import Cambio
from gamelib.cambio.moves import Move
from gamelib.cambio.positions import position
from gamelib.cambio.rules import ROUND_LIMIT, Rules
from gamelib.cambio.strategies import best, cautious, guide, simple
from gamelib.cambio.strategies.habits import ALWAYS, NEVER
from gamelib.cambio.studies.tools import (
    SEED,
    SIZES,
    gains,
    scaled,
    try_moves,
    win_rate,
)
from gamelib.experiments import Estimate, score_sheet, study

UNTOUCHED = "? ? ? ?"
# Each hand, and the slot that a kept card would take.
HANDS = {"2S 4S ? ?": 2, "2S 4S 5S ?": 3, "2S KS 5S ?": 1, "2S KS 5S 4S": 1}
CARDS = ("7H", "8H", "9H", "JH")
GONE = {
    "Nothing": "",
    "The other sevens": "7S 7C 7D",
    "Low cards": "KH KD RJ BJ AS AC AD AH 2C 2D 3C 3D",
    "High cards": "10S 10C 10D 10H JS JC JD QS QC QD 9C 9D",
}


def keeping_gain(hand: str, drawn: str, players: int, games: int, discards: str = "") -> Estimate:
    view = position([hand, *[UNTOUCHED] * (players - 1)], drawn=drawn, discards=discards)
    return try_moves(view, [Move.keep(HANDS[hand]), Move.discard()], best, games).difference(0, 1)


@study(games=40_000, sample=20)
def keep_or_play(games: int) -> dict[str, Any]:
    """How much more often keeping wins than playing, in set positions."""
    return {
        "hands": {
            (players, hand, drawn): keeping_gain(hand, drawn, players, games)
            for players in SIZES
            for hand in HANDS
            for drawn in CARDS
        },
        "gone": {
            name: keeping_gain("2S 4S ? ?", "7H", 2, 3 * games, discards)
            for name, discards in GONE.items()
        },
    }


@study(games=20_000, sample=20)
def black_king(games: int) -> dict[int, Estimate]:
    """How much more often keeping a black king wins than playing it, early in the game."""
    return {players: keeping_gain("2S 4S ? ?", "KS", players, games) for players in SIZES}


@study(games=200_000, sample=40)
def keeping_habits(games: int) -> dict[str, Any]:
    """Over whole games: always putting a card in place of an unknown one, against never."""
    habits = {
        "7 or 8": "keep_seven_eight",
        "9 or 10": "keep_nine_ten",
        "Jack or queen": "keep_jack_queen",
    }
    found: dict[str, Any] = {}
    for table in (simple, cautious):
        found[table.name] = {
            (players, cards): gains(
                {"always": table.but(None, **{habit: ALWAYS})},
                table.but(None, **{habit: NEVER}),
                table,
                players,
                games if table is simple else games // 4,
            )["always"]
            for players in SIZES
            for cards, habit in habits.items()
        }
    return found


@study(games=20_000, sample=20)
def nines_in_long_games(games: int) -> dict[tuple[int, int], Any]:
    """Cards shed in so many rounds with no call, after keeping a nine and after playing it."""
    patient = guide.but(counts=False, confidence=0, opening_limit=NEVER, hopes_for_king=False)
    found = {}
    for players, rounds in ((2, 3), (2, 10), (4, 3), (4, 10)):
        hands = ["2S 4S ? ?", *[UNTOUCHED] * (players - 1)]
        view = position(hands, drawn="9H", round=ROUND_LIMIT + 1 - rounds)
        arena, world, sheet = (
            open_arena([patient] * players, Rules()),
            State.new(),
            score_sheet(1, 1),
        )
        shed: dict[str, list[int]] = {"keep": [], "play": []}
        for name, move in (("keep", Move.keep(2)), ("play", Move.discard())):
            steps = Trial(view, patient, [move]).steps
            for number in range(scaled(games, players)):
                roll_out(arena, world, view.table, view.mind, True, steps, SEED, number, sheet)
                shed[name].append(4 - int(arena.state.table.size[0]))
        found[players, rounds] = {name: Estimate.mean(counts) for name, counts in shed.items()}
    return found


@study(games=60_000, sample=20)
def swaps(games: int) -> dict[tuple[int, str], Any]:
    """Having played a jack: swap our worst card, or two other players' cards, against neither."""
    found = {}
    for players in (3, 4):
        for hand in ("2S KS 5S 4S", "2S 6S 5S 4S", "2S 3S AS 2C"):
            game = Cambio.from_view(position([hand, *[UNTOUCHED] * (players - 1)], drawn="JH"))
            game.play(Move.discard())
            moves = [Move.decline(), Move.swap((0, 1), (1, 0)), Move.swap((1, 0), (2, 0))]
            result = try_moves(game.view(), moves, best, games)
            found[players, hand] = {
                "own": result.difference(1, 0),
                "others": result.difference(2, 0),
            }
    return found


@study(games=20_000, sample=8)
def fast_player(games: int) -> dict[tuple[str, int, int], Estimate]:
    """The fastest player's win rate, by how large a hand they will build with wrong sticks."""
    fastest_first = Rules(reaction_priority=True)
    silent = cautious.but("silent", confidence=0)
    return {
        (table.name, players, trick): win_rate(
            table.but(trick=trick),
            table,
            players,
            games if table is simple else games // 3,
            fastest_first,
        )
        for table in (simple, silent)
        for players in (2, 4)
        for trick in (0, 5, 8, 16, 54)
    }
