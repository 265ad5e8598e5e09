import io
import random
import re
from fractions import Fraction

import openpyxl
import pytest
import sympy

from gamelib import Game
from gamelib.matrix.formats import files, reading
from gamelib.matrix.named import penalty_kick
from gamelib.sheets import Ambiguous

pytestmark = pytest.mark.filterwarnings("ignore:.*was (set aside|read)")

PAIRS = Game([[0, 1], ["3/4", 0]], [[1, -2], ["1/4", 1]]).payoffs
SINGLES = Game.constant_sum([[0.165, -1.35], [1200.5, 2]]).payoffs
SIDES = (("Left", "Right"),) * 2
CLEAN = ',Left,Right\nLeft,"0, 1","1, -2"\nRight,"3/4, 1/4","0, 1"\n'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("-", "−"),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace('"0, 1"', "“0, 1”"),
        CLEAN.replace("\n", ",,\n"),
        "Penalty kicks\n" + CLEAN,
        "Penalty kicks, 2024\n\n" + CLEAN + "\nSource: our own notes\n",
        "Penalties; table 1,,\n,Keeper,\n" + CLEAN,
        "# a comment\n```csv\n" + CLEAN + "```\n",
        "Kicks\n" + "".join(f",{line}\n" for line in CLEAN.splitlines()),
        CLEAN[1:],
        "Kicker" + CLEAN,
        ",Left,Right\nLeft,(0, 1),(1, -2)\nRight,(3/4, 1/4),(0, 1)",
        ",Left,Right\nLeft,0,1,1,-2\nRight,3/4,1/4,0,1",
        ",Left,,Right,\nLeft,0,1,1,-2\nRight,75%,25%,0,1",
        ',Left,Right\nLeft,"0,1","1,-2"\nRight,"0.75,0.25","0,1"',
        "sep=;\n;Left;Right\nLeft;0, 1;1, -2\nRight;0,75, 0,25;0, 1",
        ';Left;Right\nLeft;"0; 1";"1; -2"\nRight;"0,75; 0,25";"0; 1"',
        ";Left;Right\nLeft;(0; 1);(1; -2)\nRight;(0,75; 0,25);(0; 1)",
        "\tLeft\tRight\nLeft\t0, 1\t1, -2\nRight\t75%, 25 %\t0, 1",
        "\tLeft\tRight\nLeft\t0,1\t1,-2\nRight\t¾,¼\t0,1",
        "| | Left | Right |\n|---|:-:|---|\n| Left | 0, 1 | 1, -2 |\n| Right | 3/4, 1/4 | 0, 1 |",
        "Left Right\nLeft 0,1 1,-2\nRight 3/4,1/4 0,1",
        "       Left         Right\nLeft   (0, 1)       (1, -2)\nRight  (3/4, 1/4)   (0, 1)",
    ],
)
def test_pairs_as_people_save_and_type_them(text):
    game = Game.parse(text)
    assert (game.payoffs, game.actions) == (PAIRS, SIDES)


@pytest.mark.parametrize(
    "text",
    [
        '"0, 1","1, -2"\n"3/4, 1/4","0, 1"',
        "(0, 1), (1, -2)\n(3/4, 1/4), (0, 1)",
        "(0,1) (1,-2)\n(3/4,1/4) (0,1)",
        "0, 1   1, -2\n.75, .25   0, 1",
        "Game 1\n[0, 1] [1, -2]\n[0.75, 0.25] [0, 1]",
        "0, 1;1, -2\n3/4, 1/4;0, 1",
    ],
)
def test_labels_are_optional(text):
    assert Game.parse(text) == Game(*PAIRS)


