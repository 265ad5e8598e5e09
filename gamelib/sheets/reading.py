"""Whatever a person hands in, pasted or saved, as a sheet."""

from gamelib.sheets.rows import MOST_COLUMNS, Sheet
from gamelib.sheets.text import decode, split
from gamelib.sheets.workbook import is_workbook, read_workbook

MOST_BYTES, MOST_ROWS = 20_000_000, 50_000


def read_sheet(content: bytes | str, name: str | None = None) -> Sheet:
    """Text, CSV, TSV or xlsx. Of a workbook, the sheet with that `name` or the one left open."""
    if len(content) > MOST_BYTES:
        raise ValueError(f"the sheet is over the limit of {MOST_BYTES // 10**6} MB")
    if isinstance(content, bytes) and is_workbook(content):
        sheet = read_workbook(content, name)
    else:
        text, notes = decode(content)
        sheet = Sheet(split(text), notes)
    if any(row.number > MOST_ROWS or len(row.cells) > MOST_COLUMNS for row in sheet.rows):
        raise ValueError(f"a sheet has at most {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns")
    return sheet
