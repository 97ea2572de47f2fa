"""What `fairdeal board` and `fairdeal season` share: whose rows, all their pages, and where the output goes."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from fairdeal_client.cli.output import emit, say
from fairdeal_client.cli.save import ADVICE
from fairdeal_client.client import Client
from fairdeal_client.errors import FairdealError
from fairdeal_client.saved.files import check_is_new, write_atomically
from fairdeal_client.typed import folded
from fairdeal_protocol.replies import Board, Season

Table = TypeVar("Table", Board, Season)

_PAGE = 200
_MOST_READINGS = 3


@dataclass(frozen=True)
class TableQuery:
    variant: str | None
    date: str | None
    limit: int  # 0 for all
    offset: int
    club: str | None
    bots: bool


@dataclass(frozen=True)
class Destination:
    form: str  # "json", "csv", or empty for a table to read
    file: Path | None
    force: bool

    def check(self) -> None:
        if self.file and not self.force:
            check_is_new(self.file, ADVICE)

    def write_csv(self, text: str) -> None:
        # Without its byte order mark, Excel misreads a file. With it, many programs misread the first column's name.
        self.write(text.encode("utf-8-sig" if self.file else "utf-8"))

    def write(self, content: bytes) -> None:
        if self.file:
            write_atomically(self.file, content, private=False)
            say(f"Saved {self.file}")
        else:
            emit(content)


async def find_club(client: Client, name: str | None) -> int | None:
    if name is None:
        return None
    clubs = (await client.clubs()).rows
    for club in clubs:
        if folded(club.name) == folded(name):
            return club.club
    raise FairdealError(f"You aren't in a club called {name!r}. Yours: {', '.join(c.name for c in clubs) or 'none'}")


async def fetch_rows(ask: Callable[..., Awaitable[Table]], query: TableQuery) -> Table:
    """Fetches a table's rows, page by page, with `ask(limit=, offset=)`.

    If a row moves up between two pages and is missed, all are read again.
    """
    end = query.offset + (query.limit or 2**31)
    for _ in range(_MOST_READINGS):
        by_name: dict[str, Any] = {}
        offset = query.offset
        while True:
            page = await ask(limit=min(_PAGE, end - offset), offset=offset)
            by_name |= {row.name: row for row in page.rows}
            offset += len(page.rows)
            if not page.rows or offset >= min(end, page.total):
                break
        if len(by_name) == offset - query.offset:
            break
    return msgspec.structs.replace(page, id=msgspec.UNSET, offset=query.offset, rows=list(by_name.values()))


def rows_note(table: Board | Season) -> list[str]:
    """Returns a last line that says how much more the table holds, or nothing if all of it was printed."""
    if len(table.rows) == table.total:
        return []
    if not table.rows:
        return [] if table.me else ["No results this far down."]
    return [f"Rows {table.offset + 1} to {table.offset + len(table.rows)} of {table.total}; --limit 0 has all."]
