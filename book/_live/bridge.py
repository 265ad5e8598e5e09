"""Runs in the reader's browser: starts live cells, and passes on what the reader does."""

import ast
import sys
import traceback
from collections.abc import Callable
from importlib import invalidate_caches
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamelib.widgets.kit import Experiment


class Bridge:
    """The worker's callbacks redraw a cell, report its failure, and fetch a package on offer."""

    def __init__(
        self,
        paint: Callable[[int, str, bool], None],
        fail: Callable[[int, str], None],
        fetch: Callable[[str], bool],
    ) -> None:
        self.paint, self.fail, self.fetch = paint, fail, fetch
        self.experiments: dict[int, Experiment] = {}
        sys.meta_path.insert(0, self)
        # ipywidgets imports these names from IPython, and outside a kernel never uses them.
        shell = ModuleType("IPython")
        names = ("get_ipython", "display", "clear_output", "InteractiveShell")
        vars(shell).update(dict.fromkeys(names, lambda *_, **__: None))
        for name in ("", ".display", ".core", ".core.interactiveshell"):
            sys.modules["IPython" + name] = shell

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Fetch a large package when it is first imported; the usual finder then finds it."""
        if path is None and self.fetch(name):
            invalidate_caches()

    def start(self, cell: int, source: str) -> None:
        """Run a cell, whose last line is an experiment."""
        if cell in self.experiments:
            self.experiments[cell].stop()
        *body, last = ast.parse(source).body
        scope: dict[str, Any] = {}
        exec(compile(ast.Module(body, []), "<cell>", "exec"), scope)
        experiment = self.experiments[cell] = eval(ast.unparse(last), scope)
        experiment.on_update = lambda: self.show(cell)
        self.show(cell)

    def use(self, cell: int, widget: int, value: Any) -> None:
        self.experiments[cell].markup.use(widget, value)

    def show(self, cell: int) -> None:
        experiment = self.experiments[cell]
        if experiment.failure:
            self.fail(cell, "".join(traceback.format_exception(experiment.failure)))
        else:
            self.paint(cell, experiment.html(), experiment.working)
