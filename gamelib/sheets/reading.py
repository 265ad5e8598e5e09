"""Whatever a person hands in, pasted or saved, as a sheet."""

from gamelib.sheets.rows import Sheet
from gamelib.sheets.text import decode, split
from gamelib.sheets.workbook import is_workbook, read_workbook

MOST_BYTES = 20_000_000


def read_sheet(content: bytes | str, name: str | None = None) -> Sheet:
    """Text, CSV, TSV or xlsx. Of a workbook, the sheet with that `name` or the one left open."""
    if len(content) > MOST_BYTES:
        raise ValueError(f"the sheet is over the limit of {MOST_BYTES // 10**6} MB")
    if isinstance(content, bytes) and is_workbook(content):
        return read_workbook(content, name)
    text, notes = decode(content)
    return Sheet(split(text), notes)
