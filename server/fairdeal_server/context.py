"""What every feature works with, and what each hands to the app."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, cast

from fairdeal_server.clock import MINUTE
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.codes import CodeKind
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.route import Routes
from fairdeal_server.db.changes import Changes
from fairdeal_server.db.database import Database
from fairdeal_server.db.store import Store
from fairdeal_server.limits.allowances import Allowances
from fairdeal_server.limits.background import Throttle
from fairdeal_server.limits.rate_limits import RateLimit, SolverShares
from fairdeal_server.node.change_listener import ChangeListener
from fairdeal_server.node.heartbeat import Heartbeat
from fairdeal_server.node.server_clock import ServerClock
from fairdeal_server.node.troubles import Troubles
from fairdeal_server.push.publisher import Publisher
from fairdeal_server.settings import Settings
from fairdeal_server.settings.access import Access
from fairdeal_server.settings.live import LiveSettings
from fairdeal_server.solver.pool import SolverPool
from fairdeal_server.solver.sizing import machine_memory_mb, size_for

GUESS_PERIOD = 10 * MINUTE


class Context:
    """The services of one node, which every feature works with."""

    def __init__(
        self, settings: Settings, database: Database, hooks: Hooks, now: ServerClock, page_version: str
    ) -> None:
        self.limits = limits = settings.limits_in_force
        self.now = now
        self.hooks = hooks
        self.page_version = page_version
        self.store = Store(database)
        self.live_settings = LiveSettings(self.store, settings)
        self.access = Access(lambda: self.settings)
        self.troubles = Troubles()
        self.heartbeat = Heartbeat(self.store, now, hooks, self.troubles)
        self.publisher = Publisher(limits.subscriptions_per_connection)
        self.change_listener = ChangeListener(self.store, now, self.publisher, self.troubles)
        size = size_for(settings.memory_mb or machine_memory_mb(), settings.solver_workers)
        self.solver = SolverPool(size.workers, most_states=size.most_states)
        self.solver_shares = SolverShares(settings, now)
        self.throttle = Throttle()
        self.allowances = Allowances(limits, now.monotonic) if settings.rate_limits else None
        # Wrong codes of every kind, counted by `Visitor.guesser`. Passwords have a limit of their own.
        self.guesses = RateLimit(now, limits.wrong_guesses_per_address, GUESS_PERIOD, "Too many wrong codes")

    @property
    def settings(self) -> Settings:
        """The settings that are in force now. An organiser can change some at any time, so keep no copy."""
        return self.live_settings.current


class Feature:
    """One part of the server. Each has a subclass in its `feature.py`, which overrides only what it needs."""

    routes: Routes
    chores: Sequence[Chore] = ()
    code_kinds: Sequence[CodeKind] = ()

    def __init__(self, context: Context, features: "Features") -> None:
        """Builds the routes and chores. `features` holds those that come before this one in the app's list."""

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        """Subscribes to hooks. The organiser's commands run these too, so they can use nothing of a running server."""

    async def on_change(self, changed: Changes) -> None:
        """Brings what it holds in memory up to date with what has been written, by any node or command."""

    async def close(self) -> None:
        """Ends the tasks that it has started."""


SomeFeature = TypeVar("SomeFeature", bound=Feature)


class Features:
    """The running features, found by their class: `features[Games]`."""

    def __init__(self, context: Context, classes: Iterable[type[Feature]]) -> None:
        self._by_class: dict[type[Feature], Feature] = {}
        for feature_class in classes:
            self._by_class[feature_class] = feature_class(context, self)

    def __getitem__(self, feature_class: type[SomeFeature]) -> SomeFeature:
        return cast(SomeFeature, self._by_class[feature_class])

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._by_class.values())
