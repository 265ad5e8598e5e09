"""The Makefile's environment, with the Python 3.9 that Apple ships."""

import os
import shutil
import subprocess
import sys

import pytest

from book._tools.site import ROOT


@pytest.fixture(scope="module")
def old(new_python):
    return new_python("3.9", "pip")


@pytest.fixture
def clone(tmp_path):
    (folder := tmp_path / "a clone").mkdir()
    shutil.copy(ROOT / "Makefile", folder)
    (folder / "requirements.txt").write_text("pip\n")
    return folder


def make(folder, python):
    command = ["make", ".venv/installed", f"PYTHON={python}"]
    settings = os.environ | {"MAKEFLAGS": ""}
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)


def pip_version(folder):
    return subprocess.check_output([folder / ".venv/bin/pip", "--version"], text=True)


def test_an_old_python_is_named_and_leaves_nothing(clone, old):
    done = make(clone, old)
    assert done.returncode and "needs Python 3.11" in done.stderr and "Python 3.9" in done.stderr
    assert not (clone / ".venv").exists()


def test_an_old_or_moved_environment_is_replaced_and_a_sound_one_is_kept(clone, old):
    subprocess.run([old, "-m", "venv", clone / ".venv"], check=True)
    assert make(clone, sys.executable).returncode == 0
    assert "(python 3.9)" not in pip_version(clone)
    assert "-m " not in make(clone, sys.executable).stdout
    moved = clone.rename(clone.with_name("moved"))
    assert make(moved, sys.executable).returncode == 0
    assert str(moved) in pip_version(moved)
