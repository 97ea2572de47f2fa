"""Backups as files: what kind one is, and writing one whole or not at all."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path

from filelock import FileLock

_DRAFT = re.compile(r"\..+\.\w{8}\.partial(-journal)?")


class BadBackup(Exception):
    """The message says what is wrong with the file, to follow its name."""


class Kind(StrEnum):
    SQLITE = "SQLite"
    POSTGRES = "PostgreSQL"


def kind_of(file: Path) -> Kind:
    with file.open("rb") as opened:
        start = opened.read(16)
    if start == b"SQLite format 3\0":
        return Kind.SQLITE
    if start.startswith(b"PGDMP"):
        return Kind.POSTGRES
    if start.startswith((b"\x1f\x8b", b"PK", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")):
        raise BadBackup("is compressed. Unpack it first")
    raise BadBackup("isn't a file that `fairdeal-server backup` wrote" if start else "is empty")


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """Yields an empty file that only its owner can read. If the block succeeds, it takes the target's place, durably.

    The draft lies in a hidden folder, with whatever SQLite writes beside it and a lock that shows it to be in use.
    """
    sweep_drafts(target.parent)
    folder = Path(tempfile.mkdtemp(dir=target.parent, prefix=f".{target.name[:40]}.", suffix=".partial"))
    try:
        with FileLock(folder / "lock"):
            draft = folder / "draft"
            draft.touch(0o600)
            yield draft
            _sync(draft, os.O_RDWR)
            draft.replace(target)
            if sys.platform != "win32":
                _sync(target.parent, os.O_RDONLY)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def sweep_drafts(folder: Path) -> None:
    """Deletes the drafts that killed processes have left. One that is being written, or is another user's, stays."""
    for path in folder.glob(".*.partial*"):
        if not _DRAFT.fullmatch(path.name) or path.is_symlink():
            continue
        with suppress(OSError):  # a lock's Timeout is one too
            if path.is_dir():
                with FileLock(path / "lock", timeout=0):
                    shutil.rmtree(path)
            else:
                path.unlink()  # An earlier release drafted in a plain file


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
