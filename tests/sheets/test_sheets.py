import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from gamelib import sheets
from gamelib.sheets import Row, guarded, plain, read_rows, write_new

ROWS = [Row(1, ["Name", "Score"]), Row(3, ["Müller, Zoë", "3"]), Row(4, ["=1+1"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'Name,Score\n\n"Müller, Zoë",3\n\'=1+1,\n',
        "sep=;\r\nName;Score\r\n;\r\nMüller, Zoë;3\r\n=1+1;\r\n",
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
    monkeypatch.setattr(sheets, "MOST_BYTES", 1000)
    monkeypatch.setattr(sheets, "MOST_ROWS", 10)
    with pytest.raises(ValueError, match=cause):
        read_rows(content)


def test_new_files_are_written_all_or_none(tmp_path):
    old, new = tmp_path / "old", tmp_path / "folder" / "new"
    write_new({old: b"mine"})
    for clash, cause in (old, "already exists"), (old / "inside", "is a file"):
        with pytest.raises(ValueError, match=cause):
            write_new({new: b"", clash: b"theirs"})
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]
