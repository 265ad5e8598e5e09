"""The `gamelib` command."""

import argparse
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from gamelib import commands
from gamelib.sheets import Ambiguous


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand and return the exit status."""
    parser = argparse.ArgumentParser(prog="gamelib", description="Solve and simulate games.")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{found.name}")
        summary = command.__doc__
        subparser = subcommands.add_parser(found.name, help=summary, description=summary)
        subparser.set_defaults(run=command.run)
        command.configure(subparser)
    args = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal can show ≤ or é.
    try:
        args.run(args)
    except (ValueError, OSError) as error:
        message = error.for_command() if isinstance(error, Ambiguous) else error
        print(f"gamelib: {message}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
