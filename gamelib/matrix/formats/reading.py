"""Every reading of a table is tried. One that fits alone is taken, and otherwise we say why not."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from gamelib import sheets
from gamelib.matrix.formats import nfg
from gamelib.matrix.formats.cells import DASHES, DECIMAL_COMMA, PLAIN, SLASHES, THOUSANDS, Style
from gamelib.matrix.formats.fitting import MOST_CELLS, Fit, Misfit, fit, texts
from gamelib.matrix.formats.layouts import layouts
from gamelib.matrix.formats.margins import frame
from gamelib.matrix.formats.notations import Grid, grids
from gamelib.matrix.formats.options import checked
from gamelib.matrix.normal_form import NormalForm, default_actions
from gamelib.matrix.numbers import transpose
from gamelib.matrix.typeset import plain
from gamelib.prose import listed, plural
from gamelib.sheets import Ambiguous, Choice

_LAYOUTS = {
    "both-names": "the first row and the first column name the actions",
    "row-names": "the first column names the actions, and the first row is payoffs",
    "column-names": "the first row names the actions, and the first column is payoffs",
    "no-names": "every cell is a payoff",
    "two-matrices": "the row player's matrix comes first, and then the column player's",
}


@dataclass(frozen=True)
class Reading:
    """A game, what was left out of its file, and how the rest was understood."""

    game: NormalForm
    set_aside: tuple[str, ...] = ()
    understood: tuple[str, ...] = ()
    single: bool = False  # whether the table gave only the row player's payoffs

    @property
    def notes(self) -> tuple[str, ...]:
        return self.set_aside + self.understood


def parse(content: bytes | str, **given: Any) -> Reading:
    """The game in a table, a workbook or an .nfg file. See `options.OPTIONS` for the keywords."""
    options = checked(given)
    if sheets.is_workbook(content):
        rows, notes, _ = sheets.read_sheet(content, options.get("sheet"))
        rows = [row._replace(cells=[*map(row.known, range(len(row.cells)))]) for row in rows]
        try:
            return _reading(_only_fit([Grid("xlsx", rows)], options), options, notes)
        except ValueError as error:
            if type(error) is not ValueError or not notes:
                raise
            raise ValueError(f"{error}. {notes[0]}") from None  # The table may be on another sheet.
    text, notes = sheets.decode(content)
    if re.match(r"\W*EFG\s+\d", text):
        raise ValueError("this is a game tree (.efg): export its strategic form as .nfg")
    if re.match(r"\W*NFG\s+\d", text):
        return Reading(nfg.parse(text.lstrip("\ufeff"), MOST_CELLS), notes)
    return _reading(_only_fit(grids(text), options), options, notes)


def _only_fit(cuts: list[Grid], options: Mapping[str, str]) -> Fit:
    fits: list[tuple[dict[str, str], Fit]] = []
    misfits: list[Misfit] = []
    for grid in cuts:
        if len(cuts) > 1 and options.get("split", grid.notation) != grid.notation:
            continue
        for found in _tried(grid, options):
            if isinstance(found, Misfit):
                misfits.append(found)
            elif all(found.tables != other.tables for _, other in fits):
                fits.append((_asking_for(found) | {"split": grid.notation}, found))
    if not fits and not misfits:
        raise ValueError(f"the table does not have the layout {options.get('layout')}")
    if not fits:
        raise min(reversed(misfits), key=lambda misfit: misfit.faults).first
    return _chosen(fits, options)


def _tried(grid: Grid, options: Mapping[str, str]) -> Iterator[Fit | Misfit]:
    try:
        table = frame(grid)
    except ValueError as error:
        yield Misfit(MOST_CELLS, error)
        return
    for layout in layouts(table, options.get("layout")):
        if any(options.get(name, value) != value for name, value in layout.options.items()):
            continue
        body = texts(layout)
        tried = [fit(table, layout, body, s, options) for s in _styles(body, grid, options)]
        fits = [found for found in tried if isinstance(found, Fit)]
        misfits = [found for found in tried if isinstance(found, Misfit)]
        yield from _likely(fits, grid, options)
        if not fits:
            yield min(misfits, key=lambda found: found.faults)


def _styles(body: list[list[str]], grid: Grid, options: Mapping[str, str]) -> list[Style]:
    """The styles that could make a difference to these cells."""
    if options.get("decimal") == ",":
        return [DECIMAL_COMMA]
    text = "\n".join(map("\n".join, body))
    styles = [PLAIN]
    if tight := re.search(r"\d,\d", text):
        styles.append(THOUSANDS)
    points = grid.notation == "semicolon" and re.search(r"\d\.\d{3}", text)
    if (tight or points) and "decimal" not in options and not re.search("[$£]", text):
        styles.append(DECIMAL_COMMA)
    if re.search(r"\d ?[-–] ?-?\d", text):
        styles.append(DASHES)
    # Nobody writes a fraction as 5/0, 4/1 or 3/3.
    if options.get("payoffs") == "pairs" or (
        "/" in text and re.search(r"/[01]\b|\b(\d+)/\1\b", text)
    ):
        styles.append(SLASHES)
    return styles


def _likely(fits: list[Fit], grid: Grid, options: Mapping[str, str]) -> list[Fit]:
    """Where 3,5 could be a pair or one number, the two conventions that can settle it."""
    pairs = [found for found in fits if len(found.tables) == 2]
    singles = [found for found in fits if len(found.tables) == 1]
    if not (pairs and singles):
        return fits
    if "payoffs" in options:
        return pairs if options["payoffs"] == "pairs" else singles
    if pairs[0].style is PLAIN:
        firsts, seconds = ({p for row in table for p in row} for table in pairs[0].tables)
        if firsts == {0} and len(seconds) > 1:  # No game gives a player nothing but zeros.
            return singles
        typed = grid.notation not in ("tab", "semicolon", "comma")
        if typed and max(min(firsts), min(seconds)) <= min(max(firsts), max(seconds)):
            return pairs
    return fits


def _asking_for(found: Fit) -> dict[str, str]:
    payoffs = "pairs" if len(found.tables) == 2 else "zero-sum"
    return found.layout.options | {"decimal": found.style.decimal, "payoffs": payoffs}


def _chosen(fits: list[tuple[dict[str, str], Fit]], options: Mapping[str, str]) -> Fit:
    """The one fit, or a question with just the options that tell the fits apart."""
    unsure = [asking for asking, found in fits if not found.layout.sure]
    needed = [n for n in ("layout", "summaries") if any(n in asking for asking in unsure)][-1:]
    needed += ["payoffs" for _, found in fits if found.style is SLASHES][:1]
    needed = [name for name in needed if name not in options]
    if len(fits) == 1 and not needed:
        return fits[0][1]

    def told_apart(names: list[str]) -> int:
        return len({tuple(map(asking.get, names)) for asking, _ in fits})

    for name in "layout", "summaries", "split", "decimal", "payoffs":
        if told_apart([*needed, name]) > told_apart(needed):
            needed.append(name)
    choices = [
        Choice(_described(found, needed), {n: asking[n] for n in needed if n in asking})
        for asking, found in fits
    ]
    several = "The table can be read in more than one way."
    raise Ambiguous(several if len(fits) > 1 else "Is this how to read the table?", choices)


def _described(found: Fit, differences: list[str]) -> str:
    table, layout = found.tables[0], found.layout
    parts = []
    if "layout" in differences:
        parts.append(_LAYOUTS[layout.options["layout"]])
    if "summaries" in differences:
        parts.append(
            f"we leave out {layout.left_out}" if layout.left_out else "nothing is left out"
        )
    if "split" in differences or "decimal" in differences or "payoffs" in differences:
        parts.append(_meaning(found))
    return f"a {len(table)}×{len(table[0])} game, where {'; '.join(parts)}"


def _meaning(found: Fit) -> str:
    cell, values = found.example
    what = "payoffs" if len(values) == 2 else "number"
    return f"{cell!r} is the {what} {listed(plain(value, True) for value in values)}"


def _reading(found: Fit, options: Mapping[str, str], notes: tuple[str, ...]) -> Reading:
    layout, tables, kind = found.layout, found.tables, options.get("payoffs")
    shape = len(tables[0]), len(tables[0][0])
    if shape[0] * shape[1] > MOST_CELLS:
        raise ValueError(f"the table is {shape[0]}×{shape[1]}: the limit is {MOST_CELLS:,} cells")
    if kind and (kind == "pairs") != (len(tables) == 2):
        held = "two payoffs" if len(tables) == 2 else "one payoff"
        raise ValueError(f"each cell holds {held}, so the table cannot be read as {kind}")
    aside = [*notes, *found.frame.aside]
    if layout.left_out:
        aside.append(f"Set aside as summaries: {layout.left_out}.")
    corner = layout.header.cells[0] if layout.header and layout.span.start else ""
    players = _players(corner, found.frame.players)
    named = zip((layout.row_names, layout.column_names), default_actions(shape), strict=True)
    actions = [names or default for names, default in named]
    if corner and not (players and (corner == players[0] or re.search(r"[\\/]", corner))):
        aside.append(f"The corner was set aside: {corner!r}.")
    understood = []
    if len(tables) == 2:
        game = NormalForm(*tables, players=players, actions=actions)
    elif kind == "symmetric":
        actions = _symmetric(shape, layout.row_names, layout.column_names) or actions
        game = NormalForm(tables[0], transpose(tables[0]), players=players, actions=actions)
    else:
        total = options.get("total", 0)
        game = NormalForm.constant_sum(tables[0], total, players=players, actions=actions)
    if len(tables) == 1:
        total = f" that adds up to {options['total']}" if "total" in options else ""
        understood.append(
            "Each cell has one number, taken as the row player's payoff in a "
            f"{kind or 'zero-sum'} game{total}."
        )
    if found.style is not PLAIN or re.fullmatch(r"\d+,\d+", found.example[0]):
        understood.append(f"The cells were read in one style, in which {_meaning(found)}.")
    if not all(re.search(r"[^\W\d]", name) for names in actions for name in names):
        understood.append(f"In this table, {_LAYOUTS[layout.options['layout']]}.")
    if found.has_symbols and game.symbols:
        symbols = plural("symbol", len(game.symbols))
        understood.append(f"The payoffs hold the {symbols} {listed(game.symbols)}.")
    return Reading(game, tuple(aside), tuple(understood), len(tables) == 1)


def _symmetric(shape: tuple[int, int], rows: list[str], columns: list[str]) -> list[list[str]]:
    """Both players' actions, if either's are named."""
    if shape[0] != shape[1]:
        raise ValueError(f"a symmetric game is square, and this table is {shape[0]}×{shape[1]}")
    if rows != columns and set(rows) == set(columns):
        raise ValueError("a symmetric game needs its rows and its columns in the same order")
    return [rows or columns, columns or rows] if rows or columns else []


def _players(corner: str, margins: list[str]) -> list[str] | None:
    if any(margins):
        names = [margins[0], margins[1] or "Column"]
    else:
        mark = next((mark for mark in (" \\ ", "\\") if mark in corner), "/")
        names = [name.strip() for name in corner.split(mark)]
    return names if len(set(names)) == len(names) == 2 and all(names) else None
