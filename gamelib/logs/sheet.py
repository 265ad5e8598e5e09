"""A class's rounds of matching pennies or penalties, from the sheet that they were typed into."""

import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from gamelib import sheets
from gamelib.logs.classroom.pairing import Turn
from gamelib.logs.classroom.record import read_record
from gamelib.logs.classroom.words import NOTHING, Words, word
from gamelib.logs.play import Play, Round
from gamelib.logs.rounds import ACCURACY, PENNIES, is_possible
from gamelib.matrix.game import Game
from gamelib.matrix.named import penalty_kick
from gamelib.matrix.spotter import MAX_ROUNDS
from gamelib.prose import percent

MOST_PAIRS = 100
MISMATCHERS = ("mis-matcher", "mis matcher", "non-matcher", "non matcher", "nonmatcher")
ALSO = {
    "Matcher": ("guesser", "guess", "guesses", "guessed", "guessing", "call", "caller"),
    "Mismatcher": ("hider", "hide", "hid", "hidden", "hiding", *MISMATCHERS),
    "Kicker": ("kick", "shot", "shooter", "taker", "striker", "aim"),
    "Keeper": ("goalkeeper", "goal keeper", "goalie", "gk", "dive"),
    "Heads": ("head",),
    "Tails": ("tail",),
    "Left": ("strong",),
    "Right": ("weak",),
}
GOAL = ("goal", "g", "scored", "score", "in", "yes", "y", "true", "1", "✓", "✔")
NO_GOAL = ("no goal", "saved", "save", "miss", "missed", "wide", "no", "n", "false", "0", "✗")
RESULTS = dict.fromkeys(GOAL, True) | dict.fromkeys(NO_GOAL, False)


class Sheet(NamedTuple):
    """A play for each player, and whatever had to be assumed or left out to read them."""

    plays: list[Play]
    notes: list[str]


def read_sheet(content: bytes | str, accuracy: Fraction = ACCURACY, **answers: str) -> Sheet:
    """Heads and tails mean matching pennies; left and right, `penalty_kick(accuracy)`."""
    sheet, kicks = sheets.read_sheet(content), penalty_kick(accuracy)
    coins = Words(PENNIES.players, PENNIES.actions, ALSO)
    sides = Words(kicks.players, kicks.actions, ALSO, RESULTS)
    groups = Counter(g for row in sheet.rows for g in re.findall(r"\w+", " ".join(row.cells)))
    heads, lefts = (
        sum(n * len(words.choices_in(group)) for group, n in groups.items())
        for words in (coins, sides)
    )
    if not heads + lefts:
        raise ValueError("there are no rounds: write each choice as H or T, or as L or R")
    if max(heads, lefts) > 2 * MAX_ROUNDS:
        raise ValueError(f"a sheet holds at most {MAX_ROUNDS:,} rounds")
    game, words = (PENNIES, coins) if heads > lefts else (kicks, sides)
    players, notes = read_record(sheet, words, **answers)
    if len(players) > 2 * MOST_PAIRS:
        raise ValueError(f"there are {len(players) // 2:,} pairs, and the limit is {MOST_PAIRS}")
    if game is kicks:
        notes.append(
            f"Kicks to the right are taken to be on target {percent(accuracy)} of the time."
        )
    elif {"hider", "guesser"} & set(map(word, groups)):
        notes.append("The guesser is the matcher, and the hider is the mismatcher.")
    plays = [
        Play(each.name, game, each.side, [[_round(game, each.side, t) for t in each.turns]])
        for each in players
    ]
    return Sheet(plays, notes)


def _round(game: Game, side: int, turn: Turn) -> Round:
    choices = (turn.other, turn.own) if side else (turn.own, turn.other)
    chance, result = game.cell(*choices)[0], turn.result
    won = bool(chance) if chance in (0, 1) else None
    if result and word(result.text) not in NOTHING:
        if (won := RESULTS.get(word(result.text))) is None:
            raise result.fault(f"the result is Goal or No goal, not {result.text[:30]!r}")
        if not is_possible(game, Round(*choices, won)):
            raise result.fault(
                f"the result {result.text!r} cannot follow those choices: a right guess always "
                "saves, and only a kick to the weak (right) side can go wide"
            )
    return Round(turn.own, turn.other, None if won is None else won != bool(side))
