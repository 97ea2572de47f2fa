"""Backups as files: what kind one is, and writing one whole or not at all."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path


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
    """An empty file that only its owner can read. If the block succeeds, it takes the target's place, durably."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name[:40]}.", suffix=".partial")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(target)
        if sys.platform != "win32":
            _sync(target.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
