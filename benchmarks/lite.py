"""The peer for the live pages: a JupyterLite site that holds `gamelib` and needs no other host."""

import json
import shutil
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlencode

from book._live.vendor import NPM
from book._tools.site import ROOT

KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


def build(folder: Path) -> Path:
    """Build JupyterLite's lightest application, the console, and return the site."""
    pyodide, wheels = folder / "static" / "pyodide", folder / "pypi"
    shutil.copytree(NPM / "pyodide", pyodide)
    _complete(pyodide)
    pins = [f"{name}=={version(name)}" for name in ("ipywidgets", "comm", "jupyterlab_widgets")]
    _run("pip", "wheel", "--quiet", "--no-deps", f"--wheel-dir={wheels}", str(ROOT), *pins)
    settings = {"litePluginSettings": {KERNEL: {"disablePyPIFallback": True}}}
    (folder / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    site = folder / "site"
    options = [f"--lite-dir={folder}", f"--output-dir={site}"]
    _run("jupyterlite_core", "build", "--apps=repl", "--no-sourcemaps", *options, cwd=folder)
    return site


def address(cell: str) -> str:
    """The page that runs a cell as soon as it opens."""
    install = "import piplite\nawait piplite.install(['ipywidgets', 'gamelib'], deps=False)\n"
    return "repl/index.html?" + urlencode({"kernel": "python", "code": install + cell})


def _complete(pyodide: Path) -> None:
    """npm's Pyodide has no packages, so fetch those that the kernel starts with."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_text())
    packages, wanted = lock["packages"], ["micropip", "ipython", "jedi"]
    for name in wanted:
        needs = (need.replace("_", "-") for need in packages[name]["depends"])
        wanted += [need for need in needs if need not in wanted]
    pins = [f"{name}=={packages[name]['version']}" for name in wanted]
    python = f"--python-version={lock['info']['python']}"
    _run("pip", "download", "--quiet", "--no-deps", python, f"--dest={pyodide}", *pins)
    for name in wanted:
        wheel = pyodide / packages[name]["file_name"]
        packages[name]["sha256"] = sha256(wheel.read_bytes()).hexdigest()
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))


def _run(module: str, *arguments: str, cwd: Path | None = None) -> None:
    command = [sys.executable, "-m", module, *arguments]
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)
