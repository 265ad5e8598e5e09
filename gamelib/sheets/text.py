"""Bytes to text, and text to rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gamelib.sheets.errors import CellError
from gamelib.sheets.names import visible
from gamelib.sheets.rows import Row, filled, tidy

SEPARATORS = "\t;|,"  # In a tie the comma loses, since names and decimals hold commas too.
_DECLARED = re.compile(r'\A(\s*)"?sep=(.)"?[,;\t]*(?=[\r\n])')  # a spreadsheet's own first line
# A short file fits many encodings, so those in which no spreadsheet of today saves are ruled out.
_UNUSED = [
    *(f"{family}8859-{part}" for family in ("iso", "iso-") for part in range(1, 17)),
    *(f"{family}{page}" for family in ("cp", "ibm") for page in range(400, 874)),
    *(f"mac{script}" for script in ("roman", "latin2", "greek", "cyrillic", "turkish", "iceland")),
    "hp-roman8",
]


class Text(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()


def decode(content: bytes | str) -> Text:
    """A file's text, with a note of its encoding if that is not UTF-8. Text passes through."""
    if isinstance(content, str):
        return Text(content)
    if not content:
        return Text("")
    from bs4 import UnicodeDammit  # It tries UTF-8 before chardet, whose old versions misread that.

    found = UnicodeDammit(content, user_encodings=["utf-8"], exclude_encodings=_UNUSED)
    text, encoding = found.unicode_markup, found.original_encoding or ""
    if text is None or "\0" in text or found.contains_replacement_characters:
        raise ValueError("the file is not text or xlsx: from a spreadsheet, save it as CSV")
    if encoding.startswith("utf"):
        return Text(text)
    note = f"The file was read as {encoding}. If a name looks wrong, save it as UTF-8 or xlsx."
    return Text(text, (note,))


def split(text: str, separator: str | None = None) -> list[Row]:
    """The rows that are not blank. Unless given, the separator is the one that parts most lines."""
    text = visible(text)
    if declared := _DECLARED.match(text):
        text, separator = declared[1] + text[declared.end() :], separator or declared[2]
    lines = io.StringIO(text, newline="").readlines()
    separator = separator or max(SEPARATORS, key=lambda mark: _parted(lines, mark))
    return filled(_records(lines, separator))


def _parted(lines: list[str], separator: str) -> int:
    written = islice(filter(str.strip, lines), 200)
    return sum(separator in re.sub('"[^"]*"', "", line) for line in written)


def _records(lines: list[str], separator: str) -> Iterator[Row]:
    # With one more line, a quote left open on the last line runs over a line's end too.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # Either a cell holds a line break, or a quote is open.
                record = lines[done : reader.line_num]
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            yield Row(done + 1, list(map(tidy, cells)))
            done = reader.line_num
    except csv.Error:
        fault = 'a quote (") opens on this line and is not closed: close it, or delete it'
        raise CellError(done + 1, None, fault if '"' in lines[done] else "it is too long") from None
