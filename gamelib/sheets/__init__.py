"""The one path from a person's file to rows of cells, and files that are written whole."""

from gamelib.sheets.errors import Ambiguous, CellError, Choice, place, reading_from
from gamelib.sheets.names import guarded, plain, unguarded, visible
from gamelib.sheets.reading import MOST_BYTES, read_sheet
from gamelib.sheets.rows import Date, Numeral, Row, Sheet, Span, Unknown
from gamelib.sheets.text import Text, decode, split
from gamelib.sheets.workbook import is_workbook
from gamelib.sheets.writing import check_new, write_new, write_once

__all__ = [
    "MOST_BYTES",
    "Ambiguous",
    "CellError",
    "Choice",
    "Date",
    "Numeral",
    "Row",
    "Sheet",
    "Span",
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
    "unguarded",
    "visible",
    "write_new",
    "write_once",
]
