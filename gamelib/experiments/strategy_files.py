"""A strategy from a reader's own file, which may import the files beside it."""

import runpy
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any

from gamelib.experiments.exits import refusing_exits

_imports_lock = threading.RLock()  # a cluster's worker may play on several threads


def load_strategy(file: str, name: str) -> Any:
    """Run a file, and return the strategy that it calls `name`."""
    if not Path(file).is_file():
        raise ValueError(f"there is no file {file}")
    home = Home(file)
    with refusing_exits(file):
        defined = home.call(runpy.run_path, file)
    if name not in defined:
        functions = ", ".join(key for key, value in defined.items() if isfunction(value))
        raise ValueError(f"{file} does not define {name!r}; its functions are: {functions}")
    strategy = defined[name]
    if not callable(strategy) or type(strategy).__module__.startswith("gamelib."):
        return strategy  # a built-in strategy, or its name
    return AtHome(home, strategy, name)


class Home:
    """A file's folder, and the modules that it has imported from there.

    They are in `sys.modules` only while the file's own code runs. So two students can each have a
    `helpers.py`, and cloudpickle sends them whole to workers that have never seen the folder.
    """

    def __init__(self, file: str) -> None:
        self.file, self.folder = file, str(Path(file).resolve().parent)
        self.neighbours: dict[str, ModuleType] = {}

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Run the file's code, with any failure as a message that gives the reader's own line."""
        try:
            with _imports_lock, self._importing():
                return function(*arguments)
        except SystemExit as error:
            ending = f"it tried to end the program, with exit({error.code!r})"
            raise ValueError(f"{self._place(error)}: {ending}") from error
        except Exception as error:
            raise ValueError(f"{self._place(error)}: {type(error).__name__}: {error}") from error

    @contextmanager
    def _importing(self) -> Iterator[None]:
        sys.path.insert(0, self.folder)
        hidden = {name: sys.modules[name] for name in self.neighbours if name in sys.modules}
        sys.modules.update(self.neighbours)
        count = len(sys.modules)
        try:
            yield
        finally:
            if len(sys.modules) > count:
                for name, module in list(sys.modules.items())[count:]:
                    if self._holds(name, module):
                        self.neighbours[name] = module
            for name in self.neighbours:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)
            sys.path.remove(self.folder)

    def _holds(self, name: str, module: ModuleType) -> bool:
        """Whether a module came from the folder itself, and not from an environment inside it."""
        package = name.partition(".")[0]
        places = [getattr(module, "__file__", None) or "", *getattr(module, "__path__", ())]
        root = Path(self.folder, package)
        return package != "gamelib" and any(
            Path(place) == root.with_suffix(".py") or Path(place).is_relative_to(root)
            for place in places
        )

    def _place(self, error: BaseException) -> str:
        """The last line of the file or of a neighbour that an error passed through."""
        files = {self.file, *(getattr(each, "__file__", "") for each in self.neighbours.values())}
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            # On a worker, the code has lost its file's name but the globals have not.
            if (file := frame.f_globals.get("__file__")) and file in files:
                return f"{file}, line {line}"
        return self.file


class AtHome:
    """A reader's function or object, called among its neighbours."""

    def __init__(self, home: Home, strategy: Callable[..., Any], name: str) -> None:
        self.home, self.strategy = home, strategy
        self.name = getattr(strategy, "name", None) or name
        if interrupt := getattr(strategy, "interrupt", None):
            self.interrupt = AtHome(home, interrupt, name)

    def __call__(self, view: Any) -> Any:
        return self.home.call(self.strategy, view)
