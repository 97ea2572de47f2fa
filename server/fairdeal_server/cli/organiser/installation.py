from dataclasses import dataclass

from fairdeal_server.clock import Clock
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.db.database import Database
from fairdeal_server.settings import Settings


@dataclass(frozen=True, slots=True)
class Installation:
    """The server that a command is for. It needn't be running; if it is, it hears of each change."""

    settings: Settings
    database: Database
    hooks: Hooks
    now: Clock

    @property
    def actor(self) -> Actor:
        """For the log of who did what."""
        return Actor(None, self.now())
