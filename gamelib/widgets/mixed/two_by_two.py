"""A 2×2 payoff table to type in, with its best-response curves."""

from fractions import Fraction
from html import escape
from itertools import product
from typing import Any

from gamelib.matrix import Game, read_number
from gamelib.matrix.solvers.equilibria import best_cells
from gamelib.plots.matrix import best_response_curves
from gamelib.widgets.kit import Experiment, Panel, checked, column, row, set_classes, side_by_side
from gamelib.widgets.mixed.resting_points import GAMES

PLAIN = (("Top", "Bottom"), ("Left", "Right"))
EXAMPLES = GAMES | {
    "A game with a tie": Game([[1, 0], [1, 2]], [[2, 0], [0, 1]], actions=PLAIN),
    "All zeros": Game([[0, 0], [0, 0]], [[0, 0], [0, 0]], actions=PLAIN),
}
EDITED = "Your own game"
CELLS = list(product(range(2), repeat=2))


class EditTheTable(Experiment):
    """Eight boxes, one a payoff. The curves and the equilibria follow each key."""

    def __init__(self) -> None:
        super().__init__("Edit the table")
        names = [*EXAMPLES, EDITED]
        self.example = self.menu("Start from", {name: name for name in names}, names[0], self.load)
        self.boxes = {
            (player, i, j): self.text(f"Payoff {player} at {i}, {j}", str(payoff), self.edit)
            for i, j in CELLS
            for player, payoff in enumerate(EXAMPLES[names[0]].cell(i, j))
        }
        self.players = Panel()
        self.headings = [[Panel(), Panel()], [Panel(), Panel()]]
        rows, columns = self.headings
        cells = {(i, j): row(self.boxes[0, i, j], self.boxes[1, i, j]) for i, j in CELLS}
        grid = row(
            *(Panel("&nbsp;"), *columns),
            *(rows[0], cells[0, 0], cells[0, 1]),
            *(rows[1], cells[1, 0], cells[1, 1]),
            classes="two-by-two",
        )
        self.plot, self.answer = Panel(), Panel(classes="two-by-two-answer")
        self.name_after(names[0])
        self.keep("names", lambda: self.named_after, self.name_after)
        controls = column(self.example, grid, self.players)
        self.arrange(side_by_side(controls, self.plot), below=[self.answer])

    def load(self) -> None:
        if self.example.value == EDITED:
            return
        if self.is_edited():
            self.undoable("The example has replaced your table.")
        self.name_after(self.example.value)
        for (player, i, j), box in self.boxes.items():
            box.value = str(self.game.cell(i, j)[player])

    def is_edited(self) -> bool:
        cell = EXAMPLES[self.named_after].cell
        return any(box.value != str(cell(i, j)[k]) for (k, i, j), box in self.boxes.items())

    def name_after(self, example: Any) -> None:
        """An edited table keeps the players and actions of the example that it began as."""
        self.named_after: str = checked(example, set(EXAMPLES))
        self.game = game = EXAMPLES[example]
        for (player, i, j), box in self.boxes.items():
            box.description = (
                f"{game.players[player]}'s payoff at {game.actions[0][i]}, {game.actions[1][j]}"
            )
        for player, panels in enumerate(self.headings):
            for panel, action in zip(panels, game.actions[player], strict=True):
                panel.show(f'<b class="p{player}">{escape(action)}</b>')
        first, second = (f'<b class="p{i}">{escape(game.players[i])}</b>' for i in (0, 1))
        self.players.show(
            f"<p>{first} picks the row and gets the first number; {second} picks the column and "
            "gets the second. Best responses are underlined.</p>"
        )

    def edit(self) -> None:
        self.example.value = EDITED

    def payoff(self, player: int, i: int, j: int) -> Fraction:
        box = self.boxes[player, i, j]
        try:
            return Fraction(read_number(box.value, symbols=False))
        except ValueError as slip:
            raise ValueError(f"{box.description}: {slip}.") from slip

    def refresh(self) -> None:
        # Should a payoff be unreadable, the old answer must not pass for this table's.
        self.plot.show()
        self.answer.show()
        for (player, _, _), box in self.boxes.items():
            set_classes(box, "gl-control", f"p{player}")
        payoffs = ([[self.payoff(k, i, j) for j in (0, 1)] for i in (0, 1)] for k in (0, 1))
        self.game = game = Game(*payoffs, players=self.game.players, actions=self.game.actions)
        best = [best_cells(game, player) for player in (0, 1)]
        for (player, i, j), box in self.boxes.items():
            if (i, j) in best[player]:
                box.add_class("two-by-two-best")
        self.plot.show(best_response_curves(game))
        equilibria, continua = game.equilibria(), game.continua()
        self.answer.show(equilibria, continua or "")
        pure = sum(eq.is_pure for eq in equilibria)
        if continua:
            self.say("Infinitely many equilibria: the curves overlap. The table lists the ends.")
        elif len(equilibria) == 1:
            self.say(f"One equilibrium, and it is {'pure' if pure else 'mixed'}.")
        else:
            mixed = len(equilibria) - pure
            self.say(f"{len(equilibria)} equilibria: {pure} pure and {mixed or 'none'} mixed.")
