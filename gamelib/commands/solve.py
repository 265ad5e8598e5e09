"""Find every equilibrium of a game, from a CSV, TSV, xlsx or Gambit .nfg file."""

import argparse
import json
import sys
from math import prod
from pathlib import Path

from gamelib import Game
from gamelib.commands import check_figure
from gamelib.matrix.formats.options import OPTIONS
from gamelib.matrix.typeset import Line, Page

WIDEST_TABLE = 120  # characters
MOST_SHOWN = 400  # cells


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="the game (default: standard input)")
    add("--steps", action="store_true", help="show the derivation")
    add("--plot", type=Path, metavar="OUT", help="save a figure, as .png, .svg or .pdf")
    add("--overwrite", action="store_true", help="let the figure replace a different file")
    form = parser.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="print JSON")
    form("--latex", action="store_true", help="print LaTeX")
    add(
        "--where",
        action="append",
        default=[],
        metavar="CONDITION",
        help="limit a symbol in the payoffs, as in '0 <= a <= 1'; may be repeated",
    )
    less = parser.add_mutually_exclusive_group().add_argument
    less("--pure", action="store_true", help="find only the pure equilibria, of a game of any size")
    less("--floats", action="store_true", help="solve a large constant-sum game in floating point")
    reading = parser.add_argument_group("how to read a table, if in doubt").add_argument
    for name, (values, meaning) in OPTIONS.items():
        reading(f"--{name}", choices=values or None, help=meaning)


def run(args: argparse.Namespace) -> None:
    from gamelib.matrix import Game
    from gamelib.matrix.formats import files
    from gamelib.matrix.report import pure_report, report

    _check(args)
    sys.set_int_max_str_digits(0)  # An exact answer can be longer than Python likes to print.
    if args.file == "-" and sys.stdin.isatty():
        print("Type or paste a table, then press Ctrl-D.", file=sys.stderr)
    reading = files.read(args.file, **{name: getattr(args, name) for name in OPTIONS})
    game = Game.of(reading.game)
    notes = list(reading.notes)
    if reading.single and not (args.payoffs or args.total):
        notes.append("For another kind of game, add --payoffs symmetric, or --total and its sum.")
    steps = game.derivation(*args.where) if args.steps else None
    found = pure_report(game) if args.pure else report(game, args.where, args.floats)
    if args.json:
        data = found.to_json() | {"players": game.players, "actions": game.actions}
        data["notes"] = reading.notes
        if steps:
            data["steps"] = [{"title": step.title, "text": step.body.text()} for step in steps]
        print(json.dumps(data))
    elif args.latex:
        body = [steps, *found.worth()] if steps else [found]
        print(Page(game, *map(Line, reading.notes), *body).latex())
    elif steps:
        print(*notes, steps, *found.worth(), sep="\n\n")
    else:
        print(_as_read(game), *notes, found, sep="\n\n")
    if args.plot:  # Last, so that a figure that cannot be drawn does not cost the answer.
        from gamelib.plots.overview import overview

        overview(game, found).save(args.plot, overwrite=args.overwrite)


def _check(args: argparse.Namespace) -> None:
    check_figure(args.plot)
    if args.plot and not args.plot.parent.is_dir():
        raise ValueError(f"there is no folder {args.plot.parent} for the figure")
    if (args.pure or args.floats) and (args.steps or args.plot or args.where):
        raise ValueError(
            "--steps, --plot and --where need every equilibrium: leave out --pure or --floats"
        )


def _as_read(game: Game) -> str:
    """The table, so that a misreading shows; or only its size, if it would not fit a terminal."""
    if prod(game.shape) <= MOST_SHOWN:
        table = game.text()
        if max(map(len, table.splitlines())) <= WIDEST_TABLE:
            return table
    return f"A {'×'.join(map(str, game.shape))} game."
