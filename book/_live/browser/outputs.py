"""A cell's outputs as HTML, in the markup that the build gives to the stored ones."""

import re
from html import escape
from pprint import pformat
from traceback import extract_tb, format_exception_only
from typing import Any, NamedTuple

CELL_FILE = re.compile(r"<cell (\d+)>")
LONGEST_TEXT = 50_000  # Characters.


def as_html(value: object) -> str:
    """The richest form that a value offers, in Jupyter's order of preference."""
    if html := _offered(value, "html") or _offered(value, "svg"):
        return f'<div class="output text_html">{html}</div>'
    if markdown := _offered(value, "markdown"):
        return _from_markdown(markdown)
    if latex := _offered(value, "latex"):
        return f'<div class="output text_latex math">\\[{escape(latex.strip("$"))}\\]</div>'
    text = pformat(value, width=79, sort_dicts=False) if not isinstance(value, str) else repr(value)
    if len(text) > LONGEST_TEXT:
        text = f"{text[:LONGEST_TEXT]}…"
    return f'<div class="output text_plain"><pre>{escape(text)}</pre></div>'


def _offered(value: object, form: str) -> Any:
    method = None if isinstance(value, type) else getattr(value, f"_repr_{form}_", None)
    return method and method()


def _from_markdown(text: str) -> str:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def delimited(formula: str, options: dict[str, Any]) -> str:
        return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(escape(formula))

    return str(MarkdownIt().enable("table").use(dollarmath_plugin, renderer=delimited).render(text))


class Fault(NamedTuple):
    """An error, and the last line of the failing cell that led to it (0 if there is none)."""

    text: str
    line: int


def fault(error: BaseException, cell: int) -> Fault:
    """A traceback of the notebook's own lines only: the library's mean nothing to a reader."""
    steps = [(f.filename, f.lineno or 0, f.line) for f in extract_tb(error.__traceback__)]
    reason = "".join(format_exception_only(error)).strip()
    if isinstance(error, SyntaxError) and error.filename == f"<cell {cell}>":
        steps = [(error.filename, error.lineno or 0, (error.text or "").strip())]
        reason = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, KeyboardInterrupt):
        reason = "You stopped it here."
    elif isinstance(error, ModuleNotFoundError):
        reason += ". The page has gamelib, sympy and numpy. For others, download this notebook."
    lines, last = [], 0
    for file, number, code in dict.fromkeys(steps):  # An endless recursion repeats its lines.
        if file == f"<cell {cell}>":
            lines.append(f"Line {number}: {code}")
            last = number
        elif CELL_FILE.fullmatch(file):
            lines.append(f"Line {number} of another cell: {code}")
    return Fault("\n".join([*lines, reason[:LONGEST_TEXT]]), last)
