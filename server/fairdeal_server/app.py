"""Wires the services together, routes each request to one, and runs what must happen by itself."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from sqlalchemy import Connection

from fairdeal_protocol import replies, requests
from fairdeal_server import metrics
from fairdeal_server.clock import DAY, Clock
from fairdeal_server.core.change_listener import ChangeListener
from fairdeal_server.core.context import Context
from fairdeal_server.core.gate import Gate
from fairdeal_server.core.rate_limits import Throttle
from fairdeal_server.core.tasks import cancel
from fairdeal_server.core.topics import Topics
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db import changes, schema
from fairdeal_server.db.database import Database, DatabaseDown
from fairdeal_server.db.store import Store
from fairdeal_server.features.accounts.handlers import GUESS_PERIOD, Accounts
from fairdeal_server.features.accounts.presence import Presence
from fairdeal_server.features.analysis.handlers import Analysis, SolverShares
from fairdeal_server.features.clubs import groups
from fairdeal_server.features.clubs.handlers import Clubs
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.choose_deals import DealChooser
from fairdeal_server.features.dailies.today import Lobby
from fairdeal_server.features.games.cache import GameCache
from fairdeal_server.features.games.playing import Playing
from fairdeal_server.features.games.spectating import Spectating
from fairdeal_server.features.leaderboards.archives import Archives
from fairdeal_server.features.leaderboards.boards import Boards
from fairdeal_server.features.leaderboards.profiles import Profiles
from fairdeal_server.features.leaderboards.sharing import Sharing
from fairdeal_server.features.races.handlers import Races
from fairdeal_server.settings import Settings
from fairdeal_server.solver.pool import SolverPool

log = logging.getLogger(__name__)

Handler = Callable[[Visitor, Any], Awaitable[replies.BaseReply]]
Chore = Callable[[], Awaitable[object]]

HEALTH_SECONDS = 2
IDLE_GAME_SECONDS = 120  # a game leaves the cache after one to two of these without a move


class App:
    def __init__(self, settings: Settings, database: Database, now: Clock) -> None:
        limits = settings.limits_in_force
        self.context = context = Context(settings, limits, now, Store(database), SolverPool(settings.solver_workers))
        self.topics = topics = Topics(limits.subscriptions_per_connection)
        self.presence = Presence(context, topics)
        self.cache = cache = GameCache(context, topics.touch)
        self._chooser = DealChooser(context)
        self.calendar = calendar = Calendar(context, self._chooser)
        self.gate = gate = Gate(context, calendar, cache)
        self._news = ChangeListener(context, calendar, cache, topics, self.presence)
        guesses = Throttle(now, limits.wrong_guesses_per_address, GUESS_PERIOD, "Too many wrong passwords or codes")
        shares = SolverShares(context)
        self._analysis = analysis = Analysis(context, calendar, cache, gate, shares)
        self._races = races = Races(context, cache, topics, guesses, shares)
        accounts, clubs = Accounts(context, self.presence, guesses), Clubs(context, guesses)
        lobby, playing = Lobby(context, calendar, cache), Playing(context, calendar, cache)
        boards, spectating = Boards(context, calendar, topics), Spectating(context, calendar, cache, gate, topics)
        self.routes: dict[type[requests.BaseRequest], Handler] = {
            requests.About: lobby.about,
            requests.Today: lobby.today,
            requests.Days: lobby.days,
            requests.Register: accounts.register,
            requests.Login: accounts.login,
            requests.LinkCode: accounts.link_code,
            requests.SetPassword: accounts.set_password,
            requests.SignOut: accounts.sign_out,
            requests.DeleteAccount: accounts.delete_account,
            requests.Start: playing.start,
            requests.Games: playing.games,
            requests.Resume: playing.resume,
            requests.Move: playing.move,
            requests.Resign: playing.resign,
            requests.Watch: spectating.watch,
            requests.Replay: spectating.replay,
            requests.Solution: spectating.solution,
            requests.Export: spectating.export,
            requests.Hint: analysis.hint,
            requests.Review: analysis.review,
            requests.Share: Sharing(context, cache).share,
            requests.Board: boards.board,
            requests.Subscribe: boards.subscribe,
            requests.Unsubscribe: boards.unsubscribe,
            requests.Season: boards.season,
            requests.Profile: Profiles(context, calendar).profile,
            requests.Archive: Archives(context, calendar).archive,
            requests.Clubs: clubs.clubs,
            requests.Club: clubs.club,
            requests.ClubCreate: clubs.create,
            requests.ClubJoin: clubs.join,
            requests.ClubLeave: clubs.leave,
            requests.ClubRemove: clubs.remove,
            requests.ClubNewCode: clubs.new_code,
            requests.Races: races.races,
            requests.RaceCreate: races.create,
            requests.RaceJoin: races.join,
            requests.RaceStart: races.start,
            requests.RaceLeave: races.leave,
        }
        self._tasks: list[asyncio.Task[None]] = []
        metrics.CACHED_GAMES.set_function(cache.__len__)

    async def start(self) -> None:
        """Opens the database. Today's deals may take longer: `calendar.open_today` waits for them."""
        database = self.context.store.database
        await asyncio.to_thread(schema.migrate, database)
        await self._news.begin()
        self._repeat(self._news.catch_up, self._news.wait)
        self.every(0.25, self.calendar.open_today)
        self.every(0.5, self._end_what_is_due)
        self.every(0.05, self._races.announce_starts)
        self.every(30, self.prepare_ahead)
        self.every(IDLE_GAME_SECONDS, self.tidy)
        if not database.file:
            from fairdeal_server.db.notifications import listen  # psycopg takes a while to import

            self._tasks.append(asyncio.create_task(listen(database.url, self._news.take_hints)))
            self.every(1, self._news.poll_games)

    async def catch_up(self) -> None:
        """Does at once what the chores would do within a second."""
        await self.calendar.open_today()
        await self._end_what_is_due()
        await self._races.announce_starts()
        await self._news.catch_up()

    async def is_healthy(self) -> bool:
        try:
            async with asyncio.timeout(HEALTH_SECONDS):
                return bool(self.calendar.open_day) and await self.context.store.is_working()
        except TimeoutError:
            return False

    async def stop_chores(self) -> None:
        await cancel(*self._tasks)
        for service in (self.topics, self.calendar, self._chooser, self._analysis):
            await service.close()

    async def close(self) -> None:
        await self.stop_chores()
        await self.context.solver.close()
        await self.context.store.close()

    async def _end_what_is_due(self) -> None:
        await self.cache.end_overdue()
        await self.calendar.close_due()

    async def prepare_ahead(self) -> None:
        await self._chooser.prepare_ahead((await self.calendar.open_today()).date)

    async def tidy(self) -> None:
        def tidy(connection: Connection) -> None:
            changes.prune(connection)
            groups.empty_idle_rooms(connection, self.context.now() - DAY)

        self.cache.forget_idle()
        await self.context.store.write(tidy)

    def every(self, seconds: float, chore: Chore) -> None:
        # Chores look at the injected clock often instead of sleeping until a moment, so a jump in time misleads none.
        self._repeat(chore, partial(asyncio.sleep, seconds))

    def _repeat(self, chore: Chore, wait: Chore) -> None:
        async def repeat() -> None:
            while True:
                try:
                    await chore()
                except DatabaseDown:
                    pass  # the store has logged it
                except Exception:
                    log.exception("a chore failed, and will be tried again", extra={"chore": chore.__name__})
                    await asyncio.sleep(5)
                await wait()

        self._tasks.append(asyncio.create_task(repeat()))
