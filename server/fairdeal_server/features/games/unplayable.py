"""The games that this release's rules have failed to replay. Their player and the organiser are told, and that is all.

Nothing of this is stored, so a release that can replay them starts with no trouble.
"""

import logging
from itertools import islice

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.features.games.replaying import Unplayable
from fairdeal_server.node.troubles import Troubles
from fairdeal_server.play.record import GameInfo

log = logging.getLogger(__name__)

_MOST_NAMED = 5


class CannotReplay(Refusal):
    def __init__(self, reason: str) -> None:
        super().__init__(
            ErrorCode.INTERNAL,
            "The server can't replay this game. Its moves and its result are kept, and the organiser has been told",
        )
        self.reason = reason  # for the organiser


class UnplayableGames:
    def __init__(self, troubles: Troubles) -> None:
        self._troubles = troubles
        self._ids: dict[int, None] = {}  # in the order that they were met

    def add(self, info: GameInfo, why: Unplayable) -> None:
        if info.id not in self._ids:
            facts = {"game": info.id, "player": info.name, "reason": str(why)}
            log.error("this release can't replay a game", extra=facts, exc_info=why.__cause__)
            self._ids[info.id] = None
            self._report()

    def discard(self, game_id: int) -> None:
        if game_id in self._ids:
            del self._ids[game_id]
            self._report()

    def clear(self) -> None:
        """Forgets all of them. Each that is still unplayable will be added again when it is next met."""
        self._ids.clear()
        self._report()

    def _report(self) -> None:
        named = ", ".join(f"game {game_id}" for game_id in islice(self._ids, _MOST_NAMED))
        if len(self._ids) > _MOST_NAMED:
            named += f" and {len(self._ids) - _MOST_NAMED} more"
        message = f"This release can't replay {named}. No result has been changed. Run `fairdeal-server check`"
        self._troubles.note("replay", message if self._ids else None)
