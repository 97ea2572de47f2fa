"""The organiser's answer to a clock that was wrong for longer than the server doubts one."""

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode
from fairdeal_server.clock import SetBack
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes, nodes
from fairdeal_server.node.heartbeat import duration, last_known_time
from fairdeal_server.node.server_clock import JUMP


def needed_set_back(connection: Connection, now: int, *, servers_are_running: bool) -> SetBack | None:
    """Returns how the server's time has to go back to be `now`.

    None if it isn't far enough ahead to need the organiser.
    """
    for node in nodes.every(connection) if servers_are_running else []:
        if not node.has_stopped and node.machine_ms > now + JUMP:
            message = (
                f"The clock of {node.name} is {duration(node.machine_ms - now)} ahead of this one. Correct it first"
            )
            raise Refusal(ErrorCode.FORBIDDEN, message)
    last = last_known_time(connection)
    if not last or last.trusted_ms <= now + JUMP // 2:
        return None
    # The server's time was stored a while ago. If its machine's clock was right by then, that gives the exact lead.
    by_ms = last.trusted_ms + last.jump_ms - min(now, last.machine_ms)
    return SetBack(by_ms, now, days_after_ms=now, stamps_after_ms=0)


def set_clock_back(connection: Connection, hooks: Hooks, set_back: SetBack) -> None:
    hooks.clock_set_back.run(connection, set_back)
    nodes.forget_times(connection)
    changes.announce(connection, changes.CLOCK)
