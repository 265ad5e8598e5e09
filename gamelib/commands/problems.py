"""Write a different problem sheet for each student, with a worked key and a table of answers."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from gamelib.prose import several

if TYPE_CHECKING:
    from gamelib.course.problems import Kind

NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--count", type=int, default=30, metavar="N", help="sheets, up to 1,000 (default: 30)")
    add("--seed", type=int, default=1, metavar="S", help="fixes the numbers (default: 1)")
    add("--out", type=Path, default="problems", metavar="FOLDER", help="(default: problems)")
    add("--title", metavar="TEXT", help="the heading of each page")
    add(
        "--each",
        type=int,
        default=1,
        metavar="N",
        help="set every problem N times, with new numbers",
    )
    add("--double-sided", action="store_true", help="give each student an even number of sides")
    add("--list", action="store_true", help="list the kinds of problem, and write nothing")
    group = parser.add_argument_group("what to set", "By default, two kinds from each part.")
    one = group.add_mutually_exclusive_group().add_argument
    one("--lesson", type=int, metavar="N", help="the homework of the three-lesson unit")
    one("--week", type=int, metavar="N", help="the homework of the six-week unit")
    one("--chapters", nargs="+", metavar="LIST", help="every kind from chapters such as 1-3,5")
    one("--parts", nargs="+", metavar="LIST", help="every kind from parts such as 1,2 or I-II")
    one("--kinds", nargs="+", metavar="LIST", help="kinds by name, such as penalty,last-shot")


def run(args: argparse.Namespace) -> None:
    from gamelib.course.problems import KINDS, printing, problem_set
    from gamelib.course.problems.sheets import MOST_PROBLEMS
    from gamelib.course.problems.syllabus import WHOLE_BOOK
    from gamelib.sheets import check_new

    if args.list:
        print(f"{'Kind':<19}Chapter  Problem")
        for kind in dict.fromkeys(chosen(args, " ".join(KINDS))):
            print(f"{kind.name:<19}{kind.chapter:>7}  {kind.title}")
        return
    if not 1 <= args.each <= MOST_PROBLEMS:
        raise ValueError(f"--each is from 1 to {MOST_PROBLEMS}, not {args.each}")
    kinds = [kind for kind in chosen(args, WHOLE_BOOK) for _ in range(args.each)]
    title = args.title or printing.TITLE
    printing.check_title(title)
    check_new(args.out / name for name in printing.FILES)
    problems = problem_set(kinds, args.count, args.seed)
    printing.save(problems, args.out, title, double_sided=args.double_sided)
    sides = printing.sides(problems, args.double_sided)
    print(
        f"Wrote {several(args.count, 'sheet')} of {several(len(kinds), 'problem')} in {args.out}, "
        f"on {several(sides, 'side')} of paper each."
    )
    for name, use in printing.FILES.items():
        print(f"  {name:<14}{use}")


def chosen(args: argparse.Namespace, default: str) -> "list[Kind]":
    """The kinds that the options ask for."""
    from gamelib.course.problems import syllabus

    for option, unit in (("lesson", syllabus.LESSONS), ("week", syllabus.WEEKS)):
        if (number := getattr(args, option)) is not None:
            if number not in unit:
                raise ValueError(f"--{option} is from 1 to {len(unit)}, not {number}")
            return syllabus.named(unit[number])
    if args.chapters:
        return syllabus.of_chapters(numbers(args.chapters))
    if args.parts:
        return syllabus.of_parts(numbers(args.parts))
    return syllabus.named(" ".join(args.kinds) if args.kinds else default)


def numbers(words: list[str]) -> list[int]:
    """The numbers in a list such as "1-3,5" or "I, II"."""
    found: list[int] = []
    for item in " ".join(words).replace(",", " ").split():
        digits = re.sub("[iv]+", lambda word: NUMERALS.get(word[0], "?"), item.lower())
        span = re.fullmatch(r"(\d\d?)(?:[-–](\d\d?))?", digits)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise ValueError(f"cannot read {item!r}: give numbers or ranges, as in 1-3,5")
        found += range(int(span[1]), int(span[2] or span[1]) + 1)
    return found
