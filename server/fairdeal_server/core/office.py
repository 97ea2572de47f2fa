from dataclasses import dataclass

from fairdeal_server.clock import Clock
from fairdeal_server.db.database import Database
from fairdeal_server.settings import Settings


class Declined(Exception):
    """A command is turned down, and nothing has changed. The message is for the organiser."""


@dataclass(frozen=True, slots=True)
class Office:
    """What every organiser's command works with."""

    settings: Settings
    database: Database
    now: Clock
