"""A Sphinx extension that publishes each notebook in a form for plain Jupyter or Colab.

They are made from the stored notebooks. A chapter has a second edition, without solutions.
Set BOOK_URL to the published book's address, and they will link to it and install from it.
"""

import os
import re
import shutil
from base64 import b64encode
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any

import nbformat
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.application import Sphinx

from book._tools.refresh import EVAL

FOLDER = "notebooks"
BUNDLE = "keep-them-guessing"
CHAPTER = re.compile(r"\d\d-[\w-]+")
BLANK = "# Your working"

Cell = Any  # nbformat's cells are untyped dictionaries.


def edition(source: Path, wheel: str, site: str = "", *, students: bool = False) -> Any:
    """A chapter with its numbers filled in, and a first cell that gets `gamelib`."""
    original = nbformat.read(source, as_version=4)
    cells = [_installer(wheel, site)]
    for number, cell in enumerate(original.cells):
        tags = cell.metadata.pop("tags", ())
        if cell.cell_type == "markdown":
            cells.append(new_markdown_cell(_linked(_filled(cell), source, site, students)))
        elif "exercise" in tags and students:
            for part in _unsolved(cell):
                part.source = _linked(part.source, source, site, students)
                cells.append(part)
        else:
            if "exercise" in tags:
                cell.metadata.cellView = "form"  # Colab's way to fold the code.
            for output in cell.outputs:
                _make_portable(output.get("data", {}))
            cell.id = cell_id(number)
            if "work" in tags and students:  # It takes the place of its exercise's blank cell.
                cells[max(n for n, part in enumerate(cells) if part.source == BLANK)] = cell
            else:
                cells.append(cell)
    for number, cell in enumerate(cells):
        if cell.id not in map(cell_id, range(len(original.cells))):
            cell.id = f"added-{number}"
    return new_notebook(cells=cells, metadata=original.metadata)


def cell_id(number: int) -> str:
    """The id by which a page finds its code cell in either edition, to put a reader's edit in."""
    return f"cell-{number}"


def _installer(wheel: str, site: str) -> Cell:
    where = f"{site}{FOLDER}/{wheel}" if site else f"./{wheel}"
    advice = (
        "# Run this cell first: it installs gamelib, the book's library."
        if site
        else "# Run this cell first: it installs gamelib, the book's library, from a file on the\n"
        "# book's page for teachers. Put that beside this notebook (in Colab, upload it)."
    )
    return new_code_cell(
        f"{advice}\n# The package called gamelib on PyPI is someone else's.\n"
        "from importlib.util import find_spec\n\n"
        f'if not find_spec("gamelib"):\n    %pip install --quiet {where}'
    )


def _filled(cell: Cell) -> str:
    results = {
        e["expression"]: e["result"]["data"] for e in cell.metadata.get("user_expressions", ())
    }

    def value(role: re.Match[str]) -> str:
        data = results[role[1].replace("\n", " ")]
        text = data.get("text/latex") or data.get("text/html") or data["text/plain"].strip("'\"")
        return str(text).replace(r"\displaystyle ", "")

    return EVAL.sub(value, cell.source)


def _linked(text: str, source: Path, site: str, students: bool) -> str:
    """Chapters link to each other as files; other pages are on the site, if it is known."""

    def relink(link: re.Match[str]) -> str:
        words, target = link[1], (source.parent / link[2]).resolve()
        if CHAPTER.fullmatch(target.stem):
            return f"[{words}]({file_name(target.stem, students)})"
        page = target.relative_to(Path(__file__).resolve().parents[2]).with_suffix(".html")
        return f"[{words}]({site}{page.as_posix()})" if site else words

    return re.sub(r"\[([^\]]+)\]\(([\w./-]+\.(?:ipynb|md))(?:#[\w-]*)?\)", relink, text)


def _unsolved(cell: Cell) -> Iterator[Cell]:
    prompt, *box, _solution = (output.data for output in cell.outputs)
    yield new_markdown_cell(prompt["text/markdown"])
    yield new_code_cell(BLANK)
    for still in box:
        (source,) = re.findall(r'data-source="([^"]*)"', still["text/html"])
        yield new_code_cell(unescape(source), metadata={"jupyter": {"source_hidden": True}})


def _make_portable(data: dict[str, str]) -> None:
    """Jupyter strips drawings and forms from a downloaded notebook, but it keeps images."""
    html = data.get("text/html", "")
    if "gl-frame" in html:
        del data["text/html"]
        data["text/plain"] += ". Run this cell to start."
    elif figure := re.search(r'(?s)<svg (viewBox.*?aria-label="([^"]*)".*</svg>)', html):
        spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        drawing = figure[1].replace("width:100%;max-width:500px", "background:white")
        image = b64encode(f'<svg {spaces} font-family="sans-serif" {drawing}'.encode()).decode()
        tag = f'<img width="500" alt="{figure[2]}" src="data:image/svg+xml;base64,{image}">'
        data["text/html"] = html.replace(figure[0], tag)


def file_name(chapter: str, students: bool) -> str:
    return f"{_stem(chapter, students)}.ipynb"


def _stem(name: str, students: bool) -> str:
    return f"{name}-student" if students else name


def publish(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    folder = Path(app.outdir, FOLDER)
    shutil.rmtree(folder, ignore_errors=True)
    (wheel,) = map(
        Path, WheelBuilder(str(app.srcdir)).build(directory=str(folder), versions=["standard"])
    )
    site = re.sub(r"(?<=[^/])$", "/", os.environ.get("BOOK_URL", ""))
    sources = [Path(app.env.doc2path(page)) for page in app.env.found_docs]
    chapters = [source for source in sources if CHAPTER.fullmatch(source.stem)]
    for source in sources:
        if source.suffix == ".ipynb" and source not in chapters:
            notebook = edition(source, wheel.name, site)
            nbformat.write(notebook, folder / file_name(source.stem, students=False))
    for students in (False, True):
        bundle = folder / _stem(BUNDLE, students)
        bundle.mkdir()
        shutil.copy(wheel, bundle)
        for source in chapters:
            file = bundle / file_name(source.stem, students)
            nbformat.write(edition(source, wheel.name, site, students=students), file)
            shutil.copy(file, folder)
        shutil.make_archive(str(bundle), "zip", bundle)
        shutil.rmtree(bundle)


def address(source: Path, context: dict[str, Any], *, students: bool = False) -> str:
    """Where a page finds its notebook."""
    return str(context["pathto"](f"{FOLDER}/{file_name(source.stem, students)}", 1))


def offer(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    """Put a page's notebooks in its download menu. Its raw source would be of no use to anyone."""
    source = Path(app.env.doc2path(page))
    editions = {"Notebook": False} if source.suffix == ".ipynb" else {}
    if CHAPTER.fullmatch(source.stem):
        editions["Notebook without solutions"] = True
    for menu in context.get("header_buttons", ()):
        if menu.get("label") == "download-buttons":
            raw, *others = menu["buttons"]
            notebooks = [
                raw
                | {
                    "url": address(source, context, students=students),
                    "text": text,
                    "tooltip": f"Download the {text.lower()}",
                }
                for text, students in editions.items()
            ]
            menu["buttons"] = notebooks + others


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", offer, priority=900)
    app.connect("build-finished", publish)
    return {"parallel_read_safe": True}
