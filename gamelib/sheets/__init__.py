"""Sheets that people fill in: reading them, pasted or as CSV, TSV or xlsx, and writing new ones."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import combining, normalize
from zipfile import ZipFile

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 20_000_000, 50_000, 500
SEPARATORS = "\t;|,"  # In a tie the comma loses, since names and decimals hold commas too.

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_FORMULA = "'*[-=+@#([]"


class Row(NamedTuple):
    """A row's `number`, as a spreadsheet shows it, and its cells up to the last that is filled."""

    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(content: bytes | str) -> list[Row]:
    """The rows that are not blank. Of a workbook, those of the sheet that was left open."""
    if len(content) > MOST_BYTES:
        raise ValueError(f"the sheet is over the limit of {MOST_BYTES // 10**6} MB")
    if isinstance(content, str):
        return list(_tidied(_split(content)))
    return _workbook(content) if is_workbook(content) else read_rows(decode(content))


def is_workbook(content: bytes) -> bool:
    """Whether a file starts as a zip archive does, which is what an xlsx file is."""
    return content.startswith(b"PK\x03\x04")


def decode(content: bytes) -> str:
    """The text of a file, in any encoding that a spreadsheet saves."""
    from chardet import detect

    encoding = detect(content)["encoding"]
    if encoding is None:
        raise ValueError("the file is not text or xlsx: from a spreadsheet, save it as CSV")
    return content.decode(encoding)


def plain(text: str) -> str:
    """What is left of a name or a heading without its case, its accents and its spare spaces."""
    letters = "".join(sign for sign in normalize("NFKD", text) if not combining(sign))
    return " ".join(letters.casefold().split())


def guarded(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    text = " ".join(text.split())
    return f"'{text}" if re.match(_FORMULA, text) else text


def unguarded(text: str) -> str:
    return re.sub(f"^'(?={_FORMULA})", "", text)


def check_new(paths: Iterable[Path]) -> None:
    """Refuse to replace a file, which may hold a term's work."""
    for path in paths:
        if path.parent.is_file():
            raise ValueError(f"{path.parent} is a file: give a folder")
        if path.exists() or path.is_symlink():
            raise ValueError(f"{path} already exists, so nothing was written: give another name")


def write_new(files: Mapping[Path, bytes]) -> None:
    """All of the files, or none if any is there already."""
    check_new(files)
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)


def write_once(path: Path, content: bytes, overwrite: bool) -> None:
    """Writing the same thing again is harmless, so only a file that differs is protected."""
    if not overwrite and path.exists() and path.read_bytes() != content:
        raise FileExistsError(
            f"{path} already holds something else: give another name, or replace it "
            "(--overwrite, or overwrite=True in Python)"
        )
    path.write_bytes(content)


def _split(text: str) -> list[list[str]]:
    text = re.sub(r"\A\s*sep=.[,;\t]*\r?\n", "", text.translate(INVISIBLE))

    def cut(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    try:
        best = max(SEPARATORS, key=lambda mark: sum(len(row) > 1 for row in islice(cut(mark), 200)))
        return list(cut(best))
    except csv.Error as error:
        raise ValueError(f"the sheet cannot be read, perhaps for an open quote: {error}") from None


def _workbook(content: bytes) -> list[Row]:
    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist())
        if unpacked <= 5 * MOST_BYTES:
            sheet: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=True).active
            sheet.reset_dimensions()  # Some programs state them wrongly.
            values = list(sheet.iter_rows(values_only=True))
    except Exception as error:  # A damaged workbook can fail in any of several parsers.
        raise ValueError("the file is not an xlsx workbook: save it as xlsx or CSV") from error
    if unpacked > 5 * MOST_BYTES:
        raise ValueError(f"the workbook unpacks to over {5 * MOST_BYTES // 10**6} MB")
    return list(_tidied(values))


def _tidied(rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, values in enumerate(rows, 1):
        cells = list(map(_text, values))
        while cells and not cells[-1]:
            cells.pop()
        if cells and (number > MOST_ROWS or len(cells) > MOST_COLUMNS):
            raise ValueError(f"a sheet has at most {MOST_ROWS:,} rows and {MOST_COLUMNS} columns")
        if cells:
            yield Row(number, cells)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else normalize("NFC", str(value)).translate(INVISIBLE)
    return unguarded(" ".join(text.split()))
