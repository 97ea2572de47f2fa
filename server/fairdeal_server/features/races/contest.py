"""A round of a race as a contest: it starts after a countdown, and its deal is secret until everyone has finished."""

from fairdeal_server.context import Context
from fairdeal_server.core.refusal import locked
from fairdeal_server.core.visitor import Player
from fairdeal_server.features.games.contests import Contest
from fairdeal_server.features.races import rounds
from fairdeal_server.features.races.rounds import RACE
from fairdeal_server.play.record import GameInfo


class RaceContest(Contest):
    name = RACE

    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._now = context.now

    def check_started(self, info: GameInfo) -> None:
        if self._now() < info.started_ms:
            raise locked("The race hasn't started yet")

    async def is_contested(self, info: GameInfo) -> bool:
        return bool(await self._still_racing(info))

    async def check_may_look(self, player: Player, info: GameInfo) -> None:
        if player.id in await self._still_racing(info):
            raise locked("You can't look at a rival's game while you are still racing")

    def describe_deal(self, info: GameInfo) -> str:
        return "race"

    async def _still_racing(self, info: GameInfo) -> set[int]:
        assert info.race_id
        return await self._store.read(rounds.still_racing, info.race_id)
