"""People's text in a cell: comparing it, and keeping a spreadsheet from running it."""

import re
from unicodedata import combining, normalize

INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_FORMULA = "'*[-=+@#([]"


def plain(text: str) -> str:
    """What is left of a name or a heading without its case, its accents and its spare spaces."""
    letters = "".join(sign for sign in normalize("NFKD", text) if not combining(sign))
    return " ".join(letters.casefold().split())


def visible(text: str) -> str:
    return normalize("NFC", INVISIBLE.sub("", text))


def guarded(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    text = " ".join(text.split())
    return f"'{text}" if re.match(_FORMULA, text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and re.match(_FORMULA, text[1:]) else text
