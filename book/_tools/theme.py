"""A Sphinx extension for the book's look: styles, type and maths, all from the site itself."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from book._live.vendor import NPM, install_node_packages
from gamelib.widgets.kit.parts import stylesheet

HERE = Path(__file__).parent


def publish_assets(app: Sphinx) -> None:
    install_node_packages()
    static, mathjax = Path(app.outdir, "_static"), NPM / "mathjax" / "es5"
    for part in ("output/chtml/fonts/woff-v2", "input/tex/extensions", "a11y", "sre"):
        shutil.copytree(mathjax / part, static / "mathjax" / part, dirs_exist_ok=True)
    shutil.copy2(mathjax / "tex-chtml.js", static / "mathjax")
    for font in NPM.glob("@fontsource-variable/source-serif-4/files/*-latin-wght-*.woff2"):
        shutil.copy2(font, static)
    sheets = HERE / "book.css", NPM.parent / "page" / "cells.css"
    styles = stylesheet() + "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    (static / "book.css").write_text(styles, encoding="utf-8")
    app.add_css_file("book.css", priority=900)
    # Outputs and experiments hold maths that Sphinx does not see.
    app.set_html_assets_policy("always")


def keep_estimates_whole(app: Sphinx, doctree: nodes.document) -> None:
    for text in list(doctree.findall(nodes.Text)):
        if " ± " in text and not isinstance(text.parent, nodes.raw | nodes.literal_block):
            text.parent.replace(text, nodes.Text(text.replace(" ± ", "\N{NBSP}±\N{NBSP}")))


def mend_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    # This label would hide "Show the code" from a screen reader.
    context["body"] = context.get("body", "").replace(' aria-label="Toggle hidden content"', "")
    # Jupyter Book always adds sphinx-thebe, whose script throws on every page; and the state of
    # the build's widgets, which is large and which book/_live has no use for.
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes.get('body')}".lower()
        and "widget-state" not in script.attributes.get("type", "")
    ]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", publish_assets)
    app.connect("doctree-read", keep_estimates_whole)
    app.connect("html-page-context", mend_page, priority=900)
    return {"parallel_read_safe": True}
