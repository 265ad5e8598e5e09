"""Run the long studies and store their results."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

import gamelib
from gamelib.experiments.stored import Study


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
    parser.add_argument("--stale", action="store_true", help="skip those that are up to date")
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
    for name, study in chosen.items():
        if args.stale and not study.is_stale():
            continue
        print(f"{name}: {study.games:,} games", flush=True)
        start = perf_counter()
        study.store()
        print(f"  stored {study.path.stat().st_size:,} bytes in {perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
