"""A day's archive and a player's games, gathered page by page."""

from collections.abc import Awaitable, Callable
from functools import partial

import msgspec

from fairdeal_client.client import Client
from fairdeal_client.errors import FairdealError
from fairdeal_protocol.archive import ARCHIVE_FORMAT, ArchiveFile
from fairdeal_protocol.replies import Archive
from fairdeal_protocol.rows import DayRow, ExportedGame

EXPORT_FORMAT = 1
_PAGE = 200


class ExportFile(msgspec.Struct):
    fairdeal_export: int  # EXPORT_FORMAT
    name: str
    games: list[ExportedGame]


async def fetch_export(client: Client) -> ExportFile:
    page = await client.export(limit=_PAGE)
    games = list(page.games)
    while page.games and len(games) < page.total:
        page = await client.export(limit=_PAGE, offset=len(games))
        games += page.games
    return ExportFile(EXPORT_FORMAT, page.name, games)


async def fetch_archive(client: Client, date: str, commitments_seen: dict[str, str]) -> ArchiveFile:
    day = await find_day(client, date)
    deals = [await _fetch_deal(partial(client.archive, deal.variant, date)) for deal in day.deals]
    return ArchiveFile(ARCHIVE_FORMAT, date, deals, commitments_seen)


async def fetch_tournament_archive(client: Client, code: str, commitments_seen: dict[str, str]) -> ArchiveFile:
    table = await client.tournament(code, limit=_PAGE)
    deals = [await _fetch_deal(partial(client.tournament_archive, code, deal.index)) for deal in table.deals]
    rows = list(table.rows)
    while len(rows) < table.total and (more := (await client.tournament(code, limit=_PAGE, offset=len(rows))).rows):
        rows += more
    whole = msgspec.structs.replace(table, id=msgspec.UNSET, me=None, rows=rows)
    return ArchiveFile(
        fairdeal_archive=ARCHIVE_FORMAT,
        date=table.code,
        deals=deals,
        commitments_seen=commitments_seen,
        tournament=whole,
    )


async def find_day(client: Client, date: str) -> DayRow:
    offset = 0
    while rows := (await client.days(limit=_PAGE, offset=offset)).rows:
        if found := next((day for day in rows if day.date == date), None):
            return found
        if rows[-1].date < date:
            break
        offset += len(rows)
    raise FairdealError(f"This server has no daily deals for {date}")


def broken_commitments(archive: ArchiveFile) -> list[str]:
    """Returns the variants whose hash isn't the one that was published on the day, or that have gone missing."""
    archived = {archive.key_of(deal): (deal.commitment, *deal.withdrawn) for deal in archive.deals}
    return [variant for variant, seen in archive.commitments_seen.items() if seen not in archived.get(variant, ())]


def as_json(content: object) -> bytes:
    return msgspec.json.encode(content) + b"\n"


async def _fetch_deal(ask: Callable[..., Awaitable[Archive]]) -> Archive:
    page = await ask(limit=_PAGE)
    games = list(page.games)
    while page.games and len(games) < page.total:
        page = await ask(limit=_PAGE, offset=len(games))
        games += page.games
    return msgspec.structs.replace(page, id=msgspec.UNSET, games=games)
