"""Any small table, typed, pasted or uploaded: its equilibria, the steps and a figure."""

import re
from math import prod

from gamelib.matrix import Game
from gamelib.matrix.formats import files, sheet
from gamelib.matrix.report import Report, report
from gamelib.matrix.typeset import as_text
from gamelib.plots.overview import overview, triangles
from gamelib.widgets.kit import Experiment, Panel, column, fold, row, set_visible, side_by_side

LARGEST, LARGEST_WITH_SYMBOLS = 6, 4  # actions a player
LONGEST = 20_000  # characters
OWN = "Your own game"
EXAMPLES = {
    "The two vans": r"""
Coffee\Cake  Beach  Market  Park
Beach        3, 2   3, 1    4, 4
Market       1, 1   5, 3    3, 2
Park         1, 3   1, 2    6, 1""",
    "A penalty kick": r"""
Kicker\Keeper  Left      Right
Left           0, 1      1, 0
Right          3/4, 1/4  0, 1""",
    "A penalty kick with a symbol": r"""
Kicker\Keeper  Left      Right
Left           0, 1      1, 0
Right          a, 1 - a  0, 1""",
    "The smuggler (zero-sum)": r"""
,Path,Track,Lane,Road
Path,0,2,2,2
Track,3,0,3,3
Lane,4,4,0,4
Road,6,6,6,0""",
    "A game with a tie": """
(3, 3)  (3, 3)
(2, 2)  (5, 6)
(0, 3)  (6, 1)""",
    "Six by six": """
7,2 1,8 4,4 9,1 0,6 3,5
2,9 8,3 5,0 1,7 6,4 4,2
5,1 3,6 9,8 2,3 4,9 0,7
0,5 6,2 3,7 7,9 8,0 5,3
9,4 4,7 0,2 5,5 2,8 8,6
3,6 5,1 7,5 4,0 9,2 1,9""",
}
DECIMAL_MARKS = {"Not given": None, "A point: 3,5 is two payoffs": ".", "A comma: 3,5 is 3½": ","}


class Solver(Experiment):
    """The table is read when it is finished, since a half-typed label would pass for a symbol."""

    def __init__(self) -> None:
        super().__init__("Solve any game")
        names = [*EXAMPLES, OWN]
        self.example = self.menu("Start from", {name: name for name in names}, names[0], self.load)
        typed = EXAMPLES[names[0]].strip()
        self.box = self.text("The table", typed, self.edit, lines=7, as_typed=False)
        self.where = self.text("Limits on the symbols, such as 0 < a <= 1", as_typed=False)
        self.decimal = self.menu("The decimal mark", DECIMAL_MARKS, None)
        self.picker = self.upload("Open a file", self.open, ".csv,.tsv,.txt,.xlsx,.nfg")
        buttons = row(self.button("Solve", classes="gl-primary"), self.picker)
        self.table, self.answer, self.steps = (Panel(classes="solver-result") for _ in range(3))
        self.figures = Panel(), Panel()
        self.results = column(
            self.table, self.answer, side_by_side(*self.figures), fold("The steps", self.steps)
        )
        controls = column(self.example, self.box, self.where, self.decimal, classes="solver")
        self.arrange(controls, buttons, below=[self.results])

    def load(self) -> None:
        if self.example.value != OWN:
            self.box.value, self.decimal.value = EXAMPLES[self.example.value].strip(), None
            self.where.value = "0 <= a <= 1" if "1 - a" in self.box.value else ""

    def edit(self) -> None:
        self.example.value = OWN

    def open(self, name: str, content: bytes) -> None:
        try:
            text = _short(files.text_of(content))
        except ValueError as slip:
            raise ValueError(f"{name}: {slip}") from None
        self.box.value, self.where.value, self.decimal.value = text, "", None
        self.edit()

    def refresh(self) -> None:
        set_visible(self.results, False)  # An old answer must not pass for this table's.
        reading = self.read()
        game = Game.of(reading.game)
        set_visible(self.where, bool(game.symbols))
        _check_size(game)
        limits = re.split(r"[,;]|\band\b", self.where.value) if game.symbols else []
        conditions = [limit for limit in limits if limit.strip()]
        found = report(game, conditions)
        notes = (f'<p class="gl-muted">{as_text(note)}</p>' for note in reading.notes)
        self.table.show(game.table(), *notes)
        self.answer.show(found.details().html())
        self.steps.show(game.derivation(*conditions).html())
        self.draw(game, found)
        set_visible(self.results, True)
        self.say(found.summary)

    def read(self) -> sheet.Reading:
        set_visible(self.decimal, self.decimal.value is not None)
        try:
            return sheet.parse(_short(self.box.value), self.decimal.value)
        except ValueError as slip:
            advice, option, _ = str(slip).partition(" (--decimal")
            if option:
                set_visible(self.decimal, True)
            raise ValueError(f"{advice}.") from None

    def draw(self, game: Game, found: Report) -> None:
        first, second = self.figures
        both = game.shape == (3, 3) and not game.symbols
        set_visible(second, both)
        try:
            charts = triangles(game) if both else [overview(game, found)]
        except ValueError as reason:
            first.show(f'<p class="gl-muted">No figure. {as_text(str(reason))}</p>')
        else:
            for panel, chart in zip(self.figures, charts, strict=False):
                panel.show(chart)


def _short(text: str) -> str:
    if len(text) > LONGEST:
        raise ValueError(f"this page takes {LONGEST:,} characters: for more, use gamelib solve")
    return text


def _check_size(game: Game) -> None:
    most = LARGEST_WITH_SYMBOLS if game.symbols else LARGEST
    if max(game.shape) > most or prod(game.shape) > most**2:
        raise ValueError(
            f"This game is {'×'.join(map(str, game.shape))}, and the page solves up to "
            f"{most}×{most}{' with symbols' * bool(game.symbols)}. For more, use gamelib solve."
        )
