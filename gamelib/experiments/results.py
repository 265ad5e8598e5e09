"""Run the long studies, and store their results or check the stored ones."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

import gamelib
from gamelib.experiments.stored import Study

SHOWN = 5  # differences, for each study


def find_studies() -> dict[str, Study[Any]]:
    """Every study in a module or package `gamelib.<part>.studies`, by name."""
    root = Path(gamelib.__path__[0])
    paths = sorted([*root.rglob("studies.py"), *root.rglob("studies/*.py")])
    names = (".".join(path.relative_to(root.parent).with_suffix("").parts) for path in paths)
    modules = (import_module(name.removesuffix(".__init__")) for name in names)
    things = (thing for module in modules for thing in vars(module).values())
    return {thing.name: thing for thing in things if isinstance(thing, Study)}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m gamelib.experiments.results")
    parser.description = __doc__
    parser.add_argument("names", nargs="*", metavar="NAME", help="a study or a game (default: all)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--stale", action="store_true", help="skip those that are up to date")
    mode.add_argument(
        "--check", action="store_true", help="store nothing, and fail if any result has changed"
    )
    args = parser.parse_args(argv)
    studies = find_studies()
    chosen = {} if args.names else studies
    for wanted in args.names:
        found = {name: s for name, s in studies.items() if wanted in (name, *name.split("."))}
        if not found:
            parser.error(f"there is no study {wanted!r}; choose from {', '.join(studies)}")
        if len({name.partition(".")[0] for name in found}) > 1:
            parser.error(f"{wanted!r} could be {' or '.join(found)}; give its full name")
        chosen |= found
    # A study has more sources than any of its sources has, and so comes after them.
    in_order = sorted(chosen.values(), key=lambda study: len(study.sources()))
    if args.check:
        failed = [study.name for study in in_order if not check(study)]
        if failed:
            sys.exit(f"These are not as stored: {', '.join(failed)}. Run `make results` on them.")
        return
    for study in in_order:
        reason = study.why_stale() if args.stale else "it was asked for"
        if reason:
            print(f"{study.name}: running at size {study.games:,}, because {reason}", flush=True)
            start = perf_counter()
            study.store()
            print(f"  stored {study.path.stat().st_size:,} bytes in {perf_counter() - start:.0f} s")


def check(study: Study[Any]) -> bool:
    """Whether the study is fresh, and gives the stored answer when it is run in full."""
    print(f"{study.name}: checking at size {study.games:,}", flush=True)
    reason = study.why_stale()
    faults = [f"stale, because {reason}"] if reason else study.differences()
    for fault in faults[:SHOWN]:
        print(f"  {fault}")
    if len(faults) > SHOWN:
        print(f"  and {len(faults) - SHOWN:,} more differences")
    return not faults


if __name__ == "__main__":
    main()
