"""The import check, with the project's own settings, fails on each kind of planted circle."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAZY = "def later():\n    import gamelib.planted.{}"
FOR_TYPES = "import typing\nif typing.TYPE_CHECKING:\n    import gamelib.planted.{}"
PLAIN = "import gamelib.planted.{}"


def circles_found(folder, files):
    settings = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    # The layers name packages that this small copy lacks, so only the circles are asked about.
    head, *contracts = settings.split("[[tool.importlinter.contracts]]")
    kept = [contract for contract in contracts if 'type = "acyclic' in contract]
    (folder / "pyproject.toml").write_text("[[tool.importlinter.contracts]]".join([head, *kept]))
    (folder / "tests").mkdir()
    shutil.copy(ROOT / "tests/acyclic_files.py", folder / "tests")
    for name, text in {"../__init__": "", "__init__": "", "room/__init__": "", **files}.items():
        path = folder / "gamelib/planted" / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    command = [shutil.which("lint-imports", path=Path(sys.executable).parent), "--no-cache"]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    assert "Contracts: " in report
    return "BROKEN" in report


@pytest.mark.parametrize(
    "files",
    [
        {"a": PLAIN.format("b"), "b": LAZY.format("a")},
        {"a": PLAIN.format("b"), "b": FOR_TYPES.format("a")},
        {"__init__": PLAIN.format("a"), "a": "import gamelib.planted"},
        {"a": PLAIN.format("room.b"), "room/b": "", "room/c": PLAIN.format("a")},
    ],
    ids=["lazy", "type checking", "through a package", "between folders"],
)
def test_a_planted_circle_is_found(tmp_path, files):
    assert circles_found(tmp_path, files)


def test_imports_that_point_one_way_pass(tmp_path):
    assert not circles_found(tmp_path, {"a": LAZY.format("room.b"), "room/b": ""})
