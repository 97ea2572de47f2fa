"""The list of features, and how they start and stop."""

import asyncio
from collections import Counter
from typing import Any, get_args

from fairdeal_protocol import requests
from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.chores import Chores
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.changes import Changes
from fairdeal_server.db.database import Database, DatabaseDamaged, DatabaseGone
from fairdeal_server.features.accounts.codes import code_info_route
from fairdeal_server.features.accounts.feature import Accounts
from fairdeal_server.features.analysis.feature import Analysis
from fairdeal_server.features.clubs.feature import Clubs
from fairdeal_server.features.console.feature import Console
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.leaderboards.feature import Leaderboards
from fairdeal_server.features.league.feature import League
from fairdeal_server.features.links.feature import Links
from fairdeal_server.features.races.feature import Races
from fairdeal_server.features.tournaments.feature import Tournaments
from fairdeal_server.features.webhooks.feature import Webhooks
from fairdeal_server.node.health import Health
from fairdeal_server.node.server_clock import ServerClock
from fairdeal_server.operations.daily_backups import DailyBackups
from fairdeal_server.operations.upgrading import upgrade
from fairdeal_server.push.following import Following
from fairdeal_server.settings import Settings, stored_settings

NO_DEALS = "Today's deals can't be played yet"
PRUNE_SECONDS = 120


# Each may use those before it.
FEATURES: tuple[type[Feature], ...] = (
    Accounts,
    Games,
    Clubs,
    Dailies,
    Analysis,
    Leaderboards,
    League,
    Races,
    Tournaments,
    Links,
    Console,
    Webhooks,
    DailyBackups,
)


def subscribed_hooks() -> Hooks:
    """Returns the hooks with every feature's subscribers. The server and the organiser's commands run the same ones."""
    hooks = Hooks()
    for feature in FEATURES:
        feature.subscribe(hooks)
    return hooks


class App:
    def __init__(self, settings: Settings, database: Database, now: ServerClock, page_version: str) -> None:
        self.context = context = Context(settings, database, subscribed_hooks(), now, page_version)
        self.features = Features(context, FEATURES)
        self.code_kinds = [kind for feature in self.features for kind in feature.code_kinds]
        routes = [route for feature in self.features for route in feature.routes]
        routes += [code_info_route(context, self.code_kinds), *Following(context.publisher, routes).routes]
        self.routes = _by_request(routes)
        self.chores = Chores(now)
        self.has_new_database = False
        self.health = Health(context.store, now, context.solver, context.troubles)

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
        await self.context.change_listener.start(self.chores, self._on_change)
        await self.context.live_settings.start()  # after the listener's, so that no change falls between the two
        self.chores.every(1, self.context.heartbeat.beat)
        if self.context.store.database.file:
            self.chores.repeat(self.context.store.checkpoint, self.context.store.wait_until_checkpoint_is_due)
        self.chores.every(PRUNE_SECONDS, self._prune_changes)
        for feature in self.features:
            for chore in feature.chores:
                self.chores.start(chore)

    async def catch_up(self) -> None:
        """Does at once the chores that are due, except those that wait for the solver."""
        await self.context.change_listener.catch_up(self._on_change)
        await self.health.look()
        await self.context.heartbeat.beat()
        for feature in self.features:
            for chore in feature.chores:
                if not chore.waits_for_solver:
                    await self.context.change_listener.catch_up(self._on_change)
                    await chore.run_if_due(self.context.now)
        await self.context.change_listener.catch_up(self._on_change)

    async def problem(self) -> str | None:
        """Returns why players can't be served, or None."""
        return await self.health.problem() or (None if self.features[Dailies].calendar.open_day else NO_DEALS)

    def on_disconnect(self, visitor: Visitor) -> None:
        """Signs out a visitor whose connection has ended."""
        self.features[Accounts].presence.sign_out(visitor)

    async def stop_chores(self) -> None:
        await self.chores.stop()
        await self.context.publisher.close()
        for feature in self.features:
            await feature.close()

    async def close(self) -> None:
        await self.stop_chores()
        await self.context.heartbeat.stop()
        await self.context.solver.close()
        await self.context.store.close()

    async def _on_change(self, changed: Changes) -> None:
        if changed.include(stored_settings.SUBJECT):
            await self.context.live_settings.reload()
        for feature in self.features:
            await feature.on_change(changed)
        self.chores.on_change(changed)

    async def _prune_changes(self) -> None:
        await self.context.store.write(changes.prune)


def _by_request(routes: Routes) -> dict[type[requests.BaseRequest], Route[Any, Any]]:
    """Raises `TypeError` unless each request of the protocol has exactly one route."""
    counts = Counter(route.request for route in routes)
    for request in get_args(requests.Request):
        if counts[request] != 1:
            raise TypeError(f"{request.__name__} has {counts[request]} routes. Is its feature in FEATURES?")
    return {route.request: route for route in routes}
