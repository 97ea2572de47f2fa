"""`fairdeal board`."""

from functools import partial

from fairdeal_client.cli.output import complain, say
from fairdeal_client.cli.tables import Destination, TableQuery, fetch_rows, find_club, rows_note
from fairdeal_client.dates import read_date
from fairdeal_client.saved.downloads import as_json, find_day
from fairdeal_client.session import Session
from fairdeal_client.wording import board_facts, board_lines, dotted
from fairdeal_protocol.csv_tables import boards_csv
from fairdeal_protocol.own_row import rows_with_mine
from fairdeal_protocol.replies import Board


async def print_boards(session: Session, query: TableQuery, destination: Destination) -> None:
    destination.check()
    client = session.client
    today = await session.today()
    date = today.date if query.date is None else read_date(query.date, today.date)
    if query.variant is None:
        deals = today.deals if date == today.date else (await find_day(client, date)).deals
        variants = [deal.variant for deal in deals]
    else:
        variants = [query.variant]
    ask = partial(client.board, date=date, club=await find_club(client, query.club), bots=query.bots)
    boards = [await fetch_rows(partial(ask, variant), query) for variant in variants]
    if destination.form == "json":
        destination.write(as_json(boards if query.variant is None else boards[0]))
    elif destination.form == "csv":
        destination.write_csv(boards_csv(boards))
    else:
        say("\n\n".join(_as_table(session.title(board.variant), board) for board in boards))
    if session.warning:
        complain(session.warning)


def _as_table(title: str, board: Board) -> str:
    rows = rows_with_mine(board)
    lines = board_lines(board, rows) if rows else []
    if not board.total:
        lines = ["No results."]
    return "\n".join([dotted(title, "bots" if board.bots else None, board_facts(board)), *lines, *rows_note(board)])
