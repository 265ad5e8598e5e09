"""Gather what the browser needs, so that the site asks no other host for anything."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.errors import ExtensionError
from sphinx.util import logging

from book._live.engines import pack_engines

HERE = Path(__file__).parent
NPM = HERE / "node_modules"
CACHE = NPM / ".cache"  # Inside node_modules, so that a new Pyodide empties it.

# Each library, with what it needs, is fetched when it is first imported.
LIBRARIES = [
    ("ipywidgets", "traitlets", "comm"),
    ("sympy", "mpmath"),
    ("openpyxl", "et_xmlfile"),
    ("bs4", "soupsieve", "typing_extensions"),
    ("chardet",),
    ("tqdm",),
    ("markdown_it", "mdurl", "mdit_py_plugins"),
]

# The wheel must suit the Pyodide in package.json.
NUMPY = ["numpy==2.6.0", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]

Parts = dict[str, dict[str, Any]]  # By name: its file, and the modules that it holds.

logger = logging.getLogger(__name__)


def publish(site: Path) -> dict[str, Any]:
    """Fill `site`, and say where the scripts and each part of each library are."""
    install_node_packages()
    runtime = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
    pyodide = copy_package("pyodide", runtime, site)
    highs = copy_package("highs", ["build/highs.mjs", "build/highs.wasm"], site)
    parts = pack("stdlib", "", [NPM / "pyodide" / "python_stdlib.zip"]) | pack_own() | pack_numpy()
    for packages in LIBRARIES:
        parts |= pack_installed(*packages)
    for name, archive in pack_engines(CACHE).items():
        parts |= pack(name, archive.name, [archive])
    for part in parts.values():
        part["file"] = Path(shutil.copy2(part["file"], site)).name
    size = sum(
        f.stat().st_size for f in (pyodide / "pyodide.asm.wasm", site / parts["stdlib"]["file"])
    )
    folders = {"pyodide": pyodide.name, "highs": highs.name}
    return folders | {"parts": parts, "size": size} | bundle_scripts(site)


def copy_package(package: str, files: Iterable[str], site: Path) -> Path:
    """Some files of an npm package, in a folder named after its version."""
    target = site / f"{package}-{digest([NPM / package / 'package.json'])}"
    target.mkdir(parents=True)
    for file in map(Path, files):
        # A browser runs a module only if it is served as JavaScript, and nginx does not know .mjs.
        shutil.copy2(NPM / package / file, target / file.name.replace(".mjs", ".js"))
    return target


def bundle_scripts(site: Path) -> dict[str, str]:
    run("node", "bundle.mjs", str(site))
    listing = site / "scripts.json"
    names: dict[str, str] = json.loads(listing.read_text(encoding="utf-8"))
    listing.unlink()
    return names


def install_node_packages() -> None:
    stamp = CACHE / digest([HERE / "package-lock.json"])
    if not stamp.exists():
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        CACHE.mkdir(exist_ok=True)
        stamp.touch()


def pack_own() -> Parts:
    """`gamelib`, and the Python that serves the page, under the names that they have here."""
    own = [folder("gamelib"), HERE / "highspy.py"]
    files = [*own[0].rglob("*"), *(HERE / "browser").iterdir(), own[1]]
    edition = digest(file for file in files if "__pycache__" not in file.parts)
    with TemporaryDirectory(dir=CACHE) as stage:
        shutil.copytree(HERE / "browser", Path(stage, "book", "_live", "browser"))
        return pack("gamelib", edition, [*own, Path(stage, "book")])


def pack_installed(*packages: str) -> Parts:
    """Pure Python comes from this environment, so the page runs the very versions we test."""
    pins = digest([HERE.parents[1] / "requirements.txt"])
    return pack(packages[0], f"{packages} {pins}", map(folder, packages))


def pack_numpy() -> Parts:
    wheels = CACHE / sha256(str(NUMPY).encode()).hexdigest()[:12]
    if not any(wheels.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        run(*pip, "--only-binary=:all:", f"--dest={wheels}", *NUMPY)
    return pack("numpy", str(NUMPY), wheels.glob("*.whl"))


def pack(library: str, edition: str, sources: Iterable[Path]) -> Parts:
    """A library as bytecode. It is compiled again only for a new edition."""
    recipe = digest([HERE / "pack.py", HERE / "package-lock.json"])
    packed = CACHE / f"{library}-{sha256((edition + recipe).encode()).hexdigest()[:12]}"
    if not (packed / "parts.json").exists():  # It is written last.
        logger.info("compiling %s for the browser", library)
        packed.mkdir(exist_ok=True)
        run("node", "pack.mjs", library, str(packed), *map(str, sources))
    parts: Parts = json.loads((packed / "parts.json").read_text(encoding="utf-8"))
    return {name: part | {"file": packed / part["file"]} for name, part in parts.items()}


def folder(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ExtensionError(f"{package} is missing: run `pip install -r requirements.txt`.")
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)


def digest(paths: Iterable[Path]) -> str:
    files = sorted(path for path in paths if path.is_file())
    return sha256(b"".join(f.name.encode() + f.read_bytes() for f in files)).hexdigest()[:12]


def run(program: str, *arguments: str) -> None:
    found = shutil.which(program)
    if found is None:
        raise ExtensionError(f"Building the book needs Node.js, and `{program}` was not found.")
    subprocess.run([found, *arguments], cwd=HERE, check=True)
