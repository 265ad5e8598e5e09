"""The Cambio coach's verdicts, as words, tables and a chart."""

from collections.abc import Sequence

from gamelib.cambio.moves import Move
from gamelib.cambio.review import Decision
from gamelib.plots import Axis, Chart, Dots, Line, band
from gamelib.plots.marks import Mark
from gamelib.widgets.cambio.words import describe
from gamelib.widgets.cards.pictures import note_html
from gamelib.widgets.kit import table


def words(decision: Decision, move: Move) -> str:
    return describe(move, decision.view, decision.names)


def verdict(decision: Decision) -> str:
    option = decision.option(decision.played)
    if option and decision.is_mistake(decision.played):
        return f"Better: {words(decision, decision.options[0].move)} (+{option.loss:.0%})"
    if decision.agrees:
        return "The coach agrees"
    return f"Perhaps better: {words(decision, decision.advice)}"


def options_table(decision: Decision) -> str:
    if not decision.options:
        return ""
    rows = [(words(decision, each.move), f"{each.chance:.0%}") for each in decision.options]
    note = f"Each option played out {decision.options[0].rollouts:,} times."
    return table(("Option", "You win"), rows) + note_html(note)


def summary(decisions: Sequence[Decision]) -> str:
    """The decisions that the coach would have made differently."""
    rows = [
        (f"{number}. {words(decision, decision.played)}", verdict(decision))
        for number, decision in enumerate(decisions, 1)
        if decision.played and not decision.agrees
    ]
    return table(("You chose", "Verdict"), rows) if rows else ""


def chances_chart(decisions: Sequence[Decision], shown: int) -> Chart:
    """The reader's chance of winning after each decision, with mistakes marked."""
    options = {n: option for n, d in enumerate(decisions, 1) if (option := d.option(d.played))}
    chances = {n: option.chance for n, option in options.items()}
    slips = [(n, chances[n]) for n, option in options.items() if option.loss.low > 0]
    marks: list[Mark] = [Line([(shown + 1, 0), (shown + 1, 1)], "muted", dashed=True, width=1)]
    if chances:
        marks.append(band([(n, c.low, c.high) for n, c in chances.items()], "first"))
        marks += [
            Line(list(chances.items()), "first"),
            Dots(list(chances.items()), "first", radius=2),
        ]
    if slips:
        marks.append(Dots(slips, "second", "mistake"))
    last = len(decisions)
    ticks = [(n, str(n)) for n in range(1, last + 1, last // 10 + 1)]
    x, y = Axis("Decision", 0.5, last + 0.5, ticks=ticks), Axis("You win", percent=True)
    alt = "Your chance of winning after each decision, given what you knew, with its interval."
    return Chart(x, y, marks, alt=alt, height=190)
