"""Finds the folders that lie inside an installed package, but at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def migrations_dir() -> Path:
    return _find("migrations")


def seeds_dir() -> Path:
    return _find("seeds")


def _find(name: str) -> Path:
    installed = _PACKAGE / "_data" / name
    return installed if installed.is_dir() else _PACKAGE.parents[1] / name
