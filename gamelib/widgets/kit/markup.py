"""Widgets as a browser's own controls, and a reader's use of those controls passed back.

One rendering serves the opening state, print and the live page, so nothing moves when Python
arrives, and keyboards, fingers and screen readers work as they do on any form.
"""

from collections.abc import Iterator
from html import escape
from typing import Any
from zlib import crc32

import ipywidgets as ipw

from gamelib.widgets.kit.notice import Notice
from gamelib.widgets.kit.parts import Widget
from gamelib.widgets.kit.state import Keeper
from gamelib.widgets.kit.versions import MAX_UPLOAD, Picker


class Markup:
    """Numbers widgets as they first appear, so that the same state gives the same HTML."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._numbers: dict[Widget, int] = {}
        self._shown: dict[int, Widget] = {}
        self._after: dict[Widget, Widget] = {}
        self.wanted: Widget = None  # What the page is to scroll to.

    def render(self, root: Widget, notice: Notice) -> str:
        self._shown = {}
        place = notice.place(root)
        self._after = {place: notice.widget} if place else {}
        return self._element(root)

    def take_wanted(self) -> int | None:
        """The number of the widget to scroll to, once."""
        wanted, self.wanted = self.wanted, None
        return self._numbers.get(wanted)

    def use(self, number: int, value: Any) -> None:
        """Do to a widget what the reader did to its control, unless it has since been withdrawn."""
        widget = self._shown.get(number)
        if widget is None or widget.disabled:
            return
        match widget:
            case ipw.Button():
                widget.click()
            case Picker():
                widget.receive([(file["name"], bytes(file["content"])) for file in value])
            case ipw.SelectionSlider() | ipw.Dropdown() | ipw.ToggleButtons():
                if int(value) < len(widget.options):
                    widget.index = int(value)
            case _:
                widget.value = value

    def _children(self, box: Widget) -> Iterator[Widget]:
        for child in box.children:
            if child not in self._after.values():
                yield child
            if child in self._after:
                yield self._after[child]

    def _element(self, widget: Widget) -> str:
        classes = " ".join(widget._dom_classes)
        if widget.layout.display == "none" or classes == "gl-style":
            return ""
        number = self._numbers.setdefault(widget, len(self._numbers))
        self._shown[number] = widget
        own = f'class="{escape(classes)}" data-key="{number}"'
        match widget:
            case ipw.Accordion():
                title, inside = escape(widget.get_title(0)), self._element(widget.children[0])
                return f"<details {own}><summary>{title}</summary>{inside}</details>"
            case ipw.Box():
                return f"<div {own}>{''.join(map(self._element, self._children(widget)))}</div>"
            case ipw.HTML() if classes.startswith("gl-status"):
                role = "alert" if "gl-words" in classes else "status"
                return f'<div {own} role="{role}">{widget.value}</div>'
            case ipw.HTML() | ipw.HTMLMath():
                # By the checksum the page leaves alone what has not changed, typeset maths too.
                return f'<div {own} data-sum="{crc32(widget.value.encode())}">{widget.value}</div>'
            case ipw.FloatProgress():
                return (
                    f'<progress {own} aria-label="Progress" value="{widget.value:.3f}"></progress>'
                )
            case _:
                return _control(widget, own, number, self._keeper.draft_key(widget))


def _flag(attribute: str, on: bool) -> str:
    return f" {attribute}" if on else ""


def _control(widget: Widget, own: str, number: int, draft_key: str | None) -> str:
    label = escape(widget.description)
    use = f'data-widget="{number}"' + _flag("disabled", widget.disabled)
    match widget:
        case ipw.Button():
            spoken = f' aria-label="{escape(widget.tooltip)}"' if widget.tooltip else ""
            return f'<button type="button" {own} {use}{spoken}>{label}</button>'
        case Picker():
            use += f' data-limit="{MAX_UPLOAD}"' + _flag("multiple", widget.multiple)
            field = f'<input type="file" {use} accept="{escape(widget.accept)}">'
            return f"<label {own}>{label}{field}</label>"
        case ipw.Checkbox():
            field = f'<input type="checkbox" {use}{_flag("checked", widget.value)}>'
            return f"<label {own}>{field}<span>{label}</span></label>"
        case ipw.ToggleButtons():
            radios = "".join(
                f'<label><input type="radio" name="choice" {use} value="{i}"'
                f"{_flag('checked', i == widget.index)}>"
                f"<span>{escape(name)}</span></label>"
                for i, name in enumerate(widget._options_labels)
            )
            # A form of its own makes the buttons one group, whatever else the page holds.
            return (
                f'<form {own}><span>{label}</span><div class="gl-choices" role="radiogroup" '
                f'aria-label="{label}">{radios}</div></form>'
            )
        case ipw.SelectionSlider():
            now = escape(widget._options_labels[widget.index])
            field = (
                f'<b aria-hidden="true">{now}</b><input type="range" {use} aria-valuetext="{now}" '
                f'min="0" max="{len(widget.options) - 1}" value="{widget.index}">'
            )
        case ipw.Dropdown():
            options = "".join(
                f'<option value="{i}"{_flag("selected", i == widget.index)}>{escape(name)}</option>'
                for i, name in enumerate(widget._options_labels)
            )
            field = f"<select {use}>{options}</select>"
        case ipw.Text() | ipw.Textarea():
            use += ' spellcheck="false" autocapitalize="off"'
            use += f' data-kept="{escape(draft_key)}"' if draft_key else ""
            use += _flag("data-when-finished", not widget.continuous_update)
            field = (
                f'<textarea {use} rows="{widget.rows}">\n{escape(widget.value)}</textarea>'
                if isinstance(widget, ipw.Textarea)
                else f'<input type="text" {use} value="{escape(widget.value)}">'
            )
        case _:
            raise TypeError(
                f"A page cannot show a {type(widget).__name__}: use the kit's controls."
            )
    return f"<label {own}><span>{label}</span>{field}</label>"
