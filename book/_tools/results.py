"""A Sphinx extension that keeps the numbers in the prose honest.

nbval compares each cell's output with the stored one, but does not see `{eval}`. Here the build
does the same for those values, and reruns every notebook after a change to `gamelib`.
"""

import json
import os
from pathlib import Path

from docutils import nodes
from myst_nb.core.variables import RetrievalError
from myst_nb.ext import eval as myst_eval
from sphinx.application import Sphinx
from sphinx.util import logging

from book._live.vendor import folder

LINES_A_CELL = 10_000  # How myst-nb numbers a notebook's lines.

logger = logging.getLogger(__name__)


def stored_values(notebook: Path) -> set[tuple[str, str]]:
    cells = json.loads(notebook.read_bytes())["cells"]
    return {
        (value["expression"], value["result"]["data"]["text/plain"])
        for cell in cells
        for value in cell["metadata"].get("user_expressions", ())
    }


def note_notebook(app: Sphinx, page: str, _: list[str]) -> None:
    source = Path(app.env.doc2path(page))
    if source.suffix == ".ipynb":
        app.env.temp_data["stored_values"] = stored_values(source)
        for file in folder("gamelib").rglob("*"):
            if file.is_file() and "__pycache__" not in file.parts:
                app.env.note_dependency(str(file))


class CheckedEval(myst_eval.EvalRoleAny):  # type: ignore[misc]
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        # myst-nb runs a cell when it shows it, so a removed cell above this one is still to run.
        kernel = self.document["nb_renderer"].renderer.nb_client
        kernel.code_cell_outputs(self.line // LINES_A_CELL - 1)
        try:
            outputs = myst_eval.retrieve_eval_data(self.document, self.text)
        except RetrievalError as error:
            return [], [myst_eval.eval_warning(str(error), self.document, self.line)]
        value = outputs[-1].data["text/plain"]
        if (self.text, value) not in self.document.settings.env.temp_data["stored_values"]:
            message = "%s is now %s, not the stored value. If that is right, run `make refresh`."
            logger.warning(message, self.text, value, location=(self.source, self.line))
        outputs[-1].metadata["strip_text_quotes"] = True
        shown = myst_eval.render_variable_outputs(
            outputs[-1:], self.document, self.line, self.source, inline=True
        )
        return shown, []


def use_several_cores(app: Sphinx) -> None:
    """Run chapters side by side. Jupyter Book has no option for it."""
    app.parallel = min(os.cpu_count() or 1, 4)
    # This extension declares nothing, and only numbers sections, after they have all been read.
    numbering = app.extensions["sphinx_multitoc_numbering"]
    numbering.parallel_read_safe = numbering.parallel_write_safe = True


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", use_several_cores)
    app.connect("source-read", note_notebook)
    app.add_role("eval", CheckedEval(), override=True)
    return {"parallel_read_safe": True}
