"""A game in play: takes what the player does, in order, and sends the moves that it comes to."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

from fairdeal_client.client import Client
from fairdeal_client.errors import FairdealError, Refused
from fairdeal_client.tui.table.moves import HOME, STOCK, WASTE, pile_at, pile_spots
from fairdeal_client.tui.table.pick import Pick
from fairdeal_client.tui.table.picture import Touch
from fairdeal_protocol import ErrorCode
from fairdeal_protocol.replies import Game

Step = Callable[[], Awaitable[None] | None]


def is_over(game: Game) -> bool:
    return game.status in ("won", "lost")


class GameController:
    """A key's meaning depends on the moves before it, so each waits its turn instead of being read early or dropped."""

    def __init__(self, client: Client, game: Game, changed: Callable[[], None]) -> None:
        self.game = game
        self.pick: Pick | None = None
        self.problem: str | None = None  # with the last thing that was tried
        self.waiting: deque[Step] = deque()
        self.doing: Step | None = None
        self.on_move: Callable[[Game, str], None] = lambda before, move: None  # once the server has taken it
        self._client = client
        self._changed = changed
        self._added = asyncio.Event()

    @property
    def idle(self) -> bool:
        return not self.waiting and self.doing is None

    def then(self, step: Step) -> None:
        self.waiting.append(step)
        self._added.set()

    async def work(self) -> None:
        while True:
            await self._added.wait()
            self._added.clear()
            while self.waiting and not is_over(self.game):
                self.doing = self.waiting.popleft()
                try:
                    if (sending := self.doing()) is not None:
                        await sending
                except FairdealError as error:
                    self.problem = str(error)
                finally:
                    self.doing = None
                self._changed()
            self.waiting.clear()

    def touch(self, touch: Touch) -> None:
        if touch.spot == STOCK:
            self.draw()
        else:
            self.then(partial(self._touch, touch))

    def drop(self, source: str, target: str) -> None:
        self.then(lambda: self._touch(Touch(target)) if self.pick and self.pick.source == source else None)

    def draw(self) -> None:
        # With no answer in sight people press again, and a ranked draw can't be taken back.
        if self._client.online or self._draw not in (self.doing, *self.waiting):
            self.then(self._draw)

    def play(self, move: str) -> None:
        self.then(partial(self._send, move))

    def resize_pick(self, step: int) -> None:
        self.then(lambda: self._hold(self.pick.resized(step) if self.pick else None))

    def put_down(self) -> None:
        """At once, unlike the others: give it to `then` to keep its turn."""
        self._hold(None)

    def resign(self) -> None:
        self.then(lambda: self._take(self._client.resign(self.game.game)))

    def refresh(self) -> None:
        if self._refresh not in (self.doing, *self.waiting):
            self.then(self._refresh)

    def _hold(self, pick: Pick | None, problem: str | None = None) -> None:
        self.pick, self.problem = pick, problem

    async def _touch(self, touch: Touch) -> None:
        game, pick, spot = self.game, self.pick, touch.spot
        if spot not in (HOME, WASTE, *pile_spots(game)):
            return
        lifted = Pick.lift(game, spot, touch.length)
        is_other_card = pick and spot == pick.source and touch.length is not None and lifted.length != pick.length
        if pick and not is_other_card and (spot != WASTE or pick.source == WASTE):
            await self._send(str(pick.move_to(game, spot)))
        elif spot == HOME:
            self._hold(None, "Pick a card first, by the key above its pile")
        elif pile_at(game, spot):
            self._hold(lifted)
        else:
            self._hold(None, "The waste is empty" if spot == WASTE else "That pile is empty")

    async def _draw(self) -> None:
        await self._send("draw")

    async def _send(self, move: str) -> None:
        try:
            await self._take(self._client.move(before := self.game, move))
            self.on_move(before, move)
        except Refused as refusal:
            if refusal.code not in (ErrorCode.STALE, ErrorCode.GAME_OVER):
                raise
            await self._refresh()
            self.waiting.clear()  # they were meant for another position
            if not is_over(self.game):
                self.problem = "This game has moved on, on another device. Here is where it stands"
        finally:
            self.pick = None

    async def _take(self, reply: Awaitable[Game]) -> None:
        self.game = await reply
        self._hold(None)

    async def _refresh(self) -> None:
        before, self.game = self.game, await self._client.resume(self.game.game)
        if self.game.version != before.version or is_over(self.game):
            self._hold(None)
