"""A real server in the test's own event loop: a loopback port, a real database, and a clock that the test moves."""

from contextlib import AsyncExitStack, closing
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_server.clock import to_datetime, to_ms
from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.net.server import running
from fairdeal_server.settings import Limits, Settings
from tests.support.lines import numbers_with_lines, winning_line
from tests.support.player import RawPlayer

NOON = "2026-12-25T12:00:00Z"  # a Friday


class Clock:
    """`advance` lets time pass. `step` sets the machine's clock, which the monotonic one doesn't feel."""

    def __init__(self, moment=NOON):
        self.set(moment)
        self._stepped_ms = 0

    def __call__(self):
        return self.ms

    def monotonic(self):
        return self.ms - self._stepped_ms

    def step(self, **duration):
        self._stepped_ms += timedelta(**duration) // timedelta(milliseconds=1)
        self.advance(**duration)

    def set(self, moment):
        self.ms = to_ms(datetime.fromisoformat(moment))

    def advance(self, **duration):
        self.ms += timedelta(**duration) // timedelta(milliseconds=1)


def planted_number(variant, day):
    numbers = numbers_with_lines(variant)
    return numbers[(date.fromisoformat(day) - date(2026, 12, 25)).days % len(numbers)]


def plant_dailies(database, variants, now, *, in_opened_days=True):
    """Stores numbered deals as the dailies around `now`, so that the server has no need to search."""
    with database.writing() as connection:
        for offset in (-1, 0, 1):
            day = str(to_datetime(now).date() + timedelta(days=offset))
            if not in_opened_days and days.find(connection, day):
                continue
            for variant in set(variants) - days.prepared_levels(connection, day).keys():
                withdrawals = len(days.withdrawn_hashes(connection, day).get(variant, ()))
                number = planted_number(variant, day)
                seed = f"{variant} {day}".encode().ljust(32 - withdrawals).ljust(32, b"!")
                line = tuple(winning_line(variant, number))
                daily = Deal("daily", variant, seed, "easy", day, cards=numbered_deal(number), candidate=0, line=line)
                days.add_daily(connection, daily)


@cache
def _migrated_sqlite_file():
    with TemporaryDirectory() as folder:
        with closing(Database(database_url("", Path(folder)))) as database:
            schema.migrate(database)
        return database.file.read_bytes()


def _migrate(database):
    """Running the migrations would be most of a short test, so a new SQLite file is a copy."""
    if database.file and not database.file.exists():
        database.file.touch(0o600)
        database.file.write_bytes(_migrated_sqlite_file())
    else:
        schema.migrate(database)


class ScratchServer:
    def __init__(self, *, clock=None, planted=True, **settings):
        """With `planted=False` the dailies come from the secret and the solver, as they do for users."""
        self.clock = clock or Clock()
        quiet = {"port": 0, "rate_limits": False, "days_ahead": 0, "backup_days": 0, "undecided": ()}
        # The clock jumps by days, which would close every visitor that hasn't asked anything yet.
        quiet["limits"] = Limits(first_request_seconds=10**9)
        self.settings = Settings(**quiet | settings)
        self.database = Database(database_url(self.settings.database, self.settings.data_dir))
        self._planted = planted
        self._running = None
        self._players = []

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.settings.port}/ws"

    @property
    def http_url(self):
        return f"http://127.0.0.1:{self.settings.port}"

    async def start(self, **changed_settings):
        self.settings = structs.replace(self.settings, **changed_settings)
        if self._planted:
            self.settings.data_dir.mkdir(parents=True, exist_ok=True)
            _migrate(self.database)
            plant_dailies(self.database, self.settings.variants, self.clock())
        stack = AsyncExitStack()
        self.server = await stack.enter_async_context(running(self.settings, self.clock, self.clock.monotonic))
        self._running, self.app = stack, self.server.app
        self.settings = structs.replace(self.settings, port=self.server.port)
        await self.app.catch_up()
        return self

    async def stop(self):
        if self._running:
            stack, self._running = self._running, None
            await stack.aclose()

    async def restart(self, **changed_settings):
        await self.stop()
        await self.start(**changed_settings)

    async def close(self):
        for player in self._players:
            player.socket.transport.abort()
        await self.stop()
        self.database.close()

    async def advance(self, **duration):
        """Moves the clock on, and lets the server do all that has come due."""
        if self._planted:
            later = self.clock() + timedelta(**duration) // timedelta(milliseconds=1)
            settings = self.app.context.settings if self._running else self.settings
            plant_dailies(self.database, settings.variants, later, in_opened_days=False)
        self.clock.advance(**duration)
        if self._running:
            await self.app.catch_up()

    async def step_clock(self, **duration):
        """Sets the machine's clock by so much, as a wrong time source or a correction would."""
        plant_dailies(
            self.database, self.settings.variants, self.clock() + timedelta(**duration) // timedelta(milliseconds=1)
        )
        self.clock.step(**duration)
        if self._running:
            await self.app.catch_up()

    def daily(self, variant):
        return self.app.features[Dailies].calendar.open_day.dailies[variant]

    def line(self, variant):
        return list(self.daily(variant).line)

    async def visitor(self, **options):
        self._players.append(await RawPlayer.connect(self, **options))
        return self._players[-1]

    async def player(self, name, **fields):
        return await self._signed_in("register", name=name, **fields)

    async def again(self, player):
        """Another connection of the same player."""
        return await self._signed_in("login", token=player.token)

    async def _signed_in(self, kind, **fields):
        player = await self.visitor()
        welcome = await player.get(kind, **fields)
        player.name, player.token = welcome["name"], welcome["token"]
        return player
