"""Figures of the one-set duel. Each move keeps its colour throughout."""

from collections.abc import Mapping, Sequence
from typing import SupportsFloat

from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Dots, Line, Mark, Text
from gamelib.plots.palette import Colour
from gamelib.plots.shapes import heat_map, rectangle
from gamelib.prose import percent, several

MOVES = {"ask": "new card", "back": "ask back", "troll": "troll"}
COLOURS: dict[str, Colour] = {"ask": "third", "back": "fifth", "troll": "fourth"}


def move_lines(
    title: str,
    rates: Sequence[float],
    worth: Mapping[str, Sequence[SupportsFloat]],
    *,
    at: int | None = None,
    alt: str,
    caption: str = "",
) -> Chart:
    """Your chance after each move, against one of the opponent's rates; `at` marks one of them."""
    low = min(int(10 * float(min(chances, key=float))) for chances in worth.values()) / 10
    marks: list[Mark] = [
        Line(list(zip(rates, chances, strict=True)), COLOURS[move], MOVES[move], width=2.5)
        for move, chances in worth.items()
    ]
    if at is not None:
        marks.insert(0, Line([(rates[at], low), (rates[at], 1)], "muted", width=1, dashed=True))
        marks += [Dots([(rates[at], worth[move][at])], COLOURS[move]) for move in worth]
    y = Axis("Your chance of the set", low, 1, percent=True)
    return Chart(Axis(title, percent=True), y, marks, alt=alt, caption=caption, height=330)


def hundred_openings(trolls: SupportsFloat, honest: SupportsFloat) -> Chart:
    """A dot for each opening in a hundred, from the shares that are trolls and honest misses."""
    bluffs, missed = round(100 * float(trolls)), round(100 * (float(trolls) + float(honest)))
    groups: list[tuple[range, Colour, str, str]] = [
        (range(bluffs), COLOURS["troll"], "trolls", "they hold the card"),
        (range(bluffs, missed), COLOURS["ask"], "honest misses", "they don't hold it"),
        (range(missed, 100), "muted", "hits", "not what happened"),
    ]
    marks: list[Mark] = []
    for row, (dots, colour, name, meaning) in enumerate(groups):
        if dots:
            places = [(dot % 10, -(dot // 10)) for dot in dots]
            marks.append(Dots(places, colour, radius=7, hollow=name == "hits"))
        marks.append(Text((10.2, -4 * row), f"{len(dots)} {name}:", colour, align="left"))
        marks.append(Text((10.2, -4 * row - 0.9), meaning, colour, align="left"))
    x, y = Axis("", -0.6, 17, ticks=(), grid=False), Axis("", -9.7, 0.7, ticks=(), grid=False)
    summary = (
        f"Of 100 opening questions about {missed} miss, and about {bluffs} of those are trolls."
    )
    return Chart(x, y, marks, alt=summary, caption=summary, height=250)


def mix_bars(mixes: Mapping[int, Mapping[str, float]], title: str, *, caption: str) -> Chart:
    """One bar for each size of hand, divided between the moves that it makes."""
    marks: list[Mark] = []
    spoken = []
    for row, (hand, mix) in enumerate(mixes.items()):
        left, played = 0.0, [move for move in MOVES if mix.get(move, 0) > 0.0005]
        for move in played:
            right = left + mix[move]
            marks.append(Area(rectangle(left, -row - 0.34, right, -row - 0.02), COLOURS[move], 0.8))
            left = right
        for move in played:
            # A bar's last piece may be thin, so its label hangs from the right-hand end.
            last = len(played) > 1 and move == played[-1]
            start = sum(mix[earlier] for earlier in played[: played.index(move)])
            label = f"{MOVES[move]} {percent(mix[move])}"
            at = (1 if last else start, -row + 0.22)
            marks.append(Text(at, label, COLOURS[move], align="right" if last else "left"))
        spoken.append(
            f"{several(hand, 'card')}: "
            + ", ".join(f"{MOVES[m]} {percent(mix[m])}" for m in played)
        )
    ticks = [(-row - 0.18, several(hand, "card")) for row, hand in enumerate(mixes)]
    y = Axis("", 0.5 - len(mixes), 0.5, ticks=ticks, grid=False)
    x = Axis(title, percent=True, grid=False)
    alt = "; ".join(spoken) + "."
    return Chart(x, y, marks, alt=alt, caption=caption, height=60 + 44 * len(mixes))


def hands_map(chances: Mapping[tuple[int, int], SupportsFloat], *, alt: str, caption: str) -> Chart:
    """The opener's chance for each pair of hand sizes."""
    sizes = range(1, max(chances)[0] + 1)
    shares = [[chances[a, b] for b in sizes if (a, b) in chances] for a in sizes]
    names = list(map(str, sizes))
    titles = "Opener's cards", "Opponent's cards"
    return heat_map(shares, names, names, titles=titles, alt=alt, caption=caption)
