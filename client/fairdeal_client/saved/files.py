"""Writing a file whole or not at all."""

import os
import tempfile
from pathlib import Path

from fairdeal_client.errors import FairdealError


def write_atomically(path: Path, content: bytes, *, private: bool = True) -> None:
    try:
        target = path.resolve()  # a link stays a link
        if target.exists() and not target.is_file():
            raise FairdealError(f"Can't write {path}: it isn't a plain file")
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".fairdeal-")  # readable by the user alone
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if not private:
                Path(draft).chmod(0o644)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except (OSError, ValueError, RuntimeError) as error:
        raise FairdealError(f"Can't write {path}: {reason(error)}") from None


def check_is_new(path: Path, advice: str) -> None:
    if os.path.lexists(path):
        raise FairdealError(f"{path} exists already. {advice}")


def reason(error: Exception) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


def expand_home(typed: str) -> Path:
    return Path(os.path.expanduser(typed))  # noqa: PTH111 - Path.expanduser raises on an unknown user