@pytest.mark.parametrize(
    "text",
    [
        "0.165,-1.35\n1200.5,2",
        "0.165 -1.35\n1200.5 2",
        "Shots, 2024\n16.5%,−1.35\n1.2005e3,2",
        '0.165,-1.35\n"1,200.5",$2',
        "0,165;-1,35\n1200,5;2",
        "0,165;-1,35\n1.200,5;2",
        "16,5 %\t-1,35\n1\u202f200,5\t2",
        '"0,165","-1,35"\n"1200,5",2',
        ",1,2\n1,0.165,-1.35\n2,1200.5,2",
        ",l,r\nu,0.165,-1.35\nd,1200.5,2",
        "Price,1,2\n1,0.165,-1.35\n2,1200.5,2",
        "Left,Right\n0.165,-1.35\n1200.5,2",
        "Top row  0.165  -1.35\nLow row  1200.5  2",
        "０.１６５,-1.35\n1200 1/2,2",
    ],
)
def test_single_numbers_are_a_zero_sum_game_and_the_reading_says_so(text):
    found = reading.parse(text)
    assert found.game.payoffs == SINGLES
    assert "zero-sum" in found.understood[0]


def test_labels_may_be_numbers_or_hold_commas_and_line_breaks():
    game = Game.parse('Us \\ Them,10,"Low, slow"\n"High,\nfast",1,2\n20,3,4')
    assert game.players == ("Us", "Them")
    assert game.actions == (("High, fast", "20"), ("10", "Low, slow"))
    assert Game.parse("Price,1,2\n1,(1, 2),(3, 4)\n2,(5, 6),(7, 8)").actions == (("1", "2"),) * 2


def test_symbols_in_cells():
    a, b = sympy.symbols("a b")
    assert Game.parse('"0, 1","1, 0"\n"a, 1 - a","0, 1"').payoffs == penalty_kick(a).payoffs
    assert Game.parse("0, 1      1, 0\na, 1 - a  0, 1").payoffs == penalty_kick(a).payoffs
    assert Game.parse("a,0\n0,1\n1,-a").payoffs[0] == ((a, 0), (0, 1), (1, -a))
    assert Game.parse("a,b\n2a(1 - b),1").payoffs[0] == ((a, b), (2 * a * (1 - b), 1))


