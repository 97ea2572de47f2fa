"""Compiles kernels on first use, and keeps the machine code for later processes."""

import hashlib
import os
import pickletools
import tempfile
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_SOLVER = Path(__file__).parents[2]


def cache_folder(sources: Path = _SOLVER) -> Path | None:
    """Returns the first place that can be written, or None.

    numba notices a change to a kernel's own file, but not to a helper's, so the folder is named after every file of the
    solver.
    """
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources.rglob("*.py")))).hexdigest()
    for place in (os.environ.get("NUMBA_CACHE_DIR"), sources / "__pycache__", platformdirs.user_cache_dir("fairdeal")):
        if place and _can_write(folder := Path(place) / f"kernels-{digest[:16]}"):
            return folder
    return None


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def discard_broken_files(folder: Path) -> None:
    """Deletes the files that a power cut has left empty or cut short.

    numba fails on those, but replaces missing ones.
    """
    for file in folder.rglob("*.nb[ic]"):
        with suppress(OSError):  # another worker may have removed it
            if not _is_whole(file.read_bytes()):
                file.unlink()


def _is_whole(content: bytes) -> bool:
    """Returns whether it is one pickle or more. They are walked through, and not loaded."""
    stream = BytesIO(content)
    try:
        while stream.tell() < len(content):
            list(pickletools.genops(stream))
    except ValueError:
        return False
    return bool(content)


_njit: Any = numba.njit  # its type hints lack the options that leave out wrappers
_CACHE = cache_folder()
if _CACHE:
    discard_broken_files(_CACHE)
    vars(numba.config)["CACHE_DIR"] = str(_CACHE)


_event: Any = event  # It has no type hints.
_COMPILING = _event.TimingListener()
_event.register("numba:compile", _COMPILING)


def has_cached_new_code() -> bool:
    """Returns whether this process has compiled anything that later processes can load instead."""
    return bool(_CACHE and _COMPILING.done)


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls."""
    return cast(Function, _njit(cache=bool(_CACHE), nogil=True, no_cfunc_wrapper=True)(function))


def helper(function: Function) -> Function:
    """Compiles a function that only kernels call. It is cached as part of them, and needs no wrapper compiled."""
    return cast(
        Function, _njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False, error_model="numpy")(function)
    )
