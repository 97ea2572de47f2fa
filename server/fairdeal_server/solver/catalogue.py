"""The public catalogue of winnable numbered deals, one CSV file a game in `seeds/`."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.paths import seeds_dir
from fairdeal_server.solver.answers import BANDS, DIFFICULTIES

__all__ = ["DIFFICULTIES", "CatalogueEntry", "entries", "every_entry", "lookup"]


@dataclass(frozen=True)
class CatalogueEntry:
    number: int
    par: int
    proven: bool
    difficulty: str
    win_rate: int | None = None  # in percent, where a simulated crowd rates the game's deals

    def is_offered(self, variant: Variant) -> bool:
        """Returns whether its win rate, if known, is in its level's band, and its par is proven if the game's are."""
        is_in_band = self.win_rate is None or self.win_rate in BANDS[self.difficulty]
        return is_in_band and (self.proven or not variant.par_is_proven)


def lookup(variant: str, number: int) -> CatalogueEntry | None:
    return _read(variant).get(number)


def every_entry(variant: str) -> Sequence[CatalogueEntry]:
    return tuple(_read(variant).values())


@cache
def entries(variant: str, difficulty: str) -> Sequence[CatalogueEntry]:
    """Returns the deals to draw from."""
    offered = (entry for entry in _read(variant).values() if entry.is_offered(VARIANTS[variant]))
    return tuple(entry for entry in offered if entry.difficulty == difficulty)


@cache
def _read(variant: str) -> dict[int, CatalogueEntry]:
    path = seeds_dir() / f"{variant}.csv"
    if not path.is_file():
        return {}
    with path.open(encoding="utf-8", newline="") as file:
        return {entry.number: entry for entry in map(_entry, csv.DictReader(file))}


def _entry(row: dict[str, str]) -> CatalogueEntry:
    win_rate = int(row["win_rate"]) if row.get("win_rate") else None
    return CatalogueEntry(
        number=int(row["deal"]),
        par=int(row["par"]),
        proven=row["proven"] == "true",
        difficulty=row["difficulty"],
        win_rate=win_rate,
    )
