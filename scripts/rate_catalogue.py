"""Labels Vineyard's catalogue again, and adds deals until each level has enough: `python -m scripts.rate_catalogue`.

The rows that are there keep their par, which is what takes long to find.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.paths import seeds_dir
from fairdeal_server.solver.answers import BANDS
from fairdeal_server.solver.catalogue import Entry, every_entry
from fairdeal_server.solver.games.vineyard.crowd import outcomes
from fairdeal_server.solver.games.vineyard.levels import difficulty_of, win_rate_within
from fairdeal_server.solver.reports import CSV_HEADER_WITH_WIN_RATE
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import solve

VINEYARD = VARIANTS["vineyard"]
AT_EACH_LEVEL = 220
POSITIONS_FOR_PAR = 200_000


def rated_again(entry: Entry) -> Entry:
    win_rate = sum(outcomes(VINEYARD, VINEYARD.deal(numbered_deal(entry.number))))
    return Entry(entry.number, entry.par, entry.proven, difficulty_of(win_rate), win_rate)


def further_deals(known: list[Entry]) -> Iterator[Entry]:
    offered = Counter(entry.difficulty for entry in known if entry.is_offered)
    for number in count(max(entry.number for entry in known) + 1):
        short = [band for level, band in BANDS.items() if offered[level] < AT_EACH_LEVEL]
        if not short:
            return
        start = VINEYARD.deal(numbered_deal(number))
        win_rate = win_rate_within(VINEYARD, start, range(short[-1].start, short[0].stop))
        if win_rate is not None and any(win_rate in band for band in short):
            solution = solve(VINEYARD, start, Budget(POSITIONS_FOR_PAR), par=True)
            if solution.proven:
                offered[difficulty_of(win_rate)] += 1
                yield Entry(number, len(solution.line), True, difficulty_of(win_rate), win_rate)


def main() -> None:
    known = [rated_again(entry) for entry in every_entry(VINEYARD.name)]
    rows = [
        f"{entry.number},{entry.par},{str(entry.proven).lower()},{entry.difficulty},{entry.win_rate}"
        for entry in [*known, *further_deals(known)]
    ]
    (seeds_dir() / "vineyard.csv").write_text("\n".join([CSV_HEADER_WITH_WIN_RATE, *rows, ""]), "utf-8")


if __name__ == "__main__":
    main()
