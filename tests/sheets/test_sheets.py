import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from gamelib.sheets import CellError, Numeral, Row, Unknown, guarded, plain, read_sheet


def read_rows(content):
    return read_sheet(content).rows


ROWS = [Row(1, ["Name", "Score"]), Row(3, ["Müller, Zoë", "3"]), Row(4, ["=1+1"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'Name,Score\n\n"Müller, Zoë",3\n\'=1+1,\n',
        "Name;Score\r\n;\r\nMüller, Zoë;3\r\n=1+1;\r\n",
        " Name \tScore\t\r\r Müller,\xa0 Zoë\t3\r=1+1",
    ],
)
def test_every_way_of_saving_gives_the_same_rows(text, encoding):
    assert read_rows(text.encode(encoding)) == ROWS


def test_one_odd_sign_does_not_garble_utf8():
    assert read_rows("½,1\n0,2".encode())[0].cells == ["½", "1"]


def test_a_workbook_gives_the_same_rows():
    book, file = Workbook(), io.BytesIO()
    for row in (["Name", "Score"], [], ["Müller, Zoe\u0308", 3.0], ["=1+1"]):
        book.active.append(row)
    book.active["A4"].data_type = "s"
    book.save(file)
    assert read_rows(file.getvalue()) == ROWS


def test_names_match_whatever_their_case_accents_and_spaces():
    assert plain("  ZOË   Müller") == "zoe muller"


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "@x", "'=x", "O'Neill"])
def test_guarded_text_starts_no_formula_and_comes_back_whole(name):
    assert guarded(name)[0] not in "=+-@"
    assert read_rows(guarded(name)) == [Row(1, [name])]


def zipped(size):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("notes.txt", "a" * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
        (zipped(10), "not an xlsx"),
        (zipped(10_000), "unpacks to over"),
        (b"a" * 1001, "over the limit"),
        (b"a\n" * 11, "at most 10 rows"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, cause, monkeypatch):
    monkeypatch.setattr("gamelib.sheets.reading.MOST_BYTES", 1000)
    monkeypatch.setattr("gamelib.sheets.workbook.MOST_UNPACKED", 5000)
    monkeypatch.setattr("gamelib.sheets.reading.MOST_ROWS", 10)
    with pytest.raises(ValueError, match=cause):
        read_rows(content)


def test_rows_keep_their_lines_after_a_declared_separator_and_a_cell_of_two_lines():
    rows = read_rows('sep=;\na,b;"two\nlines"\nc')
    assert rows == [Row(2, ["a,b", "two lines"]), Row(4, ["c"])]


@pytest.mark.parametrize("rest", ["", "\n", "\nCleo\nDev\n", '\n"Cleo"\nDev'])
def test_an_open_quote_is_refused_with_its_line(rest):
    with pytest.raises(CellError, match="quote") as refusal:
        read_rows(f'Name\nAna\n"Benny Jones{rest}')
    assert refusal.value.row == 3


def test_an_encoding_other_than_utf8_is_reported():
    text = "Imię\nŁukasz Wójcik\nMałgorzata Żak\nPaweł Dąbrowski\n"
    assert read_sheet(text.encode()).notes == ()
    sheet = read_sheet(text.encode("cp1250"))
    assert sheet.rows == read_rows(text)
    assert "1250" in sheet.notes[0]


def test_an_accent_far_down_a_long_file_is_read():
    assert read_rows(b"Ana Smith-Jones\n" * 20_000 + "Zoë".encode())[-1].cells == ["Zoë"]


def test_a_workbooks_cells_are_known_for_what_they_are():
    book, file = Workbook(), io.BytesIO()
    book.active.append([0.1 + 0.2, date(2024, 4, 3), "#DIV/0!", "=A1+1", "3"])
    book.active.append([None, "both", None, "x"])
    book.active.merge_cells("B2:C2")
    book.create_sheet("Empty")
    book.create_sheet("More").append([1])
    book.save(file)
    sheet = read_sheet(file.getvalue())
    first = sheet.rows[0]
    assert first.cells == ["0.3", "2024-04-03", "#DIV/0!", "=A1+1", "3"]
    assert list(map(type, first.cells)) == [Numeral, str, Unknown, Unknown, str]
    with pytest.raises(CellError, match=r"row 1, column 4: .* never calculated"):
        first.known(3)
    assert sheet.unmerged()[1] == Row(2, ["", "both", "both", "x"])
    assert sheet.notes == ("Only the sheet 'Sheet' was read, not the sheet 'More'.",)
    assert read_sheet(file.getvalue(), "More").rows == [Row(1, ["1"])]


def test_a_sheet_can_be_as_wide_as_otrees_export():
    cells = [f"round {number}" for number in range(900)]
    book, file = Workbook(), io.BytesIO()
    book.active.append(cells)
    book.save(file)
    assert read_rows(",".join(cells)) == read_rows(file.getvalue()) == [Row(1, cells)]


def test_an_empty_file_has_no_rows():
    assert read_rows(b"") == []
