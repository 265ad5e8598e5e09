"""A state as text for a link, and a reader's file as text for a state."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from typing import Any

from gamelib.widgets.kit.state import State, checked
from gamelib.widgets.kit.versions import MAX_UPLOAD

VERSION = "1"
LARGEST_LINK = 1_000_000  # Bytes, once unpacked.


@lru_cache(maxsize=64)  # A page asks for the state at every step.
def pack(content: bytes) -> str:
    return urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def unpack(text: str, largest: int = MAX_UPLOAD) -> bytes:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(urlsafe_b64decode(text + "=="), largest + 1)
    except zlib.error as error:
        raise ValueError("The data is damaged.") from error
    if not inflater.eof:
        raise ValueError("The data is cut short, or too large.")
    return content


def pack_file(name: str, content: bytes, answers: dict[str, str]) -> dict[str, Any]:
    """A reader's file, with their answers to any questions about it."""
    return {"name": name, "content": pack(content), "answers": answers}


def unpack_file(data: Any) -> tuple[str, bytes, dict[str, str]]:
    file = checked(data, {"name": str, "content": str, "answers": dict})
    checked(list(file["answers"].values()), [str])
    return file["name"], unpack(file["content"]), file["answers"]


def to_link(state: State) -> str:
    return f"{VERSION}.{pack(json.dumps(state, separators=(',', ':')).encode())}"


def from_link(text: str) -> Any:
    version, _, packed = text.partition(".")
    if version != VERSION:
        raise ValueError("This link is damaged, or comes from a later edition of the book.")
    try:
        return json.loads(unpack(packed, LARGEST_LINK))
    except (ValueError, RecursionError) as error:
        raise ValueError("This link is damaged. Was all of it copied?") from error
