"""Things that a server does beside moves. Each is planted before the server starts, and done when it is called."""

import asyncio
import subprocess
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from itertools import cycle

from sqlalchemy import Connection, select, update

from benchmarks.load import planting, veterans
from benchmarks.load.planting import Account
from benchmarks.load.players import granted, number_in, signed_in
from benchmarks.load.servers import SERVER, address
from fairdeal_server.clock import HOUR, SECOND, system_clock
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.db import changes, tables
from fairdeal_server.db.database import Database
from fairdeal_server.features.dailies import days
from fairdeal_server.features.webhooks import causes
from fairdeal_server.features.webhooks import stored as stored_webhooks
from tests.support.chat import StandInChat

Work = Callable[[int], AsyncIterator[None]]  # takes the server's port, and pauses once when it is ready to begin

REVIEWS = 20
EXPORTED_GAMES = 100
WEBHOOKS = 20


class SideWork:
    def __init__(self, database: Database, accounts: Sequence[Account], past_days: int, chat: StandInChat) -> None:
        """Most kinds of work use up one of the past days."""
        self._database = database
        self._accounts = accounts
        self._chat = chat
        self._days_ago = iter(range(past_days, 0, -1))

    def reviews(self) -> Work:
        (account,) = planting.plant_players(self._database, 1)

        async def review(port: int) -> AsyncIterator[None]:
            wire = await signed_in(port, account)
            yield
            for _, ((variant, number), line) in zip(range(REVIEWS), cycle(planting.LINES.items())):
                game = number_in(await granted(wire, type="start", variant=variant, deal=number), b"game")
                for version, move in enumerate(line[:40]):
                    await granted(wire, type="move", game=game, version=version, move=move)
                await granted(wire, type="resign", game=game)
                await granted(wire, type="review", game=game)
            wire.close()

        return review

    def backup(self) -> Work:
        async def back_up(port: int) -> AsyncIterator[None]:
            yield
            with tempfile.TemporaryDirectory() as folder:
                command = [SERVER, "backup", f"{folder}/backup", "--database", address(self._database)]
                await asyncio.to_thread(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)

        return back_up

    def closing(self) -> Work:
        """Of a day on which every player has left a game unfinished."""
        day = self._past_day()
        planting.plant_games(self._database, day, self._accounts)

        async def close(port: int) -> AsyncIterator[None]:
            soon = system_clock() + SECOND
            self._bring_closing_forward(day, soon)
            yield
            await self._until(lambda connection: not days.due(connection, soon))
            await self._until(_all_is_sent)

        return close

    def webhooks(self) -> Work:
        """A digest to each. They stay, so a later closing sends its own to them too."""
        day = self._past_day()
        veterans.plant_past(self._database, planting.plant_players(self._database, 1)[0], [day], times=1)

        def queue() -> None:
            with self._database.writing() as connection:
                causes.day_closed(connection, day.date)

        async def send(port: int) -> AsyncIterator[None]:
            with self._database.writing() as connection:
                for number in range(len(stored_webhooks.every(connection)), WEBHOOKS):
                    place = self._chat.address(str(number))
                    stored_webhooks.add(connection, Actor(None, system_clock()), place, "slack", None)
                connection.execute(update(tables.days).where(tables.days.c.date == day.date).values(closed=True))
            before = len(self._chat.posts["0"])
            yield
            await asyncio.to_thread(queue)
            await self._chat.received("0", before + 1)
            await self._until(_all_is_sent)

        return send

    def export(self) -> Work:
        account = self._big_account()

        async def export(port: int) -> AsyncIterator[None]:
            wire = await signed_in(port, account)
            yield
            await granted(wire, type="export", limit=EXPORTED_GAMES)
            wire.close()

        return export

    def deletion(self) -> Work:
        account = self._big_account()
        is_there = select(tables.players.c.id).where(tables.players.c.id == account.id)

        async def delete(port: int) -> AsyncIterator[None]:
            wire = await signed_in(port, account)
            yield
            await granted(wire, type="delete_account", name=f"Player {account.id}")
            await self._until(lambda connection: not connection.scalar(is_there))
            wire.close()

        return delete

    def _past_day(self) -> days.Day:
        days_ago = next(self._days_ago)
        return planting.plant_day(self._database, days_ago, ends_in_ms=-HOUR // 60 - days_ago)

    def _big_account(self) -> Account:
        (account,) = planting.plant_players(self._database, 1)
        veterans.plant_past(self._database, account, [self._past_day()], times=10)
        return account

    def _bring_closing_forward(self, day: days.Day, closes_ms: int) -> None:
        with self._database.writing() as connection:
            connection.execute(update(tables.days).where(tables.days.c.date == day.date).values(closes_ms=closes_ms))
            unfinished = tables.games.c.status.is_(None), tables.games.c.closes_ms == day.closes_ms
            connection.execute(update(tables.games).where(*unfinished).values(closes_ms=closes_ms))
            changes.announce(connection, changes.DAYS)

    async def _until(self, is_done: Callable[[Connection], bool]) -> None:
        def look() -> bool:
            with self._database.reading() as connection:
                return is_done(connection)

        while not await asyncio.to_thread(look):
            await asyncio.sleep(0.5)


def _all_is_sent(connection: Connection) -> bool:
    return not connection.scalar(select(tables.outbox.c.id).limit(1))
