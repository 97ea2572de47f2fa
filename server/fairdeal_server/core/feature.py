"""What a feature hands to the app. Each has its own in `feature.py`, and overrides only what it needs."""

from collections.abc import Sequence

from fairdeal_server.core.change_listener import Changes
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.route import Routes


class Feature:
    routes: Routes
    chores: Sequence[Chore] = ()

    async def take_in(self, changed: Changes) -> None:
        """Brings what it holds in memory up to date with what has been written, by any node or command."""

    async def close(self) -> None:
        """Ends the tasks that it has started."""
