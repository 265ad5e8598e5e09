"""The logs of the games that are played in rounds: pennies, penalties and basketball."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from operator import index
from typing import Any, TypeVar

from gamelib.experiments.penalties import Kick
from gamelib.logs.play import Play, Round
from gamelib.matrix.basketball import HOLD, SHOTS, Endgame, keeps_ball, possessions_played
from gamelib.matrix.coaching import Finish
from gamelib.matrix.game import Game
from gamelib.matrix.named import matching_pennies, penalty_kick
from gamelib.matrix.spotter import HEADS, MAX_ROUNDS, TAILS, Spotter

VERSION = 1
BASKETBALL_VERSION = 2  # In version 1 the offence could not hold the ball.
ACCURACY = Fraction(3, 4)  # Of the weak side, for the kicker of chapter 5.
SIDES = ("Left", "Right")
PENNIES = matching_pennies().map(lambda pennies: (pennies + 1) / 2)  # Paid in rounds won.

Log = Mapping[str, Any]
Item = TypeVar("Item")


def penalties_log(kicks: Iterable[Kick], accuracy: Fraction) -> Log:
    rounds = [[SIDES[kick.aim], SIDES[kick.dive], kick.scored] for kick in kicks]
    return {"game": "penalties", "version": VERSION, "accuracy": str(accuracy), "rounds": rounds}


def basketball_log(endgame: Endgame, margin: int, left: int, finishes: Iterable[Finish]) -> Log:
    """Finished games that all began at `margin`, with so many possessions `left`."""
    games = [
        {
            "possessions": [[p.shot, p.defence, p.ending.points] for p in finish.possessions],
            "won": finish.won,
        }
        for finish in finishes
    ]
    return {
        "game": "basketball",
        "version": BASKETBALL_VERSION if endgame.holding else VERSION,
        "chances": {name: str(chance) for name, chance in vars(endgame.chances).items()},
        "fouls": endgame.fouls,
        "margin": margin,
        "left": left,
        "games": games,
    }


def read_pennies(log: Log) -> list[Play]:
    place = (HEADS, TAILS).index
    rounds = [Round(place(r.coin), place(r.guess), r.won) for r in Spotter.replay(log).rounds]
    return [Play("Matching pennies", PENNIES, 1, [_some(rounds)])]


def read_penalties(log: Log) -> list[Play]:
    game, rounds = penalty_kick(_chance(log["accuracy"])), []
    for number, kick in enumerate(_some(log["rounds"]), 1):
        match kick:
            case [aim, dive, bool(scored)] if aim in SIDES and dive in SIDES:
                rounds.append(Round(SIDES.index(aim), SIDES.index(dive), scored))
            case _:
                raise ValueError(f"kick {number} is not two sides and whether it was a goal")
        if not is_possible(game, rounds[-1]):
            raise ValueError(f"kick {number} has a result that the game does not allow")
    return [Play("Penalties", game, 0, [rounds])]


def read_basketball(log: Log) -> list[Play]:
    """One play for each score and clock at which the reader's call could matter.

    The tests are of the choice between two shots, so they leave out a call to hold the ball, and
    any state in which holding it is right.
    """
    chances = {name: _chance(chance) for name, chance in log["chances"].items()}
    endgame = Endgame(fouls=log["fouls"], holding=log["version"] != VERSION, **chances)
    shooting = Endgame(fouls=log["fouls"], holding=False, **chances)
    calls: dict[tuple[int, int], list[tuple[str, str, bool]]] = defaultdict(list)
    for number, game in enumerate(_some(log["games"]), 1):
        margin, left = index(log["margin"]), index(log["left"])
        ours = True
        for shot, defence, points in game["possessions"]:
            left = possessions_played(margin, left)
            if not left or points not in range(5) or not isinstance(game["won"], bool):
                raise ValueError(f"game {number} cannot have been played like that")
            if shot == HOLD and HOLD not in endgame.calls(left):
                raise ValueError(f"game {number} holds the ball where its rules do not allow it")
            if ours and margin <= 0 and shot != HOLD:
                calls[margin, left].append((shot, defence, game["won"]))
            if keeps_ball(shot, defence):
                left = 1
            else:  # As the other team sees it.
                ours, margin, left = not ours, -(margin + points), left - 1
    plays = []
    for (margin, left), called in calls.items():
        if 0 < shooting.win_chance(margin, left) == endgame.win_chance(margin, left):
            state = shooting.game(margin, left)
            defences = state.actions[1]
            if any(shot not in SHOTS or defence not in defences for shot, defence, _ in called):
                raise ValueError("it has a shot or a defence that the game does not allow")
            rounds = [Round(SHOTS.index(s), defences.index(d), won) for s, d, won in called]
            score = f"down by {-margin}" if margin else "level"
            clock = "last shot" if left == 1 else f"{left} possessions left"
            plays.append(Play(f"Basketball: {score}, {clock}", state, 0, [rounds]))
    return _some(plays)


def is_possible(game: Game, played: Round) -> bool:
    """Whether a round of the first player's can end as it is said to."""
    return played.won is None or game.cell(played.own, played.other)[0] != (not played.won)


def _some(rounds: list[Item]) -> list[Item]:
    if not rounds:
        raise ValueError("it was saved before anything was played")
    if len(rounds) > MAX_ROUNDS:
        raise ValueError(f"a log holds at most {MAX_ROUNDS:,} rounds")
    return rounds


def _chance(text: str) -> Fraction:
    if not re.fullmatch(r"\d{1,9}(/[1-9]\d{0,8})?", text):
        raise ValueError(f'a chance is written as a fraction such as "3/4", not {text[:20]!r}')
    return Fraction(text)