def test_a_comma_that_could_be_either_is_named_and_can_be_settled():
    text = "3,3;0,5\n5,0;1,1"
    with pytest.raises(Ambiguous, match="'3,3' is the payoffs 3 and 3") as asked:
        Game.parse(text)
    assert [choice.flags() for choice in asked.value.choices] == ["--decimal .", "--decimal ,"]
    assert Game.parse(text, decimal=".").cell(0, 1) == (0, 5)
    assert Game.parse(text, decimal=",").cell(0, 1) == (0.5, -0.5)
    assert Game.parse("0,165;0,35\n0,5;0,15").value() == Fraction(601, 2140)
    assert Game.parse("16,5%;35,5%\n50,5%;15,5%").cell(0, 0)[0] == Fraction(33, 200)
    assert Game.parse("3,3 0,5\n5,0 1,1").cell(0, 1) == (0, 5)
    assert Game.parse('"1,500",2\n3,4', decimal=".").cell(0, 0) == (1500, -1500)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no payoffs"),
        (",Left,Right", "no payoffs"),
        (",L,R", "no payoffs"),
        ("1,2,3\n4,5\n6,7,8", "row 2, column 3: it is empty"),
        ("1,2\n4,5,6\n6,7,8", "row 1, column 3"),
        ("1,2,3\n4,5", "row 2, column 3"),
        ("Top,1\nMiddle,4,5\nLow,7,8", "row 1, column 3"),
        (",2\n3,4", "row 1, column 1: it is empty"),
        ("1,,2\n3,4,5", "row 1, column 2: it is empty"),
        (",A,B,C\nTop,1,2\nLow,3,4", "row 1, column 4: this name has no payoffs"),
        ('"1, 2",3\n"4, 5","6, 7"', "row 1, column 2: '3' has 1 payoff"),
        ('"1,500",2\n3,4', "'1,500' is the number 1500"),
        ("1.500;2\n3;4", "'1.500' is the number 1500"),
        ("(5),2\n3,4", "could be negative"),
        ("04-Mar,2\n3,4", "looks like a date"),
        ("1,2\n3/4/2027,4", "looks like a date"),
        ("1,NaN\n3,4", "missing value"),
        ("1,n/a\n3,4", "missing value"),
        ("1,not known\n3,4", "looks like words"),
        ("1,#DIV/0!\n3,4", "'#' is out of place"),
        ("#DIV/0!,1\n3,4", "'#' is out of place"),
        ("1,9**9**9\n3,4", "row 1, column 2: cannot read '9**9**9'"),
        ("1,__import__('os').getcwd()\n3,4", "cannot read"),
        ("(1, 2, 3),(1, 2, 3)\n(1, 2, 3),(1, 2, 3)", ".nfg"),
        (",L,R\nTop,1,2\nLow,3,4\nTotal,4,6", "leave out 'Total'"),
        (",L,R,Remarks\nTop,1,2,fine\nLow,3,4,checked", "row 2, column 4: 'fine' is not a number"),
        (",L,R\nTop,1,2\n\n,L,R\nTop,3,4", "row 4, column 1"),
        ('EFG 2 R "tree"', "game tree"),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Game.parse(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "game.csv"
    path.write_text(";Café;Büro\nNörd;1;–2\nSüd;3;4", encoding=encoding)
    game = Game.read(path)
    assert (game.actions[1], game.payoffs[0]) == (("Café", "Büro"), ((1, -2), (3, 4)))


def test_a_lone_typographic_minus_is_not_taken_for_another_encoding(tmp_path):
    path = tmp_path / "game.csv"
    path.write_text(",Two,Three\nTwo,0.165,−1.35\nThree,1200.5,2\n", encoding="utf-8")
    assert Game.read(path).payoffs == SINGLES


def test_standard_input_and_files_that_are_not_tables(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert Game.read("-").payoffs == PAIRS
    path = tmp_path / "book.xlsx"
    path.write_bytes(b"PK\x03\x04\x00\x00")
    with pytest.raises(ValueError, match=r"book\.xlsx: .* save it as"):
        Game.read(path)
    path.write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")
    with pytest.raises(ValueError, match="not text"):
        Game.read(path)
    monkeypatch.setattr(files, "MOST_BYTES", 3)
    with pytest.raises(ValueError, match="over the limit"):
        Game.read(path)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ["Shots"], [], [None, "Two", "Three"], ["Two", 0.165, -1.35], ["Three", 1200.5, 2]:
        book.active.append(row)
    book.save(tmp_path / "shots.xlsx")
    game = Game.read(tmp_path / "shots.xlsx")
    assert (game.payoffs, game.actions) == (SINGLES, (("Two", "Three"),) * 2)


HEAD = 'NFG 1 R "A \\"title\\"" { "Us" "Them" }'


def test_both_forms_of_nfg_run_the_first_player_fastest():
    payoffs = Game.parse(HEAD + " { 3 2 }\n1 -1 2 -2 3/4 0.5 4 -4 5 -5 0 0")
    outcomes = Game.parse(
        HEAD + '{ { "a" "a" "" } { "x" "y" } } "comment"\n'
        '{ { "" 5, -5 } { "win" 1, -1 } { "" 2, -2 } { "" 3/4, 0.5 } { "" 4 -4 } } 2 3 4 5 1 0'
    )
    expected = Game([[1, 4], [2, 5], [0.75, 0]], [[-1, -4], [-2, -5], [0.5, 0]])
    assert payoffs.payoffs == outcomes.payoffs == expected.payoffs
    assert outcomes.actions == (("a", "a (2)", "3"), ("x", "y"))


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("{ 2 1 }\n1 2 3", "line 2: expected a payoff, but found the end of the file"),
        ("{ 1 1 } 1 2 3", "expected the end of the file"),
        ("{ 1 1 } 1 x", "expected a payoff"),
        ('{ 1 1 } { { "" 1 2 } } 2', "an outcome, from 0 to 1"),
        ("{ 0 1 }", "a number of strategies"),
        ("{ 2 }", "the strategies of each"),
        ("{ 900000 900000 }", "the limit is 1,000,000"),
        ('{ { "a', "a name in quotes"),
    ],
)
def test_a_broken_nfg_file_is_explained(rest, cause):
    with pytest.raises(ValueError, match=cause):
        Game.parse(HEAD + rest)


