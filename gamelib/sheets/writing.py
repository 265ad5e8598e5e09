"""Writing files so that each is whole or absent: drafts first, which then take their names."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path


def check_new(paths: Iterable[Path]) -> None:
    """Refuse to replace a file, which may hold a term's work."""
    for path in paths:
        if path.parent.is_file():
            raise ValueError(f"{path.parent} is a file: give a folder")
        if path.exists() or path.is_symlink():
            raise ValueError(f"{path} already exists, so nothing was written: give another name")


def write_new(files: Mapping[Path, bytes]) -> None:
    """All of the files, or none if any is there already or cannot be written."""
    check_new(files)
    drafts = {path: _draft_of(path) for path in files}
    placed = []
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            _fill(drafts[path], content, path)
        check_new(files)
        for path, draft in drafts.items():
            placed.append(draft.replace(path))
    except BaseException:
        for path in filter(Path.exists, [*drafts.values(), *placed]):
            path.unlink()
        raise


def write_once(path: Path, content: bytes, overwrite: bool) -> None:
    """Writing the same thing again is harmless, so only a file that differs is protected."""
    if not overwrite and path.exists() and path.read_bytes() != content:
        raise FileExistsError(
            f"{path} already holds something else: give another name, or replace it "
            "(--overwrite, or overwrite=True in Python)"
        )
    target = path.resolve()  # A link stays a link.
    draft = _draft_of(target)
    try:
        _fill(draft, content, path)
        if target.exists():
            target.open("ab").close()  # A read-only file stays protected.
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{os.urandom(6).hex()}.draft")


def _fill(draft: Path, content: bytes, path: Path) -> None:
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # Some disks only now say that they are full.
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
