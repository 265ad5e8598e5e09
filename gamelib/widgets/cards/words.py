"""Turning a game's log, which speaks of everybody by name, towards the reader."""

import re

YOU = 0  # the reader's seat
YOUR_NAME = "You"
_IRREGULAR = {"has": "have", "does": "do", "goes": "go", "is": "are"}
_OWN = {"their": "your", "they": "you"}


def to_you(text: str) -> str:
    """Sentences about a player called You, put into the second person."""
    return " ".join(map(_sentence, re.split(r"(?<=[.!?]) ", text)))


def _sentence(text: str) -> str:
    text = re.sub(r"\b(You (?:wrongly )?)(\w+s)\b", _conjugate, text)
    if re.search(r"^You |You (must|may) ", text):  # the reader is the subject
        text = re.sub(r"( and )(discards|hands)\b", _conjugate, text)
        text = re.sub(r"\b(their|they)\b", lambda word: _OWN[word[0]], text)
    return re.sub(r"(?<=.)\bYou(r?)\b", r"you\1", text.replace("You’s", "Your"))


def _conjugate(phrase: re.Match[str]) -> str:
    before, verb = phrase.groups()
    return before + _IRREGULAR.get(verb, verb.removesuffix("s"))
