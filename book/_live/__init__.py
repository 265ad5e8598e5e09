"""A Sphinx extension that makes cells tagged `live` run in the reader's browser."""

import json
import shutil
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

from book._live import vendor


def publish_runtime(app: Sphinx) -> None:
    """Copy Python and a fresh `gamelib` into the site, and note their names for the pages."""
    site = Path(app.outdir, "_static", "live")
    shutil.rmtree(site, ignore_errors=True)
    app.config.html_context["live"] = vendor.publish(site)


def add_experiments(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    source = Path(app.srcdir, f"{page}.ipynb")
    if not source.exists():
        return
    notebook = nbformat.read(source, as_version=4)
    cells = [cell.source for cell in notebook.cells if "live" in cell.metadata.get("tags", ())]
    if cells:
        plan = json.dumps(context["live"] | {"cells": cells}).replace("<", r"\u003c")
        app.add_js_file(None, body=plan, type="application/json", id="live-plan")
        for script in ("morphdom.js", "python.js", "live.js"):
            app.add_js_file(f"live/{script}", loading_method="defer")


def setup(app: Sphinx) -> dict[str, bool]:
    # Before the builder reads `html_context`: a new runtime then rewrites every page.
    app.connect("config-inited", lambda app, _: publish_runtime(app))
    app.connect("html-page-context", add_experiments)
    return {"parallel_read_safe": True}
