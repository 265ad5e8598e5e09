"""The payoff table, with best responses marked."""

from itertools import product

from gamelib.matrix.normal_form import NormalForm
from gamelib.matrix.numbers import AtLeast
from gamelib.matrix.solvers.equilibria import best_cells
from gamelib.matrix.typeset import (
    Form,
    Html,
    Line,
    Page,
    Shown,
    aligned,
    html_table,
    latex,
    plain,
    tabular,
    wants_decimals,
    words,
)


class Table(Shown):
    """The first player's actions down the side and the second's along the top.

    With more players there is one table for each choice that the others can make.
    """

    def __init__(self, game: NormalForm, marks: bool, at_least: AtLeast | None = None) -> None:
        self.game = game
        players = range(len(game.players))
        self.best = [best_cells(game, i, at_least) if marks else set() for i in players]
        self.decimals = wants_decimals(game.entries())

    def render(self, form: Form) -> str:
        sheet = {"text": self._text, "latex": self._latex}.get(form, self._html)
        sheets = map(sheet, product(*map(range, self.game.shape[2:])))
        return ("\n\n" if form in ("text", "latex") else "").join(sheets)

    def _caption(self, rest: tuple[int, ...]) -> Line:
        chosen = zip(self.game.players[2:], self.game.actions[2:], rest, strict=True)
        return Line.joined(f"{player} plays {actions[index]}" for player, actions, index in chosen)

    def _payoffs(self, *cell: int) -> list[tuple[str, bool]]:
        """Each player's payoff in a cell, and whether it is a best response."""
        pairs = zip(self.game.cell(*cell), self.best, strict=True)
        return [(plain(payoff, self.decimals), cell in best) for payoff, best in pairs]

    def _text(self, rest: tuple[int, ...]) -> str:
        rows, columns = ([words(a, "text") for a in names] for names in self.game.actions[:2])
        lines = [[words(" \\ ".join(self.game.players[:2]), "text"), *columns]]
        for row, name in enumerate(rows):
            cells = (self._payoffs(row, column, *rest) for column in range(len(columns)))
            marked = (", ".join(f"[{p}]" if best else p for p, best in cell) for cell in cells)
            lines.append([name, *marked])
        return (Page(self._caption(rest)).text() + "\n" if rest else "") + aligned(lines)

    def _latex(self, rest: tuple[int, ...]) -> str:
        rows, columns = ([words(a, "latex") for a in names] for names in self.game.actions[:2])
        lines = [[words(" \\ ".join(self.game.players[:2]), "latex"), *columns]]
        for row, name in enumerate(rows):
            lines.append([name, *(self._latex_cell(row, i, *rest) for i in range(len(columns)))])
        caption = self._caption(rest).latex() + "\n\n" if rest else ""
        return caption + tabular("l|" + "c" * len(columns), lines)

    def _latex_cell(self, *cell: int) -> str:
        shown = []
        for payoff, best in zip(self.game.cell(*cell), self.best, strict=True):
            typeset = latex(payoff, self.decimals)
            shown.append(rf"$\underline{{{typeset}}}$" if cell in best else f"${typeset}$")
        return ", ".join(shown)

    def _html(self, rest: tuple[int, ...]) -> str:
        first, second = (words(player, "html") for player in self.game.players[:2])
        rows, columns = self.game.actions[:2]
        head = [
            ["", Html(second, f'class="p1" colspan="{len(columns)}"')],
            [Html(first, 'class="p0"'), *columns],
        ]
        body = (
            [name, *(self._html_cell(row, column, *rest) for column in range(len(columns)))]
            for row, name in enumerate(rows)
        )
        caption = self._caption(rest).text()
        return html_table(head, body, "payoffs", caption=caption, row_headings=True)

    def _html_cell(self, *cell: int) -> Html:
        spans = []
        for player, (payoff, best) in enumerate(self._payoffs(*cell)):
            shown = words(payoff.translate(_PRINTED), "html")
            # The underline keeps the mark visible where the book's styles are not loaded.
            mark = f' best" title="best response"><u>{shown}</u>' if best else f'">{shown}'
            spans.append(f'<span class="p{player}{mark}</span>')
        return Html(", ".join(spans))


_PRINTED = str.maketrans("-*", "−·")
