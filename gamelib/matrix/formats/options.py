"""What a user can say about a table, in Python, to the command or with a tap on the page."""

from collections.abc import Mapping
from typing import Any

Options = dict[str, str]
# Each option's values (or none, if any will do), and what it says.
OPTIONS: dict[str, tuple[tuple[str, ...], str]] = {
    "payoffs": (
        ("pairs", "zero-sum", "constant-sum", "symmetric"),
        "what a cell holds: two payoffs, or the row player's in a game of this kind",
    ),
    "total": ((), "what the two payoffs add up to, in a constant-sum table of single numbers"),
    "decimal": ((".", ","), "the decimal mark"),
    "layout": (
        ("both-names", "row-names", "column-names", "no-names", "two-matrices"),
        "which margins name the actions",
    ),
    "summaries": (("skip", "actions"), "what to do with a row or column such as Total"),
    "letters": (("digits", "symbols"), "what the letters are in a cell such as 1O"),
    "split": (("gaps", "spaces"), "whether only wide gaps part the cells, or any space does"),
    "sheet": ((), "the workbook's sheet (default: the one left open)"),
}


def checked(given: Mapping[str, Any]) -> Options:
    options = {name: str(value) for name, value in given.items() if value is not None}
    for name, value in options.items():
        if name not in OPTIONS:
            raise TypeError(f"there is no option {name!r}: use one of {', '.join(OPTIONS)}")
        if (values := OPTIONS[name][0]) and value not in values:
            raise ValueError(f"{name} is {' or '.join(map(repr, values))}, not {value!r}")
    if "total" in options:
        options.setdefault("payoffs", "constant-sum")
    if ("total" in options) != (options.get("payoffs") == "constant-sum"):
        raise ValueError("a constant-sum table, and no other, needs its total, such as 1 or 100")
    return options
