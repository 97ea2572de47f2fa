"""`fairdeal board`."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from fairdeal_client.cli.dates import read_date
from fairdeal_client.cli.output import complain, emit, say
from fairdeal_client.cli.save import ADVICE
from fairdeal_client.client import Client
from fairdeal_client.errors import FairdealError
from fairdeal_client.saved.downloads import as_json, find_day
from fairdeal_client.saved.files import check_is_new, write_atomically
from fairdeal_client.session import Session
from fairdeal_client.typed import folded
from fairdeal_client.wording import board_facts, board_lines, dotted
from fairdeal_protocol.csv_tables import boards_csv
from fairdeal_protocol.own_row import rows_with_mine
from fairdeal_protocol.replies import Board
from fairdeal_protocol.rows import BoardRow

_PAGE = 200


@dataclass(frozen=True)
class BoardQuery:
    variant: str | None
    date: str | None
    limit: int  # 0 for all
    offset: int
    club: str | None
    bots: bool


async def print_boards(session: Session, query: BoardQuery, form: str, file: Path | None, force: bool) -> None:
    if file and not force:
        check_is_new(file, ADVICE)
    client = session.client
    today = await session.today()
    date = today.date if query.date is None else read_date(query.date, today.date)
    if query.variant is None:
        deals = today.deals if date == today.date else (await find_day(client, date)).deals
        variants = [deal.variant for deal in deals]
    else:
        variants = [query.variant]
    club = None if query.club is None else await _find_club(client, query.club)
    boards = [await _fetch(client, query, variant, date, club) for variant in variants]
    if form == "json":
        content = as_json(boards if query.variant is None else boards[0])
    elif form == "csv":
        # Without its byte order mark, Excel misreads a file. With it, many programs misread the first column's name.
        content = boards_csv(boards).encode("utf-8-sig" if file else "utf-8")
    if not form:
        say("\n\n".join(_as_table(session.title(board.variant), board) for board in boards))
    elif file:
        write_atomically(file, content, private=False)
        say(f"Saved {file}")
    else:
        emit(content)
    if session.warning:
        complain(session.warning)


async def _find_club(client: Client, name: str) -> int:
    clubs = (await client.clubs()).rows
    for club in clubs:
        if folded(club.name) == folded(name):
            return club.club
    raise FairdealError(f"You aren't in a club called {name!r}. Yours: {', '.join(c.name for c in clubs) or 'none'}")


async def _fetch(client: Client, query: BoardQuery, variant: str, date: str, club: int | None) -> Board:
    # By game, since a result that arrives between two pages pushes a row onto both.
    rows: dict[int, BoardRow] = {}
    offset, end = query.offset, query.offset + (query.limit or 2**31)
    while True:
        page = await client.board(
            variant, date, limit=min(_PAGE, end - offset), offset=offset, club=club, bots=query.bots
        )
        rows |= {row.game: row for row in page.rows}
        offset += len(page.rows)
        if not page.rows or offset >= min(end, page.total):
            return msgspec.structs.replace(page, id=msgspec.UNSET, offset=query.offset, rows=list(rows.values()))


def _as_table(title: str, board: Board) -> str:
    rows = rows_with_mine(board)
    lines = board_lines(board, rows) if rows else ["No results this far down." if board.total else "No results."]
    if board.rows and len(board.rows) < board.total:
        lines.append(
            f"Rows {board.offset + 1} to {board.offset + len(board.rows)} of {board.total}; --limit 0 has all."
        )
    return "\n".join([dotted(title, "bots" if board.bots else None, board_facts(board)), *lines])