LABELS = ["Left", "a", "1", "2.5", 'say "hi"', "x, y", "=SUM(A1)", "-1", "é; ü", "p|q", "(3", "# 1"]
LABELS += ["Total", "Source: x", "“q”", "ａ", "a & b", "a\\b", "4)"]


@pytest.mark.parametrize(
    ("suffix", "outcomes"), [(".csv", False), (".tsv", False), (".nfg", False), (".nfg", True)]
)
def test_what_is_written_reads_back(tmp_path, suffix, outcomes):
    rng = random.Random(0)
    for index in range(60):
        shape = rng.randint(1, 3), rng.randint(1, 3)
        numbers = rng.choice([[0, 1, 500], [0.165, -2.5, 1000], ["1/3", "-7/2", 1e-9, 1e12]])
        tables = ([rng.choices(numbers, k=shape[1]) for _ in range(shape[0])] for _ in "ab")
        game = Game(*tables, players=["Us", "Them"], actions=[rng.sample(LABELS, n) for n in shape])
        path = tmp_path / f"{index}{suffix}"
        game.write(path, outcomes=outcomes)
        assert Game.read(path) == game, path.read_text(encoding="utf-8")


def test_three_players_and_symbols_each_have_a_format(tmp_path):
    three = Game(*([[[k, 1], [2, 3]], [[4, 5], [6, -k]]] for k in range(3)))
    weak = penalty_kick("l1^2/2 + O + 10k")
    for game, right, wrong in ((three, "a.nfg", "b.csv"), (weak, "c.csv", "d.nfg")):
        game.write(tmp_path / right)
        assert Game.read(tmp_path / right) == game
        with pytest.raises(ValueError, match=right[1:]):
            game.write(tmp_path / wrong)
        assert not (tmp_path / wrong).exists()
    with pytest.raises(ValueError, match="cannot hold"):
        Game.constant_sum([[sympy.pi]]).write(tmp_path / "pi.csv")


def test_writing_loses_nothing_and_starts_no_formula(tmp_path):
    path = tmp_path / "game.csv"
    game = Game.constant_sum([[1]], actions=[["=1+1"], ["@x"]])
    game.write(path)
    game.write(path)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        penalty_kick().write(path)
    assert path.read_text() == """"Row \\ Column","'@x"\n"'=1+1","1, -1"\n"""
    penalty_kick().write(path, overwrite=True)
    assert Game.read(path) == penalty_kick()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/((a+1)^2-a^2-2a-1);1\n0;2", "divides by zero"),
        ("(a(a+1)-a^2-a)^-1;1\n0;2", "divides by zero"),
        ("(1,2) (3,4\\)\n(0,1) (2,#", "row "),
    ],
)
def test_a_table_that_only_looks_whole_is_explained(text, cause):
    with pytest.raises(ValueError, match=cause):
        Game.parse(text)


def test_a_table_on_another_sheet_is_pointed_to_and_can_be_chosen(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    book.create_sheet("Game").append([1, 2])
    book.save(path := tmp_path / "game.xlsx")
    with pytest.raises(ValueError, match=r"no payoffs.* not the sheet 'Game'"):
        Game.read(path)
    assert Game.read(path, sheet="Game").shape == (1, 2)
