"""A file of play-by-play, one row an event, as the periods that it records."""

import gzip
import io
import zlib
from collections import defaultdict
from collections.abc import Iterable
from math import nan
from pathlib import Path
from typing import NamedTuple

from gamelib.last_minute.induction import MINUTE
from gamelib.prose import listed
from gamelib.sheets import MOST_BYTES, Row, plain, read_sheet, reading_from

SCORES = {"two_made": 2, "three_made": 3, "ft_made": 1}
SHOTS = ("two_made", "two_missed", "three_made", "three_missed")
THROWS = ("ft_made", "ft_missed")
FOULS = ("foul_shooting", "foul_nonshooting")
NOBODYS = ("jump_ball", "period_end", "timeout")
KINDS = (*SHOTS, *THROWS, *FOULS, "rebound_off", "rebound_def", "turnover", *NOBODYS)
SIDES = ("home", "away")
NEEDED = (
    *("game_id", "period", "seq", "seconds_left", "side", "event"),
    *("ft_number", "ft_of", "home_score", "away_score", "winner"),
)
OPTIONAL = ("season", "detail", "shot_feet")


class Event(NamedTuple):
    """`margin` (just before the event) and `won` are seen from the side that acted, or fouled."""

    game: str
    season: str
    seq: int
    seconds: float
    home: bool
    kind: str
    throw: int
    throws: int
    detail: str
    feet: float
    margin: int
    won: bool

    @property
    def made(self) -> bool:
        return self.kind in SCORES

    @property
    def three(self) -> bool:
        return self.kind.startswith("three")

    @property
    def last_throw(self) -> bool:
        """A free throw after which the ball is live. One with a `detail` is a special penalty."""
        return self.kind in THROWS and self.throw == self.throws and not self.detail


Run = list[Event]  # Events that followed one another, with none left out.


def read_events(path: Path | str) -> list[Run]:
    """A CSV, TSV or xlsx file, gzipped or not. Its rows may be in any order."""
    with reading_from(path):
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if content.startswith(b"\x1f\x8b"):
            try:
                content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
            except (OSError, EOFError, zlib.error):
                raise ValueError("the gzip file is damaged or cut short") from None
        return _runs(read_sheet(content).rows)


def _runs(rows: list[Row]) -> list[Run]:
    columns, first = _header(rows)
    periods: dict[tuple[str, ...], dict[int, Event]] = defaultdict(dict)
    for row in rows[first:]:
        cells = _Cells(row, columns)
        event = cells.event()
        period = periods[event.season, event.game, cells.text("period")]
        if event.seq in period:
            raise row.fault(columns["seq"], f"this game and period already have event {event.seq}")
        period[event.seq] = event
    if not periods:
        raise ValueError("there are no events below the header")
    runs: list[Run] = []
    for _, period in sorted(periods.items()):
        for seq in sorted(period):
            if seq - 1 not in period:
                runs.append([])
            runs[-1].append(period[seq])
    return runs


def _header(rows: list[Row]) -> tuple[dict[str, int], int]:
    """Each column's place, and where the events begin. A title may stand above the header."""
    headings = [[plain(cell).replace(" ", "_") for cell in row.cells] for row in rows[:20]]
    names = max(headings, key=lambda names: len(set(names) & set(NEEDED)), default=[])
    if missing := [name for name in NEEDED if name not in names]:
        raise ValueError(f"a file of events needs a column headed {listed(missing)}")
    known = [name for name in (*NEEDED, *OPTIONAL) if name in names]
    if twice := [name for name in known if names.count(name) > 1]:
        raise ValueError(f"more than one column is headed {twice[0]}")
    return {name: names.index(name) for name in known}, headings.index(names) + 1


class _Cells(NamedTuple):
    row: Row
    columns: dict[str, int]

    def event(self) -> Event:
        kind = self.word("event", KINDS)
        if kind in FOULS and self.text("detail") in ("double", "technical"):
            kind = "timeout"  # Like one, it stops play and leaves the ball where it was.
        side = "home" if kind in NOBODYS and not self.text("side") else self.word("side", SIDES)
        lead = self.whole("home_score") - self.whole("away_score")
        throws = self.whole("ft_of", 3) if kind in THROWS else 0
        if not self.text("game_id"):
            raise self.row.fault(self.columns["game_id"], "game_id is empty")
        return Event(
            game=self.text("game_id"),
            season=self.text("season"),
            seq=self.whole("seq"),
            seconds=self.number("seconds_left", MINUTE),
            home=side == "home",
            kind=kind,
            throw=self.whole("ft_number", throws) if throws else 0,
            throws=throws,
            detail=self.text("detail"),
            feet=self.number("shot_feet", 100) if self.text("shot_feet") else 0,
            margin=(lead if side == "home" else -lead) - SCORES.get(kind, 0),
            won=self.word("winner", SIDES) == side,
        )

    def text(self, name: str) -> str:
        return self.row.known(self.columns[name]).lower() if name in self.columns else ""

    def word(self, name: str, words: Iterable[str]) -> str:
        if (word := self.text(name).replace(" ", "_")) not in words:
            reason = f"{name} is {word[:30]!r}, but must be {listed(words, 'or')}"
            raise self.row.fault(self.columns[name], reason)
        return word

    def number(self, name: str, most: int) -> float:
        text = self.text(name)
        try:
            number = float(text.replace(",", "."))  # None is so large that a comma marks thousands.
        except ValueError:
            number = nan
        if not 0 <= number <= most:
            reason = f"{name} is {text[:30]!r}, but must be a number from 0 to {most}"
            raise self.row.fault(self.columns[name], reason)
        return number

    def whole(self, name: str, most: int = 999) -> int:
        if (number := self.number(name, most)) % 1:
            raise self.row.fault(self.columns[name], f"{name} is {number}, but must be whole")
        return int(number)
