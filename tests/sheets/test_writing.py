import errno
import os

import pytest

from gamelib.sheets import write_new, write_once


def held(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fill_the_disk(monkeypatch, room):
    def fsync(descriptor):
        if os.fstat(descriptor).st_size > room:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


def test_new_files_are_written_all_or_none(tmp_path):
    old, new = tmp_path / "old", tmp_path / "folder" / "new"
    write_new({old: b"mine"})
    for clash, cause in (old, "already exists"), (old / "inside", "is a file"):
        with pytest.raises(ValueError, match=cause):
            write_new({new: b"", clash: b"theirs"})
    assert held(tmp_path) == {"old": b"mine"}


def test_a_full_disk_leaves_nothing_to_block_the_retry(tmp_path, monkeypatch):
    files = {tmp_path / "set" / "short": b"1", tmp_path / "set" / "long": b"12345"}
    fill_the_disk(monkeypatch, 3)
    with pytest.raises(OSError, match=r"No space.*long"):
        write_new(files)
    assert held(tmp_path) == {}
    monkeypatch.undo()
    write_new(files)
    assert held(tmp_path) == {"short": b"1", "long": b"12345"}


def test_a_failed_overwrite_keeps_the_old_file(tmp_path, monkeypatch):
    write_once(tmp_path / "game", b"old", overwrite=False)
    fill_the_disk(monkeypatch, 3)
    with pytest.raises(OSError, match="No space"):
        write_once(tmp_path / "game", b"longer", overwrite=True)
    assert held(tmp_path) == {"game": b"old"}


def test_overwriting_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_once(link, b"new", overwrite=True)
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )
