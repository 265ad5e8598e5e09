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


class Text(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()


def decode(content: bytes | str) -> Text:
    """A file's text, with a note of its encoding if that is not UTF-8. Text passes through."""
    if isinstance(content, str):
        return Text(content)
    from chardet import EncodingEra, detect

    found = detect(content, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(content) + 1)
    if (encoding := found["encoding"]) is None:
        raise ValueError("the file is not text or xlsx: from a spreadsheet, save it as CSV")
    if encoding.lower() in ("ascii", "utf-8", "utf-8-sig"):
        return Text(content.decode(encoding))
    note = f"The file was read as {encoding}. If a name looks wrong, save it as UTF-8 or xlsx."
    return Text(content.decode(encoding), (note,))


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
