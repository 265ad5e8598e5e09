"""The felt of an experiment, and the cards and buttons on it that can be pressed."""

from collections.abc import Callable, Iterable
from functools import partial

from gamelib.widgets.cards.pictures import Face
from gamelib.widgets.kit import Experiment, column, row, set_classes
from gamelib.widgets.kit.parts import Widget


def felt(*children: Widget, classes: str = "") -> Widget:
    """A table for an experiment's cards and buttons, from top to bottom."""
    return column(*children, classes=f"pc-felt {classes}")


def style(button: Widget, *, primary: bool, advised: bool, home: bool = False) -> None:
    """Mark a button on the felt. A keyboard that loses its place returns to the first `home`."""
    marks = {"gl-primary": primary, "is-advised": advised, "gl-home": home}
    set_classes(button, "gl-button", *(mark for mark, applies in marks.items() if applies))


def dress(button: Widget, face: Face, *, home: bool = False) -> Widget:
    """Make one of an experiment's buttons look and sound like a card."""
    button.description = button.tooltip = face.name
    button.disabled = not face.enabled
    classes = [*face.classes, "gl-home"] if home else face.classes
    return set_classes(button, *classes)


class CardButtons:
    """A hand of cards to tap. `on_tap` is given a card's position. Lay out `.widget`."""

    def __init__(
        self, experiment: Experiment, on_tap: Callable[[int], object], *, fanned: bool = False
    ) -> None:
        self.widget = row(classes="pc-hand pc-fan" if fanned else "pc-hand")
        self._experiment, self._on_tap = experiment, on_tap
        self._buttons: list[Widget] = []  # kept when a hand shrinks, as widgets are never freed

    def show(self, faces: Iterable[Face]) -> None:
        faces = list(faces)
        for position in range(len(self._buttons), len(faces)):
            self._buttons.append(self._experiment.button("", partial(self._on_tap, position)))
        self.widget.children = tuple(map(dress, self._buttons, faces))

    def __getitem__(self, position: int) -> Widget:
        return self.widget.children[position]
