"""Plan a classroom trial of a strategy guide, or analyse its score sheet."""

import argparse
import json
import re
import shlex
import textwrap
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import TypeVar

from gamelib.commands import check_figure

Read = TypeVar("Read")


def configure(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(required=True, metavar="plan|analyse")
    about = "Draw the groups, and write the handouts and the score sheet."
    planner = steps.add_parser("plan", help=about, description=about)
    planner.set_defaults(step=plan)
    add = planner.add_argument
    add("students", metavar="CLASS", help="a class list (text, CSV or xlsx), or a head count")
    add("--game", required=True, choices=("cambio", "fish"), type=str.lower)
    add("--rounds", required=True, type=int, metavar="N", help="games at each table, 1 to 20")
    add("--table", type=int, choices=(2, 4, 6), help="players at a Cambio table (default: 4)")
    add("--seed", type=int, metavar="S", help="repeat an earlier draw (default: a fresh one)")
    add("--out", type=Path, default=Path("trial"), metavar="FOLDER", help="default: trial")
    add("--json", action="store_true", help="print the plan as JSON")

    about = "Read the filled-in score sheet, and say what it shows."
    analyser = steps.add_parser("analyse", aliases=["analyze"], help=about, description=about)
    analyser.set_defaults(step=analyse)
    add = analyser.add_argument
    add("sheet", type=Path, metavar="SHEET", help="the score sheet, as CSV or xlsx")
    figure = analyser.add_mutually_exclusive_group().add_argument
    figure("--plot", type=Path, metavar="OUT", help="PNG, SVG or PDF (default: beside the sheet)")
    figure("--no-plot", action="store_true", help="draw no figure")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    args.step(args)


def plan(args: argparse.Namespace) -> None:
    from gamelib.sheets import write_new
    from gamelib.trial.design import draw, fresh_seed, numbered
    from gamelib.trial.papers import papers, summary
    from gamelib.trial.power import power
    from gamelib.trial.roster import read_class

    if args.table and args.game == "fish":
        raise ValueError("--table is for Cambio: a Fish table always seats six")
    if re.fullmatch(r"-?\d{1,9}", args.students):
        names = numbered(int(args.students))
    else:
        names = _read(Path(args.students), read_class)
    seed = fresh_seed() if args.seed is None else args.seed
    design = draw(names, args.game, args.rounds, seed, args.table or 4)
    promise = power(design)
    files = {args.out / name: data for name, data in papers(design, str(promise), seed).items()}
    write_new(files)
    if args.json:
        groups = {name: entrant.group for entrant in design.entrants for name in entrant.names}
        about = {"game": args.game, "rounds": args.rounds, "seed": seed, "groups": groups}
        effect = promise.detectable and round(promise.detectable - 0.5, 3)
        print(json.dumps(about | {"detectable_effect": effect, "files": [*map(str, files)]}))
        return
    _say([f"{summary(design)} The list runs from {names[0]} to {names[-1]}.", str(promise)])
    print(f"\nDraw number {seed}. Open plan.html first:", *files, sep="\n  ")
    sheet = shlex.quote(str(args.out / "score-sheet.xlsx"))
    print(f"\nAfterwards, run: gamelib trial analyse {sheet}")


def analyse(args: argparse.Namespace) -> None:
    from gamelib.plots.trial import against_luck
    from gamelib.sheets import write_new
    from gamelib.trial import analysis
    from gamelib.trial.scores import read_scores

    check_figure(args.plot)
    result = _read(args.sheet, lambda content: analysis.analyse(read_scores(content)))
    path = None if args.no_plot else args.plot or _unused(args.sheet)
    if path:
        from gamelib.plots.painters.mpl import export

        write_new({path: export(against_luck(result), path.suffix[1:].lower())})
    if args.json:
        print(json.dumps(result.to_json() | {"figure": path and str(path)}))
    else:
        _say(result.paragraphs())
        if path:
            print(f"\nThe figure is {path}")


def _read(path: Path, reader: Callable[[bytes], Read]) -> Read:
    from gamelib.sheets import MOST_BYTES

    if not path.exists():
        raise ValueError(f"there is no file {path}")
    with path.open("rb") as file:
        try:
            return reader(file.read(MOST_BYTES + 1))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None


def _unused(sheet: Path) -> Path:
    paths = (sheet.with_name(f"{sheet.stem}-figure{f'-{n}' * (n > 1)}.png") for n in count(1))
    return next(path for path in paths if not path.exists())


def _say(paragraphs: Iterable[str]) -> None:
    print(*(textwrap.fill(paragraph, 80) for paragraph in paragraphs), sep="\n\n")
