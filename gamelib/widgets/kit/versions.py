"""What differs between ipywidgets 8 and Colab's ipywidgets 7: labels and uploads."""

from collections.abc import Callable
from html import escape

import ipywidgets as ipw
from traitlets import Unicode

from gamelib.widgets.kit.parts import Widget

VERSION_7 = ipw.__version__.startswith("7.")

Files = list[tuple[str, bytes]]  # The name and the content of each.

# Jupyter sends all the files in one message, and drops the connection if that is over 10 MiB.
MAX_UPLOAD = 10_000_000
LIMIT = f"{MAX_UPLOAD // 10**6} MB"


def label_as_text(control: Widget, label: str) -> None:
    """Version 7 would show this label, and any later one, as HTML."""
    if VERSION_7:
        escaped = Unicode().tag(sync=True, to_json=lambda text, _: escape(text))
        control.add_traits(description=escaped)
    control.description = label


class Picker(ipw.FileUpload):  # type: ignore[misc]
    """Hands files to `receive` and keeps none, so that the same file can be given twice."""

    tooltip = Unicode(f"Up to {LIMIT} at a time").tag(sync=True)  # Version 7 has no such trait.

    def __init__(
        self, label: str, receive: Callable[[Files], object], accept: str, multiple: bool
    ) -> None:
        super().__init__(description=label, accept=accept, multiple=multiple)
        self.receive = receive
        if VERSION_7:
            self.observe(self._take_in_version_7, "_counter")
        else:
            self.observe(self._take, "value")

    def _take(self, _: object) -> None:
        if files := [(file.name, bytes(file.content)) for file in self.value]:
            self.set_trait("value", ())
            self.receive(files)

    def _take_in_version_7(self, _: object) -> None:
        names = [details["name"] for details in self.metadata]
        if files := list(zip(names, self.data, strict=True)):
            for trait, empty in (("metadata", []), ("data", []), ("_counter", 0)):
                self.set_trait(trait, empty)
            self.receive(files)


def check_size(files: Files) -> None:
    for name, content in files:
        if len(content) > MAX_UPLOAD:
            raise ValueError(f"{name} is over the limit of {LIMIT}.")
    if sum(len(content) for _, content in files) > MAX_UPLOAD:
        raise ValueError(f"Together these files are over the limit of {LIMIT}. Load fewer at once.")
