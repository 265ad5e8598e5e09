import io
from fractions import Fraction

import pytest
from openpyxl import Workbook

from gamelib.logs.files import load
from gamelib.logs.sheet import read_sheet

TWO_PAIRS = ["HTHH", "TTHT", "TTTH", "HTHH"]  # Matcher, mismatcher, matcher, mismatcher.
LONG = [
    [pair + 1, number + 1, TWO_PAIRS[2 * pair][number], TWO_PAIRS[2 * pair + 1][number]]
    for pair in range(2)
    for number in range(4)
]
HEADER = ["Pair", "Round", "Matcher", "Mismatcher"]
NAMES = ["Ana", "Ben", "Cleo", "Dev"]
WORDS = {"H": " heads ", "T": "Tails."}


def typed(rows, mark=","):
    return "\n".join(mark.join(map(str, row)) for row in rows)


def coins(sheet):
    return ["".join("HT"[played.own] for played in play.rounds) for play in sheet.plays]


LAYOUTS = {
    "a row a round": typed([HEADER, *LONG]),
    "words and semicolons": typed(
        [HEADER, *([p, n, WORDS[a], WORDS[b]] for p, n, a, b in LONG)], ";"
    ),
    "columns in any order": typed(row[::-1] for row in [HEADER, *LONG]),
    "sorted by a choice": typed([HEADER, *sorted(LONG, key=lambda row: (row[2], row[0]))]),
    "merged labels": typed([HEADER, *([p if n == 1 else "", n, a, b] for p, n, a, b in LONG)]),
    "title, gaps, repeats and totals": typed(
        [
            ["Matching pennies", "9B"],
            [],
            HEADER,
            *LONG[:4],
            [],
            HEADER,
            *LONG[4:],
            ["Total", 8, 4, 3],
        ]
    ),
    "an absent pair": typed([HEADER, *LONG, [3, 1, "absent", "-"], [3, 2]]),
    "spaces": typed([HEADER, *LONG], "  "),
    "names": typed(
        [
            ["Name 1", "Coin 1", "Name 2", "Coin 2"],
            *([("Zoë", "ZOE ")[n % 2], a, NAMES[p], b] for p, n, a, b in LONG),
        ]
    ),
    "a column a player": typed(
        [["Round", *NAMES], *zip(range(1, 5), *TWO_PAIRS, strict=True)], "\t"
    ),
    "a row a player": typed(
        [["Name", 1, 2, 3, 4], *([name, *row] for name, row in zip(NAMES, TWO_PAIRS, strict=True))]
    ),
    "strings": typed(zip(NAMES, TWO_PAIRS, strict=True), ": "),
    "strings in cells": typed([["Name", "Coins"], *zip(NAMES, TWO_PAIRS, strict=True)]).lower(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_rounds(layout):
    sheet = read_sheet(LAYOUTS[layout])
    assert coins(sheet) == TWO_PAIRS
    assert [play.role for play in sheet.plays] == ["Matcher", "Mismatcher"] * 2
    assert [played.won for played in sheet.plays[1].rounds] == [True, False, False, True]


def test_a_workbook_is_known_by_its_content():
    book, file = Workbook(), io.BytesIO()
    for row in [HEADER, *LONG]:
        book.active.append(row)
    book.save(file)
    assert coins(load("class.csv", file.getvalue())) == TWO_PAIRS


def test_what_was_assumed_or_left_out_is_said():
    assert read_sheet(LAYOUTS["a row a round"]).notes == []
    assert "taken as the matcher's" in read_sheet("H T\nT T").notes[0]
    assert read_sheet(LAYOUTS["an absent pair"]).notes[0].startswith("Pair 3")
    assert read_sheet("Matcher,Mismatcher,Mood\nH,T,glum").notes == ["Not used: Mood."]


def test_penalties_have_names_roles_and_results():
    text = "Goal keeper,Kicker,Dive,Kick,Result\nJo,=Al,L,right,wide\nJo,=Al,Left,R,GOAL!\n,,r,l,1"
    kicker, keeper = read_sheet(text).plays
    assert (kicker.name, kicker.ideal, keeper.name) == ("=Al", Fraction(3, 7), "Jo")
    assert kicker.rounds == [(1, 0, False), (1, 0, True), (0, 1, True)]
    assert keeper.rounds == [(0, 1, True), (0, 1, False), (1, 0, False)]


def test_a_result_is_not_guessed():
    text = "Kick,Dive\nR,L\nL,L"
    assert read_sheet(text).plays[0].payoff_p is None
    assert read_sheet(text, Fraction(1)).plays[0].wins == [(0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rounds"),
        ("Coin\nH\nT", "both players"),
        ("Ana,Ben\nH,T\nH,Y\nT,T", "row 3 has 'Y' for Ben: write Heads or Tails"),
        ("Ana,Ben\nH,T\n\n,T", "row 4 has nothing for Ana"),
        ("Matcher,Mismatcher\nX,Y\nH,T", "row 2 has 'X'"),
        ("Ana: HTHTT\nBen: HTHT", "row 2 has nothing for Ben"),
        ("Ana: HTHTY\nBen: HTHTH", "row 1 has 'Y' for Ana"),
        ("Ana,Ben,Cy\nH,T,H", "3 columns"),
        ("Round,Ana,Ben\n1,H,T\n1,T,T", "rows 2 and 3 are both round 1"),
        ("Round,Ana,Ben\n1,H,T\n,T,T", "row 3 has no round number"),
        ("Pair,Ana,Ben\n,H,T\n1,T,T", "row 2 has nothing under Pair"),
        ("Kick,Dive\nL,R\nMiddle,L", "row 3 has 'Middle'"),
        ("Kick,Dive,Result\nL,R,maybe", "row 2 has the result 'maybe'"),
        ("Kick,Dive,Result\nL,L,goal", "row 2 .* cannot follow"),
        (typed([HEADER, *([pair, 1, "H", "T"] for pair in range(101))]), "limit is 100"),
        ("H,T\n" * 20_001, "at most 20,000 rounds"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_is_named_with_its_row(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_sheet(text)


def test_a_name_spelt_like_choices_is_still_a_name():
    sheet = read_sheet("Ana,Ruth H\nH,T\nT,T\nH,H")
    assert [(play.name, len(play.rounds)) for play in sheet.plays] == [("Ana", 3), ("Ruth H", 3)]
