"""An experiment's state: one JSON value, which serves a reload, a link and Undo alike.

It is `{"controls": {label: value}, "work": {name: data}}`. A control is known by its label and an
option by its words, so a new edition may add, drop or reorder either.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from gamelib.widgets.kit.parts import Widget

State = dict[str, dict[str, Any]]

MOST_UNDOS = 20


def checked(data: Any, shape: Any) -> Any:
    """The data, or a `ValueError` unless it has the shape.

    A shape is a type; a range or set of the values allowed; `[shape]` for a list of any length; a
    tuple of shapes for a list of just those; or a dict of shapes, whose keys must be there.
    """
    match shape:
        case type():
            fits = type(data) is shape or (shape is float and type(data) is int)
        case range():
            fits = type(data) is int and data in shape
        case set():
            fits = any(type(data) is type(allowed) and data == allowed for allowed in shape)
        case list():
            return [checked(item, shape[0]) for item in checked(data, list)]
        case tuple():
            return [checked(*pair) for pair in zip(checked(data, list), shape, strict=True)]
        case _:
            return {key: checked(checked(data, dict).get(key), shape[key]) for key in shape}
    if not fits:
        raise ValueError("The saved work is damaged.")
    return data


@dataclass
class Part:
    save: Callable[[], Any]
    load: Callable[[Any], object]
    private: bool = False


class Keeper:
    """The parts of one experiment's state, and the states that Undo and Redo lead to."""

    def __init__(self) -> None:
        self.controls: dict[str, Part] = {}
        self.work: dict[str, Part] = {}
        self.consent: Widget = None  # A switch: keep what is private too.
        self.opening: State = {"controls": {}, "work": {}}
        self.past: list[State] = []
        self.future: list[State] = []
        self._keys: dict[Widget, str] = {}

    def add_control(self, label: str, control: Widget) -> None:
        keys = (f"{label} ({number})" if number > 1 else label for number in count(1))
        self._keys[control] = key = next(key for key in keys if key not in self.controls)
        self.controls[key] = Part(lambda: _as_data(control, control.value), partial(_set, control))

    def part_of(self, control: Widget) -> Part:
        return self.controls[self._keys[control]]

    def drop(self, control: Widget) -> None:
        del self.controls[self._keys.pop(control)]

    def state(self, *, shared: bool) -> State:
        return self._save(private=self._consents and not shared)

    def whole(self, changed: Widget = None, was: Any = None) -> State:
        """Everything, private or not, as it stood before one control `changed`."""
        state = self._save(private=True)
        if changed in self._keys:
            state["controls"][self._keys[changed]] = _as_data(changed, was)
        return state

    def is_opening(self, state: State) -> bool:
        """Whether a state holds nothing that is worth keeping."""
        return all(parts | state[kind] == parts for kind, parts in self.opening.items())

    def draft_key(self, control: Widget) -> str | None:
        """The name under which a page may keep what is typed in a box, before Python sees it."""
        key = self._keys.get(control)
        return key if key and (self._consents or not self.controls[key].private) else None

    @property
    def _consents(self) -> bool:
        return bool(self.consent and self.consent.value)

    def load(self, state: Any) -> list[str]:
        """What the state lacks is as it opened. Returns the controls that refused a value."""
        state = _copy(checked(state, {"controls": dict, "work": dict}))
        opening = _copy(self.opening)
        self._set_controls(opening["controls"])
        self._set_controls(state["controls"])
        work = opening["work"] | state["work"]
        for name, part in self.work.items():
            part.load(work[name])
        # The work may have changed a control, or what a menu offers.
        return self._set_controls(state["controls"])

    def remember(self, before: State) -> bool:
        """Let Undo lead to a state, unless there was nothing to lose or nothing was lost."""
        if before in (self.opening, self.whole()):
            return False
        self.past, self.future = [*self.past, before][-MOST_UNDOS:], []
        return True

    def back(self) -> State:
        self.future.append(self.whole())
        return self.past.pop()

    def forward(self) -> State:
        self.past.append(self.whole())
        return self.future.pop()

    def _save(self, *, private: bool) -> State:
        def saved(parts: dict[str, Part]) -> dict[str, Any]:
            return {key: part.save() for key, part in parts.items() if private or not part.private}

        return _copy({"controls": saved(self.controls), "work": saved(self.work)})

    def _set_controls(self, values: dict[str, Any]) -> list[str]:
        refused = []
        for key, part in list(self.controls.items()):
            try:
                if key in values:
                    part.load(values[key])
            except ValueError:
                refused.append(key)
        return refused


def _copy(state: State) -> State:
    """As JSON would bring it back, and sharing no list with the experiment."""
    copy: State = json.loads(json.dumps(state, allow_nan=False))
    return copy


def _as_data(control: Widget, value: Any) -> Any:
    if not hasattr(control, "options"):
        return value
    options = zip(control._options_labels, control._options_values, strict=True)
    return next((words for words, option in options if option == value), None)


def _set(control: Widget, data: Any) -> None:
    if not hasattr(control, "options"):
        control.value = checked(data, type(control.value))
    elif data is not None:
        control.index = control._options_labels.index(data)
