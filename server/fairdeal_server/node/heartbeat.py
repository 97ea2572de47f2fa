"""Stores this node's clock and troubles, holds its clock against the other nodes', and undoes a false time."""

import asyncio
import logging
import os
import secrets
import socket
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from fairdeal_server.clock import SECOND, SetBack
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes, nodes
from fairdeal_server.db.database import StoreError
from fairdeal_server.db.nodes import Node
from fairdeal_server.db.store import Store
from fairdeal_server.db.tables import days, games
from fairdeal_server.node.server_clock import JUMP, ClockState, ServerClock
from fairdeal_server.node.troubles import Troubles

log = logging.getLogger(__name__)

BEAT_BESIDE_OTHERS = 5 * SECOND
BEAT_ALONE = 30 * SECOND
WORTH_TELLING = 5 * SECOND  # a smaller difference between clocks is only made up for
LAST_WORD_SECONDS = 1


class _OtherClock(NamedTuple):
    name: str
    machine_ms: int
    jump_ms: int


def _clock_of(node: Node) -> _OtherClock:
    return _OtherClock(node.name, node.machine_ms, node.jump_ms)


class Heartbeat:
    def __init__(self, store: Store, clock: ServerClock, hooks: Hooks, troubles: Troubles) -> None:
        self._store = store
        self._clock = clock
        self._hooks = hooks
        self._troubles = troubles
        self.node_id = secrets.token_hex(16)  # Keep it secret: features/accounts/moving.py signs with it.
        self.address: str | None = None  # once it listens
        self._pace_ms = BEAT_ALONE if store.database.file else BEAT_BESIDE_OTHERS
        self._due_ms: int | None = None  # by the monotonic clock; None until it has started
        self._saved: object = None
        self._others: dict[_OtherClock, int] = {}  # with the monotonic time at which each was first read
        self._turn = asyncio.Lock()

    async def start(self) -> None:
        others = await self._store.read(nodes.others_running, self.node_id)
        if last := await self._store.read(_last_known, others):
            self._clock.carry_on_from(last, beside_others=bool(others))
        self._compare(others)
        self._due_ms = self._clock.monotonic()

    async def beat(self) -> None:
        """Compares the clocks, and stores this node's row if it is due.

        Await it before opening a day, as a jump must be stored before anything is done under it.
        """
        async with self._turn:
            if not self._store.database.file:
                self._compare(await self._store.read(nodes.others_running, self.node_id))
            await self._give_up_lead()
            self._troubles.note("clock", self._trouble())
            while self._clock.set_backs:
                await self._store.write(self._set_times_back, self._clock.set_backs[0])
                log.warning("the clock has come back", extra={"by": duration(self._clock.set_backs.pop(0).by_ms)})
            node, clock = self._node(), self._clock
            changeable = (clock.lead_ms, node.jump_ms, node.jumped_at_ms, node.troubles.keys())
            if changeable != self._saved or clock.monotonic() >= (self._due_ms or 0):
                await self._store.write(nodes.save, node)
                self._saved, self._due_ms = changeable, clock.monotonic() + self._pace_ms

    async def stop(self) -> None:
        if self._due_ms is not None and not self._clock.set_backs:
            self._due_ms = None
            with suppress(StoreError, TimeoutError):
                async with asyncio.timeout(LAST_WORD_SECONDS):
                    await self._store.write(nodes.save, self._node()._replace(has_stopped=True))

    def _set_times_back(self, connection: Connection, set_back: SetBack) -> None:
        self._hooks.clock_set_back.run(connection, set_back)
        changes.announce(connection, changes.CLOCK_SET_BACK)

    def _node(self) -> Node:
        name = f"{socket.gethostname()}, process {os.getpid()}"
        return Node(self.node_id, name, *self._clock.state(), dict(self._troubles.current), address=self.address)

    def _compare(self, others: list[Node]) -> None:
        """Takes on the time of the fastest node, so that a game can move between nodes without losing any."""
        self._others = {other: self._others.get(other, self._clock.monotonic()) for other in map(_clock_of, others)}
        self._clock.compare([other.trusted_ms + other.jump_ms for other in others])
        if not self._clock.state().jump_ms:
            self._clock.lead_ms = max(self._clock.lead_ms, self._behind_others_ms())

    def _ahead_ms(self, other: _OtherClock) -> int:
        """Returns how far the other clock is ahead at least. Its row was a moment old when it was first read."""
        own = self._clock.state()
        return other.machine_ms + self._clock.monotonic() - self._others[other] - (own.machine_ms - own.jump_ms)

    def _behind_others_ms(self) -> int:
        behind = max((self._ahead_ms(other) - other.jump_ms for other in self._others), default=0)
        return behind if behind >= SECOND else 0

    async def _give_up_lead(self) -> None:
        """Gives up a lead of under an hour, once that can shorten no timed game.

        A larger one is for the organiser to correct.
        """
        self._clock()
        lead, needed = self._clock.lead_ms, self._behind_others_ms()
        if needed + SECOND <= lead <= JUMP and not await self._store.read(_has_timed_games):
            self._clock.lead_ms -= lead - needed

    def _trouble(self) -> str | None:
        state, lead = self._clock.state(), self._clock.lead_ms
        jump = duration(state.jump_ms)
        if state.jump_ms and state.jumped_at_ms is None:
            return f"This node's clock is {jump} ahead of another's, whose time it keeps. Correct it"
        if state.jump_ms:
            return f"The clock has jumped {jump} ahead. Nothing closes until it has held for ten minutes"
        for other in self._others:
            if (ahead := self._ahead_ms(other)) > WORTH_TELLING:
                return f"The nodes' clocks differ: this one is {duration(ahead)} behind {other.name}. Synchronise them"
        if lead > JUMP:
            return (
                f"This machine's clock is {duration(lead)} behind the server's time. "
                "If the clock is wrong, correct it. If it is right, run `fairdeal-server days withdraw`"
            )
        if lead > WORTH_TELLING:
            step = duration(lead)
            return f"The clock has stepped {step} back. The server follows it once no timed game is in play"
        return None


def duration(ms: int) -> str:
    """Formats a duration as `0:05:00`, or `365 days, 0:00:00`."""
    return str(timedelta(seconds=round(ms / SECOND)))


def last_known_time(connection: Connection) -> ClockState | None:
    return _last_known(connection, [])


def _last_known(connection: Connection, running: list[Node]) -> ClockState | None:
    """Returns the latest stored time. A running node that doubts no jump is believed before any other."""
    witnesses = [node for node in running if not node.jump_ms] or nodes.every(connection)
    if node := max(witnesses, key=lambda node: node.trusted_ms, default=None):
        return ClockState(node.machine_ms, node.trusted_ms, node.jump_ms, node.jumped_at_ms)
    opened_ms = connection.scalar(select(func.max(days.c.opens_ms)))
    return None if opened_ms is None else ClockState(opened_ms, opened_ms)


def _has_timed_games(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().where(games.c.status.is_(None), games.c.closes_ms.is_not(None)))))
