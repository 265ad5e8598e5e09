"""The thin painter: a chart as SVG with no library, for widgets."""

from html import escape

from gamelib.plots.marks import Area, Dots, Drawing, Line, Text
from gamelib.plots.painters.layout import PAD, Frame
from gamelib.plots.palette import css


def paint(chart: Drawing) -> str:
    frame = Frame.of(chart)
    x, y = frame.left - PAD, frame.top - PAD
    width, height = frame.right + PAD - x, frame.bottom + PAD - y
    marks = [mark for mark in (*frame.grid(), *chart.marks) if not isinstance(mark, Text)]
    # An inner <svg> clips its content, and needs no id that two charts might share.
    return (
        f'<svg x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
        f'viewBox="{x:g} {y:g} {width:g} {height:g}" stroke-linejoin="round">'
        + "".join(_shape(mark, frame) for mark in marks)
        + "</svg>"
        + "".join(lettered(word, frame) for word in frame.lettering())
    )


def _shape(mark: Line | Dots | Area, frame: Frame) -> str:
    pixels = [frame.pixel(point) for point in mark.points]
    colour = css(mark.colour)
    if isinstance(mark, Dots):
        fill = css("paper") if mark.hollow else colour
        circles = (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{mark.radius:g}"/>' for x, y in pixels)
        return f'<g style="fill:{fill};stroke:{colour};stroke-width:1.5">{"".join(circles)}</g>'
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in pixels)
    if isinstance(mark, Area):
        return f'<polygon points="{path}" style="fill:{colour};opacity:{mark.opacity:.2f}"/>'
    dashes = "stroke-dasharray:5 4" if mark.dashed else "stroke-linecap:round"
    return (
        f'<polyline points="{path}" style="fill:none;stroke:{colour};'
        f'stroke-width:{mark.width:g};opacity:{mark.opacity:.2f};{dashes}"/>'
    )


def lettered(word: Text, frame: Frame) -> str:
    """A word as real SVG text, in the page's own font."""
    x, y = frame.pixel(word.at)
    anchor = {"left": "start", "center": "middle", "right": "end"}[word.align]
    halo = f";stroke:{css('paper')};stroke-width:3;stroke-linejoin:round;paint-order:stroke"
    style = f"fill:{css(word.colour)}{halo if word.halo else ''}"
    return (
        f'<text x="{x + word.shift[0]:.1f}" y="{y - word.shift[1]:.1f}" dy=".35em" '
        f'text-anchor="{anchor}" style="{style}">'
        f"{escape(word.text)}</text>"
    )
