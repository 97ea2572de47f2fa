"""Paths as people type them, and the folders that lie inside an installed package but elsewhere in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def migrations_dir() -> Path:
    return _find("migrations")


def seeds_dir() -> Path:
    return _find("seeds")


def web_dir() -> Path:
    return _find("client/web")


def expanded(path: str | Path) -> Path:
    """Returns the path with `~` spelt out. One that names no user stays as it was typed."""
    try:
        return Path(path).expanduser()
    except (RuntimeError, ValueError):
        return Path(path)


def _find(in_checkout: str) -> Path:
    installed = _PACKAGE / "_data" / Path(in_checkout).name
    return installed if installed.is_dir() else _PACKAGE.parents[1] / in_checkout
