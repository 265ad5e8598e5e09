"""The part of `IPython.display` that a notebook uses. IPython itself takes seconds to load."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


def discard(value: object) -> None:
    """Outside a running cell there is nowhere to show anything."""


show: Callable[[object], None] = discard


def display(*values: object, **_: Any) -> None:
    for value in values:
        show(value)


@dataclass
class HTML:
    data: str

    def _repr_html_(self) -> str:
        return self.data


@dataclass
class Markdown:
    data: str

    def _repr_markdown_(self) -> str:
        return self.data


@dataclass
class Math:
    data: str

    def _repr_latex_(self) -> str:
        return self.data


# ipywidgets imports these from IPython, and outside a kernel never uses them.
def get_ipython(*_: object, **__: object) -> None:
    return None


clear_output = InteractiveShell = get_ipython
