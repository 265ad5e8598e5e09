"""Finding each pair's rounds in a class's sheet, however it is laid out."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from gamelib.sheets import Row, plain

# Headings, as patterns for their `plain` form.
FIRST = r"\bmatcher|guess|kick|shot|shoot|taker|striker|\baim"
SECOND = r"mis.?match|non.?match|keeper|goalie|dive"
ROUND = r"^(round|rd|kick|turn|trial|no|number|#)\W*(no|number)?\W*$"
PAIR = r"pair|table|group|team"
NAME = rf"name|student|pupil|player|partner|opponent|{FIRST}|{SECOND}"
RESULT = r"result|outcome|score|goal\b"
NUMBERED = r"(round|rd|r|kick|turn|#)?\W*\d+"
SUMMARY = r"(grand |sub)?total|sum\b|average|count\b"
NOTHING = ("", "-", "–", "—", "absent", "abs", "away", "n/a", "na")

Choices = Mapping[str, int]


class Cell(NamedTuple):
    row: int
    text: str


@dataclass
class Pair:
    """Two players, and for each round their two cells and the result's."""

    names: list[str]
    rounds: list[tuple[Cell, Cell, str]] = field(default_factory=list)


def word(text: str) -> str:
    return plain(text).strip(".!'\"“”‘’ ")


