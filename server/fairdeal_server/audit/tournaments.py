"""Checks a tournament's table against its deals and their games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from fairdeal_protocol.replies import Archive, Tournament
from fairdeal_protocol.rows import TournamentRow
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
            earned = points(claimed_result(game), par=len(deal.par_line), step=deal.step)
            counted[game.name].append(Totals(earned, game.moves, game.time_ms, played=1))
    if table.total != len(table.rows):
        yield f"the table should have {table.total} rows, but has {len(table.rows)}"
    for name in counted.keys() - {row.name for row in table.rows}:
        yield f"{name[:40]} played, but isn't on the table"

    def totals_of(row: TournamentRow) -> Totals:
        """Returns a row's totals. The games of a deleted account are gone, so its row can only be taken at its word."""
        return Totals(row.points, row.moves, row.time_ms, row.played) if row.gone else totals(counted[row.name])

    rows = sorted(table.rows, key=lambda row: totals_of(row).order(table.scoring))
    for rank, row in zip(shared_ranks([totals_of(row).order(table.scoring) for row in rows]), rows, strict=True):
        due = totals_of(row)
        for field, value in {"rank": rank, "points": due.points, "moves": due.moves, "time_ms": due.time_ms}.items():
            if getattr(row, field) != value:
                yield f"{row.name[:40]}: {field} is {getattr(row, field)} on the table, but the games give {value}"
