"""Games on disk."""

import sys
from contextlib import nullcontext
from pathlib import Path

from gamelib import sheets
from gamelib.matrix.formats import nfg, sheet
from gamelib.matrix.normal_form import NormalForm

MOST_BYTES = 50_000_000


def read(path: str | Path, decimal: str | None = None) -> sheet.Reading:
    """The game in a file, or on standard input if the path is "-"."""
    piped = str(path) == "-"
    with nullcontext(sys.stdin.buffer) if piped else Path(path).open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    try:
        return sheet.parse(text_of(content), decimal)
    except ValueError as error:
        raise ValueError(f"{'standard input' if piped else path}: {error}") from None


def text_of(content: bytes) -> str:
    """What a file says. A workbook's open sheet comes out as a table with tabs."""
    if len(content) > MOST_BYTES:
        raise ValueError(f"it is over the limit of {MOST_BYTES // 10**6} MB")
    if sheets.is_workbook(content):
        return "\n".join("\t".join(row.cells) for row in sheets.read_sheet(content).rows)
    return sheets.decode(content).text


def write(game: NormalForm, path: Path, outcomes: bool, overwrite: bool) -> None:
    match path.suffix.lower():
        case ".nfg":
            text = nfg.format_game(game, outcomes)
        case ".csv":
            text = sheet.format_game(game, ",")
        case ".tsv":
            text = sheet.format_game(game, "\t")
        case _:
            raise ValueError(f"cannot tell the format of {path}: end it in .csv, .tsv or .nfg")
    sheets.write_once(path, text.encode(), overwrite)
