"""The cells of an xlsx workbook."""

import io
from typing import Any

from gamelib.prose import listed, plural
from gamelib.sheets.errors import SheetError
from gamelib.sheets.names import visible
from gamelib.sheets.rows import Numeral, Row, Sheet, Span, Unknown, filled, tidy

MOST_UNPACKED = 100_000_000  # bytes
MOST_CELLS = 10_000_000  # with the blank ones before the last of each row


def is_workbook(content: bytes | str) -> bool:
    """Whether a file starts as a zip archive does, which is what an xlsx file is."""
    return isinstance(content, bytes) and content.startswith(b"PK\x03\x04")


def read_workbook(content: bytes, name: str | None = None) -> Sheet:
    """The sheet of that name, or else the one that was left open."""
    from zipfile import ZipFile

    from openpyxl import load_workbook

    try:
        archive = ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise SheetError(f"the workbook unpacks to over {MOST_UNPACKED // 10**6} MB")
        book = load_workbook(io.BytesIO(content), read_only=True)
        if name is not None and name not in book.sheetnames:
            raise SheetError(f"there is no sheet {name!r}, only {listed(book.sheetnames)}")
        sheet: Any = book.active if name is None else book[name]
        # A program that cannot calculate stores zeros, and asks the next one to work them out.
        stale = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        rows, merged = _parse(sheet, stale)
        others = [repr(s.title) for s in book.worksheets if s is not sheet and _has_cells(s)]
    except SheetError:
        raise
    except Exception as error:  # A damaged workbook can fail in any of several parsers.
        raise ValueError("the file is not an xlsx workbook: save it as xlsx or CSV") from error
    note = f"Only the sheet {sheet.title!r} was read, not the {plural('sheet', len(others))} "
    return Sheet(filled(rows), (f"{note}{listed(others)}.",) if others else (), merged)


def _has_cells(sheet: Any) -> bool:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    return any(value is not None for row in sheet.values for value in row)


def _parse(sheet: Any, stale: bool) -> tuple[list[Row], list[Span]]:
    """Rows and merged cells. Of openpyxl's streaming readers, only its parser gives the latter."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    values, formulas = (
        WorkSheetParser(
            sheet._get_source(),
            sheet._shared_strings,
            data_only=data_only,
            epoch=book.epoch,
            date_formats=book._date_formats,
        )
        for data_only in (True, False)
    )
    rows, size = [], 0
    for (number, stored), (_, typed) in zip(values.parse(), formulas.parse(), strict=True):
        texts = {
            cell["column"]: text
            for cell, source in zip(stored, typed, strict=True)
            if (text := _text(cell, source, stale))
        }
        width = max(texts, default=0)
        if (size := size + width) > MOST_CELLS:
            raise SheetError(f"the sheet is over the limit of {MOST_CELLS:,} cells")
        rows.append(Row(number, [texts.get(column, "") for column in range(1, width + 1)]))
    areas = values.merged_cells.mergeCell if values.merged_cells else ()
    spans = [Span(range(a.min_row, a.max_row + 1), range(a.min_col - 1, a.max_col)) for a in areas]
    return rows, spans


def _text(cell: dict[str, Any], source: dict[str, Any], stale: bool) -> str:
    value = cell["value"]
    missing = value is None and cell["data_type"] not in ("s", "str")  # A formula may give "".
    if source["data_type"] == "f" and (missing or (stale and value == 0)):
        return Unknown(getattr(source["value"], "text", source["value"]))
    if value is None:
        return ""
    if cell["data_type"] == "e":
        return Unknown(value)
    if type(value) in (int, float):
        return Numeral(f"{value:.15g}")
    return tidy(visible(str(value))).removesuffix(" 00:00:00")  # A date needs no time.
