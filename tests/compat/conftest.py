"""Checks that need a large install of their own. `make compat` runs them; `make test` does not.

Each file is one place where people run the book, and its fixtures install what that place has.
"""

import subprocess
import sys

import pytest

from book._tools.site import HTML, chromium


@pytest.fixture(scope="session")
def uv():
    def run(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)

    return run


@pytest.fixture(scope="session")
def new_python(uv, tmp_path_factory):
    """Makes an environment from pip's arguments. uv fetches that Python if the machine lacks it."""

    def make(version, *requirements):
        folder = tmp_path_factory.mktemp("environment")
        uv("venv", "--seed", "--python", version, folder)
        uv("pip", "install", "--python", folder, *requirements)
        return folder / "bin" / "python"

    return make


@pytest.fixture(scope="session")
def wheel():
    """The one that readers download."""
    (file,) = HTML.glob("notebooks/*.whl")
    return file


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running
