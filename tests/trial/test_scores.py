import csv
import io
from random import Random

import pytest
from openpyxl import load_workbook

from gamelib.trial import sheet
from gamelib.trial.analysis import analyse
from gamelib.trial.design import numbered
from gamelib.trial.scores import read_scores

NAMES = ["=1+1", "José Núñez", "Byron, Ada", *numbered(26)]


@pytest.fixture(scope="module", params=["cambio", "fish"])
def trial(request, played):
    return played(request.param, len(NAMES), 4, edge=2, names=NAMES)


def saved(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def result(content):
    return analyse(read_scores(content), most=500).to_json()


def retyped(rows, change):
    return [[change(str(cell)) for cell in row] for row in rows]


MESSES = {
    "capitals": lambda rows: saved(retyped(rows, str.upper)),
    "spaces": lambda rows: saved(retyped(rows, lambda cell: f" {cell}\xa0 ")),
    "no accents": lambda rows: saved(retyped(rows, lambda cell: cell.replace("é Núñ", "e Nun"))),
    "semicolons": lambda rows: saved(rows, ";", "cp1252"),
    "unicode text": lambda rows: saved(rows, "\t", "utf-16"),
    "blank rows": lambda rows: saved([["Class 9B"], *(r for row in rows for r in ([""] * 5, row))]),
    "initials": lambda rows: saved(retyped(rows, lambda c: {"won": "W", "lost": "0"}.get(c, c))),
    "decimals": lambda rows: saved(retyped(rows, lambda c: c + ",0" * c.isdigit()), ";"),
    "sorted": lambda rows: saved([rows[0], *Random(1).sample(rows[1:], len(rows) - 1)]),
    "columns moved": lambda rows: saved([["Notes", *row[::-1]] for row in rows]),
}


@pytest.mark.parametrize("mess", MESSES)
def test_a_messy_sheet_gives_the_clean_sheets_result(trial, mess):
    rows = sheet.rows(trial.design, trial.winnings)
    assert result(MESSES[mess](rows)) == result(sheet.as_csv(rows))


def test_a_filled_in_workbook_holds_the_games_that_were_played(trial):
    book = load_workbook(io.BytesIO(sheet.as_xlsx(trial.design)))
    for cells, row in zip(book.active.rows, sheet.rows(trial.design, trial.winnings), strict=True):
        for cell, value in zip(cells[3:], row[3:], strict=True):
            cell.value = value
    book.save(content := io.BytesIO())

    def games(scores):
        return {
            (sitting.round, sitting.table, frozenset(entrant.names), entrant.taught, prizes)
            for sitting, took in scores.winnings.items()
            for place, prizes in zip(sitting.entrants, took, strict=True)
            for entrant in [scores.design.entrants[place]]
        }

    assert games(read_scores(content.getvalue())) == games(trial)


CAMBIO = """Student,Group,Table,Round 1,Round 2
Ann,taught,1,won,lost
Bo,untaught,1,lost,won
Cy,taught,1,lost,won
Di,untaught,1,lost,lost
"""
FISH = """Student,Group,Team,Round 1 table,Round 1 sets
Ann,taught,1,1,6
Bo,taught,1,1,
Cy,untaught,2,1,3
Di,untaught,2,1,3
"""


def test_a_win_may_be_shared():
    assert result(CAMBIO)["taught_share"] == 0.75


def test_an_absentee_may_be_marked_left_blank_or_deleted():
    results = [
        result(CAMBIO.replace("Di,untaught,1,lost,lost\n", row))
        for row in ("Di,untaught,1,Absent,abs", "Di,untaught,1,,", "")
    ]
    assert [r.pop("notes") for r in results] == [["Left out, having played no game: Di."]] * 2 + [
        []
    ]
    assert results[0] == results[1] == results[2]
    assert results[0]["students"] == 3


def test_missed_and_unfinished_games_are_noted():
    scores = read_scores(
        CAMBIO.replace("Round 2", "Round 2,Round 3").replace("lost,lost", "a,lost")
    )
    assert [len(took) for took in scores.winnings.values()] == [3, 4]
    assert scores.notes == ["Left out, as not played: round 3 at table 1."]
    assert "cut short at 7 of 9 sets (rows 2 and 4)" in read_scores(FISH.replace("6", "4")).notes[0]


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (
            CAMBIO,
            "Bo,untaught",
            "Bo,tuaght",
            "row 3: the group is taught or untaught, not 'tuaght'",
        ),
        (CAMBIO, "1,won,lost", "1,14,lost", "row 2, round 1: '14' is not won, lost or absent"),
        (CAMBIO, "1,won,lost", "1,lost,lost", "rows 2, 3, 4 and 5, round 1: nobody won"),
        (CAMBIO, "lost,lost", ",lost", "row 5, round 1: blank, but others"),
        (CAMBIO, "Cy,taught,1", "Cy,taught,one", "row 4: the table must be a number"),
        (CAMBIO, "Cy", "ANN", "rows 2 and 4 are both"),
        (CAMBIO, "Round 2", "Round 1", "row 1 has the heading 'Round 1' twice"),
        (CAMBIO, "Table", "Desk", "row 1 lacks the heading Table"),
        (CAMBIO, "Group", "Set", "no row has the headings"),
        (CAMBIO, "untaught", "taught", "no game had both taught and untaught"),
        (FISH, "1,1,6", "1,1,7", "rows 2 and 4, round 1: the teams took 10 sets"),
        (FISH, "1,1,\n", "1,1,5\n", "rows 2 and 3 are one team, but have different scores"),
        (FISH, "Bo,taught", "Bo,untaught", "rows 2 and 3 are one team, but have different groups"),
        (FISH, "2,1,3", "2,,3", "row 4, round 1: there is a score but no table"),
        (FISH, "Di,untaught,2,1,3", "Di,untaught,3,1,0", "3 teams are at one table"),
    ],
)
def test_an_unclear_sheet_gives_the_row_and_the_cause(text, old, new, message):
    with pytest.raises(ValueError, match=message):
        result(text.replace(old, new))
