"""The table as it was read, with a box for each name and each cell."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gamelib.matrix import Game
from gamelib.matrix.formats.files import format_rows
from gamelib.matrix.typeset import plain, wants_decimals
from gamelib.sheets import CellError
from gamelib.widgets.kit import Experiment, Panel, checked, column, row, set_classes
from gamelib.widgets.kit.parts import Widget

LARGEST = 6  # actions a player


class EditableGrid:
    """`boxes[0]` names the columns, and the first box of each other row names that row."""

    def __init__(self, page: Experiment, edited: Callable[[], object]) -> None:
        def box(label: str) -> Widget:
            return page.text(label, "", edited, as_typed=False)

        self.page, self.edited, self.shape, self.zero = page, edited, [0, 0], "0"
        self.players = box("Picks the row"), box("Picks the column")
        sides = range(LARGEST + 1)
        self.boxes = [
            [box(_label(i, j)) if i or j else Panel("&nbsp;") for j in sides] for i in sides
        ]
        for player, name in enumerate(self.players):
            name.add_class(f"p{player}")
        self.buttons = {
            (player, step): page.button(f"{verb} {line}", partial(self.resize, player, step))
            for step, verb in ((1, "Add"), (-1, "Drop"))
            for player, line in enumerate(("row", "column"))
        }
        self.lines = column(classes="solver-grid gl-whole")
        self.rows = [row() for _ in sides]
        self.widget = column(
            Panel("<b>The table as read.</b> You can edit any name or cell."),
            row(*self.players, classes="solver-players"),
            self.lines,
            row(*self.buttons.values(), classes="solver-sizes"),
        )

    def fill(self, game: Game, single: bool) -> None:
        decimals = wants_decimals(game.entries())
        self.shape, self.zero = list(game.shape), "0" if single else "0, 0"
        # What is out of sight would otherwise travel in a link.
        for box in [box for line in self.boxes for box in line][1:]:
            box.value = ""
        for player, box in enumerate(self.players):
            box.value = game.players[player]
            for index, action in enumerate(game.actions[player], 1):
                self._name(player, index).value = action
        for i in range(game.shape[0]):
            for j in range(game.shape[1]):
                payoffs = game.cell(i, j)[: 1 if single else 2]
                self.boxes[i + 1][j + 1].value = ", ".join(plain(p, decimals) for p in payoffs)
        self._arrange()

    def outline(self) -> object:
        """What the boxes' values leave unsaid."""
        return [self.shape, self.zero]

    def recall(self, outline: Any) -> None:
        sizes = range(1, LARGEST + 1)
        self.shape, self.zero = checked(outline, ((sizes, sizes), {"0", "0, 0"}))
        self._arrange()

    def resize(self, player: int, step: int) -> None:
        """Add an action after a player's last, or drop their last."""
        if step < 0:
            self.page.undoable(f"You dropped a {('row', 'column')[player]}.")
        self.shape[player] = last = self.shape[player] + step
        if step > 0:
            self._name(player, last).value = f"{'RC'[player]}{last}"
            for other in range(1, LARGEST + 1):
                box = self.boxes[other][last] if player else self.boxes[last][other]
                box.value = self.zero
        self._arrange()
        self.edited()

    def typed(self) -> str:
        """The grid as a table with tabs, in which rows and columns have the same numbers."""
        height, width = self.shape
        corner = " \\ ".join(box.value.strip() for box in self.players)
        rows = [[box.value for box in line[: width + 1]] for line in self.boxes[: height + 1]]
        rows[0][0] = corner
        return format_rows(rows, "\t")

    def mark(self, fault: CellError | None) -> None:
        """Outline the cell at fault, and no other."""
        for i, line in enumerate(self.boxes):
            for j, box in enumerate(line):
                classes = ["gl-control", "solver-cell" if i and j else "p0" if i else "p1"]
                if fault and (fault.row, fault.column) == (i + 1, j + 1):
                    classes.append("solver-fault")
                set_classes(box, *classes)

    def _name(self, player: int, index: int) -> Widget:
        return self.boxes[0][index] if player else self.boxes[index][0]

    def _arrange(self) -> None:
        height, width = self.shape
        for line, boxes in zip(self.rows, self.boxes, strict=True):
            line.children = boxes[: width + 1]
        self.lines.children = self.rows[: height + 1]
        for (player, step), button in self.buttons.items():
            button.disabled = not 1 <= self.shape[player] + step <= LARGEST


def _label(i: int, j: int) -> str:
    """For a screen reader."""
    if i and j:
        return f"Payoffs for row action {i} and column action {j}"
    return f"Name of row action {i}" if i else f"Name of column action {j}"
