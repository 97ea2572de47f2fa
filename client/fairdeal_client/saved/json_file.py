"""A versioned JSON file in the user's settings folder."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from platformdirs import user_config_path

from fairdeal_client.errors import FairdealError
from fairdeal_client.saved.files import expand_home, reason, write_atomically
from fairdeal_protocol import text_files

FORMAT = 1


class Saved(msgspec.Struct, forbid_unknown_fields=True):
    """An unknown field is refused, because the next write would drop it."""

    format: int


S = TypeVar("S", bound=msgspec.Struct)


def settings_folder() -> Path:
    chosen = os.environ.get("FAIRDEAL_CLIENT_DIR")
    return expand_home(chosen) if chosen else user_config_path("fairdeal", appauthor=False)


class JsonFile(Generic[S]):
    def __init__(self, path: Path, kind: type[S]) -> None:
        self.path = path
        self._kind = kind

    def read(self) -> S:
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            return self._kind(format=FORMAT)
        except OSError as error:
            raise FairdealError(f"Can't read {self.path}: {reason(error)}") from None
        try:
            fields = json.loads(text_files.decode(content))
            version = msgspec.convert(fields, _Header).format
            if version > FORMAT:
                raise FairdealError(f"{self.path} was written by a newer Fairdeal. Update this one to use it")
            return msgspec.convert(fields, self._kind)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise FairdealError(
                f"{self.path} is damaged ({error}). It is untouched: repair it, or move it away to start afresh"
            ) from None

    @contextmanager
    def edit(self) -> Iterator[S]:
        """Reads afresh under a lock, so that two running clients keep each other's changes."""
        from filelock import FileLock  # slow to import, and most runs write nothing

        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".lock"), timeout=5, mode=0o600):
                yield (saved := self.read())
                write_atomically(self.path, msgspec.json.format(msgspec.json.encode(saved)) + b"\n")
        except OSError as error:
            raise FairdealError(
                f"Can't write in {self.path.parent}: {reason(error)}. Set FAIRDEAL_CLIENT_DIR to a folder of yours"
            ) from None


class _Header(msgspec.Struct):
    format: int
