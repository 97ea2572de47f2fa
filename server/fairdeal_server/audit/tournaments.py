"""Checks a tournament's table against its deals and their games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from fairdeal_protocol.replies import Archive, Tournament
from fairdeal_server.audit.games import claimed_result
from fairdeal_server.scoring.order import shared_ranks
from fairdeal_server.scoring.points import points
from fairdeal_server.scoring.tournaments import Totals, totals


def table_faults(table: Tournament, deals: Sequence[Archive]) -> Iterator[str]:
    announced = [(f"{table.code}/{deal.index + 1}", deal.variant, deal.commitment) for deal in table.deals]
    if announced != [(deal.date, deal.variant, deal.commitment) for deal in deals]:
        yield "the deals aren't those that the tournament lists"
    if {(deal.opens_at, deal.ends_at) for deal in deals} != {(table.starts_at, table.ends_at)}:
        yield "the deals don't all have the tournament's start and end"
    counted = defaultdict(list)
    for deal in deals:
        for game in (game for game in deal.games if game.rank is not None):
            counted[game.name].append(
                Totals(points(claimed_result(game), len(deal.par_line)), game.moves, game.time_ms)
            )
    if table.total != len(table.rows):
        yield f"the table should have {table.total} rows, but has {len(table.rows)}"
    for name in counted.keys() - {row.name for row in table.rows}:
        yield f"{name[:40]} played, but isn't on the table"
    rows = sorted(table.rows, key=lambda row: totals(counted[row.name]).order)
    for rank, row in zip(shared_ranks([totals(counted[row.name]).order for row in rows]), rows, strict=True):
        claimed, found = (row.rank, row.points, row.moves, row.time_ms), (rank, *totals(counted[row.name]))
        for field, was, due in zip(("rank", *Totals._fields), claimed, found, strict=True):
            if was != due:
                yield f"{row.name[:40]}: {field} is {was} on the table, but the games give {due}"
