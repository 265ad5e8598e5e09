"""The controls that an experiment can have, and the state that is kept of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import ipywidgets as ipw

from gamelib import prose
from gamelib.widgets.kit.parts import Widget, set_classes
from gamelib.widgets.kit.state import Keeper, Part, State
from gamelib.widgets.kit.versions import Files, Picker, check_size, label_as_text

Action = Callable[[], object]


class Controls(ABC):
    """Each control takes an optional action, and its value is kept under its first label."""

    def __init__(self) -> None:
        self.keeper = Keeper()

    @abstractmethod
    def _respond(self, action: Action | None, cause: Widget, was: Any = None) -> None:
        """The reader has used `cause`. If that has a value, it `was` another."""

    def slider(
        self,
        label: str,
        value: Any,
        values: Iterable[Any],
        show: Callable[[Any], str] = str,
        action: Action | None = None,
    ) -> Widget:
        """A slider over exact values."""
        options = [(show(option), option) for option in values]
        return self._watch(ipw.SelectionSlider(options=options, value=value), label, action)

    def percent_slider(
        self, label: str, value: Fraction, step: int = 1, action: Action | None = None
    ) -> Widget:
        """A slider from 0% to 100% whose value is a `Fraction`."""
        shares = [Fraction(k, 100) for k in range(0, 101, step)]
        return self.slider(label, value, shares, prose.percent, action)

    def choice(
        self, label: str, options: Mapping[str, Any], value: Any, action: Action | None = None
    ) -> Widget:
        """A few options, all in view."""
        buttons = ipw.ToggleButtons(options=list(options.items()), value=value)
        return self._watch(buttons, label, action)

    def menu(
        self, label: str, options: Mapping[str, Any], value: Any, action: Action | None = None
    ) -> Widget:
        return self._watch(ipw.Dropdown(options=list(options.items()), value=value), label, action)

    def switch(self, label: str, value: bool = False, action: Action | None = None) -> Widget:
        return self._watch(ipw.Checkbox(value, indent=False), label, action)

    def text(
        self,
        label: str,
        value: str = "",
        action: Action | None = None,
        *,
        lines: int = 1,
        as_typed: bool = True,
    ) -> Widget:
        """A box to type in. It reports each key, or with `as_typed` off, the finished entry."""
        box = ipw.Text(value) if lines == 1 else ipw.Textarea(value, rows=lines)
        box.continuous_update = as_typed
        return self._watch(box, label, action)

    def button(
        self, label: str, action: Action | None = None, *, classes: str = "", spoken: str = ""
    ) -> Widget:
        """`spoken` is what a screen reader says, where the label alone would not do.

        A double tap presses it once, unless it has the class `gl-repeats`.
        """
        button = ipw.Button(description=label, tooltip=spoken)
        button.on_click(lambda _: self._respond(action, button))
        return set_classes(button, "gl-button", *classes.split())

    def upload(
        self,
        label: str,
        read: Callable[[str, bytes], object],
        accept: str = "",
        *,
        multiple: bool = False,
    ) -> Widget:
        """A button that hands `read` the name and the bytes of each file that the reader picks."""

        def read_all(files: Files) -> None:
            check_size(files)
            for name, content in files:
                read(name, content)

        def receive(files: Files) -> None:
            self._respond(lambda: read_all(files), picker)

        picker = Picker(label, receive, accept, multiple)
        return set_classes(picker, "gl-button")

    # What is kept of them, and beside them.

    def keep(
        self,
        name: str,
        save: Callable[[], Any],
        load: Callable[[Any], object],
        *,
        private: bool = False,
    ) -> None:
        """Add to the state. `save` gives JSON data, and `load` must distrust what it gets back."""
        self.keeper.work[name] = Part(save, load, private)

    def private(self, control: Widget) -> Widget:
        """Leave a control out of links, and out of the browser unless the reader asks."""
        self.keeper.part_of(control).private = True
        return control

    def ask_to_keep(self, label: str) -> Widget:
        """The switch with which the reader asks for what is private to be kept."""
        self.keeper.consent = self.private(self.switch(label))
        return self.keeper.consent

    def unkept(self, control: Widget) -> Widget:
        """Leave out of the state a control whose value follows from the rest."""
        self.keeper.drop(control)
        return control

    def state(self, *, shared: bool = False) -> State:
        """JSON data for the reader's browser to keep or, if `shared`, for a link."""
        return self.keeper.state(shared=shared)

    def _watch(self, control: Widget, label: str, action: Action | None) -> Widget:
        label_as_text(control, label)
        self.keeper.add_control(label, control)
        control.observe(lambda change: self._respond(action, control, change["old"]), "value")
        return set_classes(control, "gl-control")
