"""Adds deals to a game's catalogue until each level has enough: `python -m scripts.fill_catalogue GAME HOW_MANY`.

It is for the games that a simulated crowd rates. The rows that are there are rated again, and keep their par, which is
what takes long to find. A new row is a deal that would do for a daily, and has the par that the daily would have.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.paths import seeds_dir
from fairdeal_server.solver.catalogue import DIFFICULTIES, CatalogueEntry, every_entry
from fairdeal_server.solver.choosing import accept
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.reports import CSV_HEADER_WITH_WIN_RATE


def rated_again(variant: Variant, entry: CatalogueEntry) -> CatalogueEntry:
    rating = SOLVERS[variant.name].levels.rate(variant, variant.deal(numbered_deal(entry.number)), line=())
    return replace(entry, difficulty=rating.difficulty, win_rate=rating.win_rate)


def further_deals(variant: Variant, known: list[CatalogueEntry], wanted: int) -> Iterator[CatalogueEntry]:
    offered = Counter(entry.difficulty for entry in known if entry.is_offered(variant))
    for number in count(max((entry.number for entry in known), default=0) + 1):
        if not (short := [level for level in DIFFICULTIES if offered[level] < wanted]):
            return
        for level in short:
            if found := accept(variant, variant.deal(numbered_deal(number)), level):
                offered[level] += 1
                yield CatalogueEntry(number, len(found.line), variant.par_is_proven, level, found.win_rate)
                break


def main(name: str, wanted: str) -> None:
    variant = VARIANTS[name]
    known = [rated_again(variant, entry) for entry in every_entry(name)]
    rows = [
        f"{entry.number},{entry.par},{str(entry.proven).lower()},{entry.difficulty},{entry.win_rate}"
        for entry in [*known, *further_deals(variant, known, int(wanted))]
    ]
    (seeds_dir() / f"{name}.csv").write_text("\n".join([CSV_HEADER_WITH_WIN_RATE, *rows, ""]), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
