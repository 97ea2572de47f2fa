"""What a typed code is. Each feature that hands out codes adds its kind."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection


class CodeKind(NamedTuple):
    kind: str
    route: str  # the page opens such a code at `#/ROUTE/CODE`
    # The name of what a working code opens, which may be empty, or else None. It must use nothing up.
    name_of: Callable[[Connection, str], str | None]
    name_is_for_players: bool = True  # on a private server, a visitor isn't told the name
