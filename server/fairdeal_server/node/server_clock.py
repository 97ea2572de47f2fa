"""The server's time: the machine's clock, except where that can't be believed.

- A step back is not followed. The server carries on by the monotonic clock, ahead of the machine by its *lead*, so no
  game's time shrinks.
- A *jump* ahead is followed at once, as a laptop may have slept. But until it has held for ten minutes, whatever can't
  be taken back goes by `trusted`, the time as it would be without the jump.
"""

import threading
from typing import NamedTuple

from fairdeal_server.clock import DAY, HOUR, MINUTE, SECOND, Clock, SetBack

JUMP = HOUR  # a larger step ahead is doubted
JUMP_AT_START = 2 * DAY
HOLD = 10 * MINUTE
_NOISE = SECOND  # the two clocks are never read at quite the same moment


class ClockState(NamedTuple):
    """What a node stores of its clock, for the other nodes and for its own next start."""

    machine_ms: int
    trusted_ms: int
    jump_ms: int = 0  # the size of a jump that hasn't held yet
    jumped_at_ms: int | None = None  # the trusted time at which the server began to act on that jump


class ServerClock:
    def __init__(self, machine: Clock, monotonic: Clock) -> None:
        self.monotonic = monotonic
        self.lead_ms = 0
        self.jump_ms = 0
        self.set_backs: list[SetBack] = []  # whoever applies one takes it out
        self._machine = machine
        self._gap_ms = machine() - monotonic()  # changes only when the machine's clock is stepped
        self._jumped_at_ms: int | None = None
        self._slowest_node_gap_ms: int | None = None
        self._lock = threading.Lock()  # the writer's thread tells the time too

    def __call__(self) -> int:
        machine = self._machine()
        if self.jump_ms or not -_NOISE < machine - self.monotonic() - self._gap_ms < _NOISE:
            with self._lock:
                return self._reconsider()
        return machine + self.lead_ms

    def trusted(self) -> int:
        """Returns the time without a doubted jump.

        It is for what can't be taken back: timeouts, closing and forgetting.
        """
        now = self()
        return now if self._jumped_at_ms is None else now - self.jump_ms

    def for_game(self, started_ms: int) -> int:
        """Returns the time as a game counts it. One that began before a doubted jump doesn't count the jump."""
        now = self()
        if self._jumped_at_ms is None or started_ms > now - self.jump_ms + JUMP // 2:
            return now
        return now - self.jump_ms

    def state(self) -> ClockState:
        trusted = self.trusted()
        return ClockState(trusted + self.jump_ms - self.lead_ms, trusted, self.jump_ms, self._jumped_at_ms)

    def carry_on_from(self, last: ClockState, *, beside_others: bool) -> None:
        """Goes on from the last stored time, at a start. The time since then counts as one step."""
        with self._lock:
            machine = self._machine()
            self._gap_ms = machine - self.monotonic()
            self.jump_ms, self._jumped_at_ms = last.jump_ms, last.jumped_at_ms
            before = last.trusted_ms + last.jump_ms
            self._take_step(machine - before, machine, JUMP if beside_others else JUMP_AT_START)

    def compare(self, others_ms: list[int]) -> None:
        """Takes note of the other nodes' times, jumps included.

        A jump that another node hasn't made is not followed at all.
        """
        self._slowest_node_gap_ms = min(others_ms) - self.monotonic() if others_ms else None

    def _reconsider(self) -> int:
        machine, monotonic = self._machine(), self.monotonic()
        if abs(step := machine - monotonic - self._gap_ms) >= _NOISE:
            self._gap_ms += step
            self._take_step(step, machine, JUMP)
        now = machine + self.lead_ms
        if not self.jump_ms:
            return now
        trusted, others = now - self.jump_ms, self._slowest_node_gap_ms
        if others is not None and now - monotonic - others > JUMP // 2:
            self._take_back(self.jump_ms, trusted)
            return trusted
        if self._jumped_at_ms is None:
            self._jumped_at_ms = trusted
        elif trusted - self._jumped_at_ms >= HOLD:
            self.jump_ms, self._jumped_at_ms = 0, None
        return now

    def _take_step(self, step: int, machine: int, jump: int) -> None:
        if step < 0:
            # Only a large step is the clock coming back. A small one is its usual correction after sleep.
            back = min(-step, self.jump_ms) if -step > JUMP // 2 else 0
            self.lead_ms += -step - back
            if back:
                self._take_back(back, machine + self.lead_ms)
                self.jump_ms = self.jump_ms - back if self.jump_ms - back > JUMP else 0
            return
        if step > JUMP or step > self.lead_ms - _NOISE:  # it makes up for a step back
            made_up = min(step, self.lead_ms)
            self.lead_ms, step = self.lead_ms - made_up, step - made_up
        if step > jump:
            self.jump_ms += step
            if self._jumped_at_ms is not None:  # the new time has to hold from now
                self._jumped_at_ms = machine + self.lead_ms - self.jump_ms

    def _take_back(self, by_ms: int, now: int) -> None:
        if self._jumped_at_ms is not None:
            self.set_backs.append(SetBack(by_ms, now, self._jumped_at_ms, now + HOLD))
            self._jumped_at_ms = None
