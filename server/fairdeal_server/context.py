"""What every feature works with, and what each hands to the app."""

from collections.abc import Awaitable, Callable, Sequence

from fairdeal_protocol.rows import Announcement
from fairdeal_server.clock import MINUTE
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.codes import CodeKind
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.route import Routes
from fairdeal_server.db.changes import Changes
from fairdeal_server.db.database import Database
from fairdeal_server.db.store import Store
from fairdeal_server.limits.allowances import Allowances
from fairdeal_server.limits.background import Leisure
from fairdeal_server.limits.rate_limits import SolverShares, Throttle
from fairdeal_server.node.heartbeat import Heartbeat
from fairdeal_server.node.server_clock import ServerClock
from fairdeal_server.node.troubles import Troubles
from fairdeal_server.push.topics import Topics
from fairdeal_server.settings import Settings
from fairdeal_server.settings.access import Access
from fairdeal_server.solver.pool import SolverPool

GUESS_PERIOD = 10 * MINUTE


class Context:
    """What every feature works with."""

    def __init__(self, settings: Settings, database: Database, hooks: Hooks, now: ServerClock) -> None:
        # These two are replaced when an organiser changes them. See live_settings.py.
        self.settings = settings
        self.announcement: Announcement | None = None
        self.on_new_settings: list[Callable[[Settings, Settings], None]] = []  # each gets the old and the new
        self.limits = limits = settings.limits_in_force
        self.now = now
        self.hooks = hooks
        self.store = Store(database)
        self.leisure = Leisure()
        self.troubles = Troubles()
        self.heartbeat = Heartbeat(self.store, now, hooks, self.troubles)
        self.access = Access(lambda: self.settings)
        self.topics = Topics(limits.subscriptions_per_connection)
        self.solver = SolverPool(settings.solver_workers)
        self.allowances = Allowances(limits, now.monotonic) if settings.rate_limits else None
        self.solver_shares = SolverShares(settings, now)
        self.code_kinds: list[CodeKind] = []  # each feature adds its own
        self.page_version: str | None = None  # known once the page's files have been read
        # To be awaited between reading a stored time and holding it against the clock: the organiser's command may
        # have set stored times back a moment ago. The app fills it in.
        self.confirm_time: Callable[[], Awaitable[None]]
        # By `Visitor.guesser`, and over every kind of code. Passwords have a limit of their own.
        self.guesses = Throttle(now, limits.wrong_guesses_per_address, GUESS_PERIOD, "Too many wrong codes")


class Feature:
    routes: Routes
    chores: Sequence[Chore] = ()

    async def take_in(self, changed: Changes) -> None:
        """Brings what it holds in memory up to date with what has been written, by any node or command."""

    async def close(self) -> None:
        """Ends the tasks that it has started."""
