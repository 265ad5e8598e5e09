"""Gambit's .nfg format, which lists either every cell's payoffs or numbered outcomes."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import Any, TypeVar

from gamelib.matrix.expressions import read_number
from gamelib.matrix.normal_form import NormalForm

MOST_PLAYERS = 20
Item = TypeVar("Item")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}"]|[^\s{}",]+', re.DOTALL)


class _Tokens:
    def __init__(self, text: str) -> None:
        self.text, self.found = text, _TOKEN.finditer(text)
        self.ahead, self.position = "", 0
        self.exact = cache(lambda token: read_number(token, symbols=False))
        self.take()

    def take(self) -> str:
        token, following = self.ahead, next(self.found, None)
        self.ahead = following[0] if following else ""
        self.position = following.start() if following else len(self.text.rstrip())
        return token

    def expect(self, fits: object, what: str) -> None:
        if not fits:
            line = self.text.count("\n", 0, self.position) + 1
            found = repr(self.ahead[:40]) if self.ahead else "the end of the file"
            raise ValueError(f"line {line}: expected {what}, but found {found}")

    def skip(self, *tokens: str) -> None:
        self.expect(self.ahead in tokens, " or ".join(tokens))
        self.take()

    def string(self) -> str:
        self.expect(self.ahead.startswith('"') and len(self.ahead) > 1, "a name in quotes")
        return re.sub(r'\\(["\\])', r"\1", self.take()[1:-1])

    def whole(self, low: int, high: int, what: str) -> int:
        digits = re.fullmatch("[0-9]{1,9}", self.ahead)
        self.expect(digits and low <= int(self.ahead) <= high, f"{what}, from {low} to {high}")
        return int(self.take())

    def payoffs(self, count: int) -> list[Fraction]:
        found = []
        for _ in range(count):
            self.expect(re.match(r"[-+−.\d]", self.ahead), "a payoff")
            found.append(self.exact(self.take()))
        return found

    def group(self, item: Callable[[], Item]) -> list[Item]:
        self.skip("{")
        items = []
        while self.ahead != "}":
            items.append(item())
        self.take()
        return items


def parse(text: str, most_cells: int) -> NormalForm:
    tokens = _Tokens(text)
    for allowed in (["NFG"], ["1"], ["R", "D"]):
        tokens.skip(*allowed)
    tokens.string()
    players = _distinct(tokens.group(tokens.string), "Player ")
    count = len(players)

    def choices() -> Sequence[Any]:
        if tokens.ahead == "{":
            return _distinct(tokens.group(tokens.string), "")
        return range(1, tokens.whole(1, most_cells, "a number of strategies") + 1)

    def outcome() -> list[Fraction]:
        tokens.skip("{")
        tokens.string()
        payoffs = tokens.payoffs(count)
        tokens.skip("}")
        return payoffs

    actions = tokens.group(choices)
    shape = [len(own) for own in actions]
    if not 2 <= count <= MOST_PLAYERS or len(shape) != count:
        raise ValueError(f"give 2 to {MOST_PLAYERS} players, and the strategies of each")
    if (size := prod(shape)) > most_cells:
        raise ValueError(f"the game has {size:,} cells, and the limit is {most_cells:,}")
    if tokens.ahead.startswith('"'):
        tokens.string()
    if tokens.ahead == "{":
        outcomes = [[Fraction(0)] * count, *tokens.group(outcome)]
        cells = [outcomes[tokens.whole(0, len(outcomes) - 1, "an outcome")] for _ in range(size)]
    else:
        cells = [tokens.payoffs(count) for _ in range(size)]
    tokens.expect(not tokens.ahead, f"the end of the file after {size} cells")
    tables = (_nested([cell[player] for cell in cells], shape) for player in range(count))
    named = all(isinstance(own, list) for own in actions)
    return NormalForm(*tables, players=players, actions=actions if named else None)


def _nested(flat: Sequence[Fraction], shape: Sequence[int]) -> Any:
    """In the file, the first player's action changes fastest."""
    return [_nested(flat[i :: shape[0]], shape[1:]) for i in range(shape[0])] if shape else flat[0]


def _distinct(names: Sequence[str], blank: str) -> list[str]:
    """Gambit lets names be blank or repeated. Those get their position added."""
    found: dict[str, None] = {}
    for position, given in enumerate(names, 1):
        name = given or f"{blank}{position}"
        while name in found:
            name += f" ({position})"
        found[name] = None
    return list(found)


def format_game(game: NormalForm, outcomes: bool) -> str:
    if any(type(entry) is not Fraction for entry in game.entries()):
        raise ValueError("an .nfg file holds only rational numbers: use subs(), or write a .csv")
    backwards = product(*map(range, reversed(game.shape)))
    cells = [game.cell(*reversed(cell)) for cell in backwards]
    lines = [f'NFG 1 R "" {_names(game.players)}', f"{{ {' '.join(map(_names, game.actions))} }}"]
    payoffs = _as_outcomes(cells) if outcomes else (" ".join(map(str, cell)) for cell in cells)
    return "\n".join([*lines, '""', "", *payoffs, ""])


def _as_outcomes(cells: Sequence[Sequence[Fraction]]) -> Iterator[str]:
    numbers = {cell: number for number, cell in enumerate(dict.fromkeys(cells), 1)}
    yield "{"
    yield from (f'{{ "" {", ".join(map(str, cell))} }}' for cell in numbers)
    yield "}"
    yield " ".join(str(numbers[cell]) for cell in cells)


def _names(names: Sequence[str]) -> str:
    """Gambit unescapes only quotes, and refuses control characters and spare spaces."""
    labels = [" ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name).split()) for name in names]
    for name, label in zip(names, labels, strict=True):
        if re.search(r'\\(?:["\\]|$)', label):
            raise ValueError(
                f"Gambit cannot read the name {name!r}: a backslash must not come last, "
                "or before a quote or another backslash. Rename it, or write a .csv"
            )
    if len(set(labels)) < len(labels):
        raise ValueError("two names differ only in their spaces, which Gambit drops: rename one")
    escaped = (label.replace('"', '\\"') for label in labels)
    return "{ " + " ".join(f'"{name}"' for name in escaped) + " }"