class Layout:
    """`pairs` is what the rows hold, and `notes` says what had to be assumed or passed over."""

    def __init__(self, rows: Sequence[Row], choices: Choices, roles: Sequence[str]) -> None:
        self.choices, self.roles = choices, roles
        self.notes: list[str] = []
        played = [row for row in rows if self._columns(row)]
        above = [row for row in rows if row.number < played[0].number]
        self.header = max(reversed(above), key=_as_header, default=Row(0, []))
        used = Counter(column for row in played for column in self._columns(row))
        filled = Counter(c for row in played for c, text in enumerate(row.cells) if _says(text))
        # A stray initial among the names does not make them a column of choices.
        columns = sorted(column for column in used if 2 * used[column] >= filled[column])
        if len(columns) < 2:
            raise ValueError(
                "each round needs both players' choices (H or T, L or R) in a column each"
            )
        if not all(map(self.header.at, columns)) and _as_header(self.header)[0] < 2:
            self.header = Row(self.header.number, [])  # It was only a title.
        body = list(self._body(rows, played[-1].number))
        if len(columns) == 2:
            self.pairs = self._a_row_a_round(body, columns)
        elif self._rounds_run_across(played, columns):
            stop = min(self._headed(SUMMARY), default=max(len(row.cells) for row in body))
            self.pairs = self._in_twos([self._along(row, columns[0], stop) for row in body], "rows")
        else:
            named = [c for c in range(columns[0], columns[-1] + 1) if c in used or self._names(c)]
            self.pairs = self._in_twos([self._down(body, column) for column in named], "columns")

    def _columns(self, row: Row) -> list[int]:
        return [column for column, text in enumerate(row.cells) if word(text) in self.choices]

    def _body(self, rows: Sequence[Row], last: int) -> Iterator[Row]:
        """The rows under the header, without its repeats, totals, or a remark at the end."""
        heading = list(map(plain, self.header.cells))
        for row in rows:
            if row.number <= self.header.number or list(map(plain, row.cells)) == heading:
                continue
            first, *others = filter(None, row.cells)
            remark = row.number > last and not others and len(first.split()) > 1
            if remark or (not self._columns(row) and re.match(SUMMARY, plain(first))):
                self.notes.append(f"Row {row.number} is not a round, and is left out.")
            else:
                yield row

    def _headed(self, pattern: str, besides: Sequence[int] = ()) -> list[int]:
        headings = enumerate(map(plain, self.header.cells))
        return [c for c, text in headings if c not in besides and re.search(pattern, text)]

    def _by_role(self, columns: Sequence[int]) -> list[int] | None:
        """Two columns in the order of the game's players, if their headings tell."""
        seconds = self._headed(SECOND)
        firsts = self._headed(FIRST, seconds)
        a, b = ((column in seconds) - (column in firsts) for column in columns)
        return None if a == b else list(columns if a < b else reversed(columns))

    def _a_row_a_round(self, body: Sequence[Row], columns: list[int]) -> list[Pair]:
        counter = self._headed(ROUND, columns)[:1]
        result = self._headed(RESULT, [*columns, *self._headed(SECOND)])[:1]
        tables = self._headed(PAIR, [*columns, *result])
        names = self._headed(NAME, [*columns, *counter, *result, *tables])
        if (sides := self._by_role(columns)) is None:
            sides = columns
            self.notes.append(f"The first column of choices is taken as the {self.roles[0]}'s.")
        if len(names) == 2:
            names = self._by_role(names) or (names if sides == columns else names[::-1])
        known = {*columns, *counter, *result, *tables, *names}
        if unused := {c for row in body for c, text in enumerate(row.cells) if text} - known:
            ignored = (self.header.at(c) or f"column {c + 1}" for c in sorted(unused))
            self.notes.append(f"Not used: {', '.join(ignored)}.")

        groups: dict[tuple[str, ...], tuple[list[str], list[Row]]] = {}
        labels = {c: "" for c in [*tables, *names] if any(row.at(c) for row in body)}
        for row in body:
            # A label is often written once, or in a merged cell, for all of a pair's rounds.
            labels = {c: row.at(c).removesuffix(".0") or above for c, above in labels.items()}
            if self._columns(row) and (blank := [c for c in labels if not labels[c]]):
                raise ValueError(f"row {row.number} has nothing under {self.header.at(blank[0])}")
            key = tuple(map(plain, labels.values()))
            groups.setdefault(key, (self._titles(labels, names, sides), []))[1].append(row)
        pairs = []
        for titles, rows in groups.values():
            rounds = [
                (Cell(row.number, row.at(sides[0])), Cell(row.number, row.at(sides[1])), outcome)
                for row in (_in_order(rows, counter[0], sides) if counter else rows)
                for outcome in [row.at(result[0]) if result else ""]
            ]
            pairs.append(Pair(titles, rounds))
        return pairs

    def _titles(self, labels: Mapping[int, str], names: list[int], sides: list[int]) -> list[str]:
        if len(names) == 2 and all(map(labels.get, names)):
            return [labels[column] for column in names]
        pair = " ".join(
            f"{self.header.at(column)} {text}" if len(text) < 3 else text
            for column, text in labels.items()
        )
        if pair:
            return [f"{pair}, {role}" for role in self.roles]
        own = zip(sides, self.roles, strict=True)
        return [self.header.at(column) or role.capitalize() for column, role in own]

    def _rounds_run_across(self, played: Sequence[Row], columns: Sequence[int]) -> bool:
        headings = [plain(self.header.at(column)) for column in columns]
        if all(headings):
            return all(re.fullmatch(NUMBERED, heading) for heading in headings)
        return len(columns) > len(played) or any(
            text and not re.fullmatch(NUMBERED, plain(text))
            for text in played[0].cells[: columns[0]]
        )

    def _names(self, column: int) -> bool:
        return bool(self.header.at(column)) and column not in self._headed(f"{ROUND}|{RESULT}|win")

    def _along(self, row: Row, start: int, stop: int) -> tuple[str, list[Cell]]:
        start = min([start, *self._columns(row)])
        name = " ".join(filter(None, row.cells[:start])) or f"Row {row.number}"
        return name, [Cell(row.number, row.at(column)) for column in range(start, stop)]

    def _down(self, body: Sequence[Row], column: int) -> tuple[str, list[Cell]]:
        cells = [Cell(row.number, row.at(column)) for row in body]
        return self.header.at(column) or f"Column {column + 1}", cells

    def _in_twos(self, players: Sequence[tuple[str, list[Cell]]], lines: str) -> list[Pair]:
        if len(players) % 2:
            raise ValueError(
                f"there are {len(players)} {lines} of choices: put each player's next to their "
                "opponent's, and delete any that has no opponent"
            )
        self.notes.append(f"Neighbouring {lines} are taken as a pair, the {self.roles[0]} first.")
        pairs = []
        for (one, ones), (other, others) in zip(players[::2], players[1::2], strict=True):
            rounds = zip_longest(ones, others)
            filled = [(a or Cell(b.row, ""), b or Cell(a.row, ""), "") for a, b in rounds]
            pairs.append(Pair([one, other], filled))
        return pairs


def _says(text: str) -> bool:
    return word(text) not in NOTHING


def _as_header(row: Row) -> tuple[int, int]:
    """How much a row looks like the header, and not like a title."""
    pattern = "|".join((ROUND, PAIR, NAME, RESULT))
    known = sum(bool(re.search(pattern, plain(text))) for text in row.cells if len(text) < 30)
    filled = sum(map(bool, row.cells))
    return known if known > 1 else 0, filled


def _in_order(rows: Sequence[Row], counter: int, sides: Sequence[int]) -> list[Row]:
    """A pair's rows by their round numbers, since a sorted sheet would fake a pattern."""
    numbered: dict[int, Row] = {}
    for row in rows:
        if any(_says(row.at(side)) for side in sides):
            found = re.fullmatch(r"\D*(\d{1,9})(?:[.,]0*)?\D*", row.at(counter))
            if not found:
                raise ValueError(f"row {row.number} has no round number: give it one")
            if (first := numbered.setdefault(int(found[1]), row)) is not row:
                raise ValueError(
                    f"rows {first.number} and {row.number} are both round {found[1]} of one pair: "
                    "renumber them, or tell the pairs apart in a column headed Pair"
                )
    return [numbered[number] for number in sorted(numbered)]
