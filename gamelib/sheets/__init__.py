"""The one path from a person's file to rows of cells, and files that are written whole."""

from gamelib.sheets.errors import Ambiguous, CellError, Choice, place, reading_from
from gamelib.sheets.names import guarded, plain, visible
from gamelib.sheets.reading import MOST_BYTES, read_sheet
from gamelib.sheets.rows import Numeral, Row, Sheet, Unknown
from gamelib.sheets.text import Text, decode, split
from gamelib.sheets.workbook import is_workbook
from gamelib.sheets.writing import check_new, write_new, write_once

__all__ = [
    "MOST_BYTES",
    "Ambiguous",
    "CellError",
    "Choice",
    "Numeral",
    "Row",
    "Sheet",
    "Text",
    "Unknown",
    "check_new",
    "decode",
    "guarded",
    "is_workbook",
    "place",
    "plain",
    "read_sheet",
    "reading_from",
    "split",
    "visible",
    "write_new",
    "write_once",
]
