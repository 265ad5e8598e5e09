"""A Sphinx extension that puts Pagefind in the place of Sphinx's search.

Each section is indexed by itself, and each paragraph has an id, so a result can open at a passage.
"""

import re
import shutil
from collections.abc import Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx

from book._live.vendor import NPM, run
from book._tools.travel import CHAPTER

# Most of a page's markup, which would only be slow to parse.
SKIPPED = re.compile(rb"(?s)\A.*?(?=<article)|(?<=</article>).*|<svg.*?</svg>|<pre.*?</pre>")
NOT_PROSE = (
    "script, style, summary, .gl-frame, .cell_input, .headerlink, .toctree-wrapper, "
    "div.math, .cell_output table:not(.table)"
)
# Where a word counts for most: a chapter teaches it, and the other pages mostly refer to it.
TAUGHT, DEFINED, MENTIONED = 2, 6, 0.7


def name_passages(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for number, passage in enumerate(doctree.findall(is_passage), start=1):
        passage["ids"] = passage["ids"] or [f"passage-{number}"]  # type: ignore[index]


def is_passage(node: nodes.Node) -> bool:
    if isinstance(node, nodes.paragraph):
        return not isinstance(node.parent, nodes.entry)  # A table is read by the row.
    if isinstance(node, nodes.container):
        return "cell_output" in node["classes"]
    return isinstance(node, nodes.row | nodes.term)


def in_words(formula: str) -> str:
    """A simple formula as plain text, and any other as an ellipsis."""
    text = re.sub(r"^\\\(|\\\)$|\\displaystyle", "", formula.strip())
    text = re.sub(r"\\[dt]?frac\{(\w+)\}\{(\w+)\}", r"\1/\2", text).replace(r"\times", "×")
    return "…" if re.search(r"[\\{}^_]", text) else text


def prose(html: bytes) -> Tag:
    article = BeautifulSoup(SKIPPED.sub(b"", html), "html.parser")
    for part in article.select(NOT_PROSE):
        part.extract()
    for formula in article.select(".math"):
        formula.replace_with(in_words(formula.get_text()))
    return article


def records(page: str, html: bytes) -> Iterator[str]:
    """Each section of a page, less its subsections, as a document for Pagefind."""
    article = prose(html)
    sections = [section.extract() for section in article.select("section[id]")]
    headings = [section.select("h1, h2, h3, h4, h5, h6")[0].get_text() for section in sections]
    chapter = CHAPTER.fullmatch(Path(page).name)
    for section, heading in zip(sections, headings, strict=True):
        teaches = (chapter and heading != "Exercises") or page.startswith("book/play/")
        teaches = teaches or page.endswith(("-rules", "-guide"))
        section["data-pagefind-weight"] = str(TAUGHT if teaches else MENTIONED)
        facts = {"address": f"{page}.html", "page": headings[0], "heading": heading}
        if teaches:
            facts["title"] = heading  # A match in a title outweighs any other.
            for term in section.select("strong, h1, h2, h3"):
                term["data-pagefind-weight"] = str(DEFINED)
        head = "".join(
            f'<meta data-pagefind-meta="{name}[content]" content="{escape(fact)}">'
            for name, fact in facts.items()
        )
        yield f'<html lang="en"><head>{head}</head><body>{section}</body></html>'


def publish_index(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    index = Path(app.outdir, "_static", "search")
    shutil.rmtree(index, ignore_errors=True)
    with TemporaryDirectory() as stage:
        for page in app.env.found_docs:
            html = Path(app.outdir, f"{page}.html").read_bytes()
            for number, record in enumerate(records(page, html)):
                name = f"{page.replace('/', '-')}-{number}.html"
                Path(stage, name).write_text(record, encoding="utf-8")
        pagefind = NPM / "pagefind" / "lib" / "runner" / "bin.cjs"
        run("node", str(pagefind), "--silent", f"--site={stage}", f"--output-path={index}")
    for unused in [*index.glob("*-ui.*"), index / "pagefind-highlight.js"]:
        unused.unlink()


def replace_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]
    app.add_js_file("passage.js", loading_method="defer")


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {}, "search.html"


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", replace_search)
    app.connect("doctree-resolved", name_passages)
    app.connect("html-collect-pages", search_page)
    app.connect("build-finished", publish_index)
    return {"parallel_read_safe": True}
