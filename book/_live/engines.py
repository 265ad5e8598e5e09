"""The card games as WebAssembly, which is built afresh only when their compiled code changes."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sphinx.util import logging

from gamelib.kernel import COMPILING, browser
from gamelib.kernel.compiling import entries_of
from gamelib.kernel.sources import fingerprint

GAMES = ("gamelib.cambio", "gamelib.fish")

logger = logging.getLogger(__name__)


def pack_engines(cache: Path) -> dict[str, Path]:
    """An archive for each game, by the name of the package that the page imports to get it.

    With NUMBA_DISABLE_JIT=1 there are none, and the pages play in plain Python.
    """
    if not COMPILING:
        return {}
    names = [browser.package_for(game) for game in GAMES]
    archives = [cache / f"{browser.package_for(game)}-{_edition(game)}.zip" for game in GAMES]
    with ThreadPoolExecutor() as pool:
        list(pool.map(_pack, GAMES, archives))
    return dict(zip(names, archives, strict=True))


def run_offstage(script: Path, cache: Path) -> str:
    """What a script prints in the page's Python, engines and all, with no browser round it."""
    gamelib = Path(browser.__file__).parents[1]
    command = ["node", Path(__file__).with_name("offstage.mjs"), script, gamelib]
    return subprocess.check_output([*map(str, command), *pack_engines(cache).values()], text=True)


def _edition(game: str) -> str:
    facts = [(browser.export_name(each), fingerprint(each)) for each in entries_of(game)]
    return sha256(repr([version("numba"), facts]).encode()).hexdigest()[:12]


def _pack(game: str, archive: Path) -> None:
    if archive.exists():
        return
    logger.info("compiling %s to WebAssembly", game)
    with TemporaryDirectory(dir=archive.parent) as scratch:
        module, made = Path(scratch, browser.FILE), Path(scratch, archive.name)
        settings = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": scratch}
        command = [sys.executable, "-m", "gamelib.kernel.webassembly", game, str(module)]
        subprocess.run(command, env=os.environ | settings, check=True)
        with ZipFile(made, "w") as packed:
            name = ZipInfo(f"{browser.package_for(game)}/{browser.FILE}")
            packed.writestr(name, module.read_bytes(), ZIP_DEFLATED, 9)
        made.replace(archive)
