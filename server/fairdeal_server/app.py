"""The list of features, and how they start and stop."""

import asyncio

from fairdeal_server.context import Context
from fairdeal_server.core.chores import Chores
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.changes import Changes
from fairdeal_server.db.database import Database, DatabaseDamaged, DatabaseGone
from fairdeal_server.features.accounts.feature import Accounts
from fairdeal_server.features.analysis.feature import Analysis
from fairdeal_server.features.clubs.feature import Clubs
from fairdeal_server.features.console.feature import Console
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.leaderboards.feature import Leaderboards
from fairdeal_server.features.links.feature import Links
from fairdeal_server.features.races.feature import Races
from fairdeal_server.features.tournaments.feature import Tournaments
from fairdeal_server.features.webhooks.feature import Webhooks
from fairdeal_server.node.change_listener import ChangeListener
from fairdeal_server.node.health import Health
from fairdeal_server.node.server_clock import JUMP, ServerClock
from fairdeal_server.operations.daily_backups import DailyBackups
from fairdeal_server.operations.upgrading import upgrade
from fairdeal_server.push.following import follow_route, unsubscribe_route
from fairdeal_server.settings import Settings, stored_settings
from fairdeal_server.settings.live import LiveSettings

NO_DEALS = "Today's deals can't be played yet"
PRUNE_SECONDS = 120


def subscribed_hooks() -> Hooks:
    """The server and the organiser's commands run the same ones."""
    hooks = Hooks()
    for feature in (Accounts, Games, Clubs, Dailies, Analysis, Leaderboards, Races, Tournaments, Console, Webhooks):
        feature.subscribe(hooks)
    return hooks


class App:
    def __init__(self, settings: Settings, database: Database, now: ServerClock) -> None:
        self.context = context = Context(settings, database, subscribed_hooks(), now)
        self._live_settings = LiveSettings(context)
        self.accounts = Accounts(context)
        self.games = Games(context)
        self.dailies = Dailies(context, self.games)
        self.analysis = Analysis(context, self.games, self.dailies)
        self.races = Races(context, self.games, self.accounts.presence)
        self.tournaments = Tournaments(context, self.games)
        self.webhooks = Webhooks(context, self.dailies)
        self.backups = DailyBackups(context)
        self._features = (
            self.accounts,
            self.games,
            Clubs(context),
            self.dailies,
            self.analysis,
            Leaderboards(context, self.games, self.dailies),
            self.races,
            self.tournaments,
            Links(context),
            Console(context, self.games, self._live_settings),
            self.webhooks,
            self.backups,
        )
        routes = [unsubscribe_route(context), *(route for feature in self._features for route in feature.routes)]
        self.routes = {route.request: route for route in (*routes, follow_route(context, routes))}
        self.chores = Chores()
        self.has_new_database = False
        self._listener = ChangeListener(context.store, context.topics, context.troubles, self._take_in)
        self.health = Health(context)
        context.confirm_time = self._confirm_time

    async def start(self) -> None:
        """Opens the database. Today's deals may take longer: `problem` tells when they are ready.

        With a SQLite file that is there but damaged, the server stays up to tell whoever asks.
        """
        try:
            await self._start()
        except DatabaseDamaged as damage:
            if isinstance(damage, DatabaseGone) or not self.context.store.database.file:
                raise
            self.context.store.outage.note_damage(damage)
            self.health.note_damage()

    async def _start(self) -> None:
        self.has_new_database = await asyncio.to_thread(upgrade, self.context.store.database, self.context.settings)
        await self.health.start(self.chores)
        await self.context.heartbeat.start()
        await self._listener.start(self.chores)
        await self._live_settings.start()  # after the listener's, so that no change falls between the two
        self.chores.every(1, self.context.heartbeat.beat)
        if self.context.store.database.file:
            self.chores.every(1, self.context.store.checkpoint)
        self.chores.every(PRUNE_SECONDS, self._prune_changes)
        for feature in self._features:
            for chore in feature.chores:
                self.chores.every(*chore)

    async def catch_up(self) -> None:
        """Does at once what the chores would do within a second."""
        await self._listener.catch_up()
        await self.health.look()
        await self.context.heartbeat.beat()
        for feature in self._features:
            for chore in feature.chores:
                if chore.seconds <= 1:
                    await chore.work()
        await self._listener.catch_up()

    async def problem(self) -> str | None:
        """Why players can't be served, or None."""
        return await self.health.problem() or (None if self.dailies.calendar.open_day else NO_DEALS)

    def see_off(self, visitor: Visitor) -> None:
        """Their connection has ended."""
        self.accounts.presence.sign_out(visitor)

    async def stop_chores(self) -> None:
        await self.chores.stop()
        await self.context.topics.close()
        for feature in self._features:
            await feature.close()

    async def close(self) -> None:
        await self.stop_chores()
        await self.context.heartbeat.stop()
        await self.context.solver.close()
        await self.context.store.close()

    async def _confirm_time(self) -> None:
        """The organiser can only set back a server that is far ahead of its machine, so others read nothing."""
        clock = self.context.now
        if clock.lead_ms > JUMP // 2 and await self._listener.is_waiting(changes.CLOCK):
            clock.lead_ms = 0

    async def _take_in(self, changed: Changes) -> None:
        if changes.CLOCK in changed.subjects:
            self.context.now.lead_ms = 0
        if changed.include(stored_settings.SUBJECT):
            await self._live_settings.reload()
        for feature in self._features:
            await feature.take_in(changed)

    async def _prune_changes(self) -> None:
        await self.context.store.write(changes.prune)
