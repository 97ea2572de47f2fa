"""The public catalogue of winnable numbered deals, one CSV file a game in `seeds/`."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from fairdeal_server.resources import seeds_dir
from fairdeal_server.solver.answers import DIFFICULTIES

__all__ = ["DIFFICULTIES", "Entry", "entries", "lookup"]


@dataclass(frozen=True)
class Entry:
    number: int
    par: int
    proven: bool
    difficulty: str


def lookup(variant: str, number: int) -> Entry | None:
    return _read(variant).get(number)


@cache
def entries(variant: str, difficulty: str) -> Sequence[Entry]:
    """The deals to draw from. One whose par isn't proven may be easier than it looks, so it is left out."""
    return tuple(entry for entry in _read(variant).values() if entry.proven and entry.difficulty == difficulty)


@cache
def _read(variant: str) -> dict[int, Entry]:
    path = seeds_dir() / f"{variant}.csv"
    if not path.is_file():
        return {}
    with path.open(encoding="utf-8", newline="") as file:
        return {
            int(row["deal"]): Entry(int(row["deal"]), int(row["par"]), row["proven"] == "true", row["difficulty"])
            for row in csv.DictReader(file)
        }
