"""The solved last minute as tables of margin against time, and as a page to print."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from gamelib.last_minute.coaching import RARE
from gamelib.last_minute.solution import LastMinute, Plan, State
from gamelib.matrix.basketball import FOUL, GUARD_THREE, THREE
from gamelib.matrix.typeset import Html, html_table
from gamelib.plots.basketball import standing
from gamelib.prose import percent

MARGINS = range(4, -6, -1)
SECONDS = (60, 45, 35, 28, 20, 12, 8, 4)
NEGLIGIBLE = 1e-6

KEYS = {
    True: "Each cell gives our shot, the seconds left when we take it, and our chance of winning. "
    "Mix 43 means a three 43% of the time, and otherwise a two. T means call a timeout first. "
    "Hold means keep the ball until they foul.",
    False: "Each cell gives the shot to guard, or a foul, and our chance of winning if they time "
    "their shot well. Mix 60 means guard the three 60% of the time, and otherwise the two. "
    "Foul 30 means foul 30% of the time.",
}
PAPER = """
@page { margin: 12mm; }
body { max-width: 180mm; margin: auto; font: 12px/1.3 sans-serif; print-color-adjust: exact; }
h1 { margin: 0; font-size: 18px; } h2 { margin: 8px 0 2px; font-size: 14px; } p { margin: 3px 0; }
table.call-sheet td div { flex-flow: wrap; gap: 0 6px; font-size: 11px; }
table.call-sheet b { width: 100%; }
"""


def call_sheet(solution: LastMinute, timeouts: tuple[int, int], *, ours: bool) -> str:
    """Our calls with the ball, or without it. `timeouts` are ours and theirs."""

    def cell(margin: int, seconds: int) -> Html:
        if ours:
            plan = solution.plan(State(margin, seconds, *timeouts))
            return _cell(*_shot(plan, margin, seconds), chance=plan.win_chance)
        plan = solution.plan(State(-margin, seconds, timeouts[1], timeouts[0], ours=False))
        return _cell(_guard(plan), "", chance=1 - plan.win_chance)

    header = ["", *(f"{seconds} s" for seconds in SECONDS)]
    rows = [[standing(margin), *(cell(margin, s) for s in SECONDS)] for margin in MARGINS]
    return html_table([header], rows, "call-sheet", row_headings=True)


def printable(sheets: dict[bool, str], settings: Iterable[str]) -> str:
    """A whole document, with both tables on one side of paper."""
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    tables = "".join(
        f"<h2>{'We' if ours else 'They'} have the ball</h2><p>{KEYS[ours]}</p>{sheet}"
        for ours, sheet in sheets.items()
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>The last minute</title>'
        f"<style>{style}{PAPER}</style><h1>The last minute</h1>{tables}"
        f"<p>{escape('; '.join(settings))}.</p><p>From <i>Keep Them Guessing</i>, chapter 20. "
        "Other rates are counted from the NBA’s play-by-play.</p></html>"
    )


def _shot(plan: Plan, margin: int, seconds: int) -> tuple[str, str]:
    if max(plan.wait_worths) < NEGLIGIBLE:
        return "Any", ""
    if margin > 0 and plan.defence[FOUL] > 1 - RARE and plan.wait == len(plan.wait_worths):
        return "Hold", ""
    when = f"at {seconds - plan.wait}"
    return _two_or_three(plan.offence[THREE]), f"T {when}" if plan.timeout else when


def _guard(plan: Plan) -> str:
    if not NEGLIGIBLE < plan.win_chance < 1 - NEGLIGIBLE:
        return "Any"
    foul = plan.defence[FOUL]
    if foul >= RARE:
        return "Foul" if foul > 1 - RARE else f"Foul {100 * foul:.0f}"
    return _two_or_three(plan.defence[GUARD_THREE])


def _two_or_three(threes: float) -> str:
    if threes < RARE:
        return "Two"
    return "Three" if threes > 1 - RARE else f"Mix {100 * threes:.0f}"


def _cell(call: str, when: str, *, chance: float) -> Html:
    kind = call.split()[0].lower()
    words = f"<div><b>{call}</b> <span>{when}</span> <i>{percent(chance)}</i></div>"
    return Html(words, f'class="call-{kind}"')
