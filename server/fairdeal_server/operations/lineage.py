"""How a backup and the database that it replaces are related.

As a rule that database is the backup's continuation, so whatever it lacks has been deleted. But it may be older than
the backup, or have been restored from an older one, and then it never knew some of what the backup holds.
"""

from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from fairdeal_server.clock import to_ms
from fairdeal_server.db.tables import nodes, organiser_log

RESTORED = "restored a backup"  # in the log. The entry's detail is the time up to which that backup went


class LoggedAction(NamedTuple):
    id: int
    at_ms: int
    actor_id: int | None
    action: str
    player_id: int | None


class History(NamedTuple):
    """What one database knows of its own past."""

    log: Sequence[LoggedAction]  # oldest first
    restored_from: dict[LoggedAction, int]  # for each restore, the time of its backup
    until_ms: int


def read_history(connection: Connection) -> History:
    query = select(*(organiser_log.c[name] for name in LoggedAction._fields), organiser_log.c.detail)
    entries = {LoggedAction(*row[:-1]): row.detail for row in connection.execute(query.order_by(organiser_log.c.id))}
    restored_from = {
        entry: to_ms(datetime.fromisoformat(detail)) if detail else 0  # release 0.2.0 logged no time
        for entry, detail in entries.items()
        if entry.action.startswith(RESTORED)
    }
    last_heartbeat_ms = connection.scalar(select(func.max(nodes.c.trusted_ms))) or 0
    return History(list(entries), restored_from, max([last_heartbeat_ms, *(entry.at_ms for entry in entries)]))


class Lineage:
    def __init__(self, backup: History, replaced: History) -> None:
        oldest_id = replaced.log[0].id if replaced.log else 0  # it may have pruned those before
        comparable = [entry for entry in backup.log if entry.id >= oldest_id]
        shared = list(takewhile(set(replaced.log).__contains__, comparable))
        later = [entry for entry in replaced.log if not shared or entry.id > shared[-1].id]
        restored_from = [replaced.restored_from[entry] for entry in later if entry in replaced.restored_from]
        went_back_to = min([replaced.until_ms, *restored_from])

        self.is_continuation = shared == comparable and went_back_to >= backup.until_ms
        self._parted_ms = went_back_to if restored_from else max((entry.at_ms for entry in shared), default=0)
        self._shared_actors = {entry.actor_id for entry in shared}
        self._actions = {(entry.action, entry.player_id) for entry in later if entry.at_ms >= backup.until_ms}

    def knew(self, made_ms: int) -> bool:
        """Returns whether the replaced database must once have held what was made at this time."""
        return self.is_continuation or made_ms < self._parted_ms

    def knew_player(self, player_id: int, joined_ms: int) -> bool:
        return self.knew(joined_ms) or player_id in self._shared_actors

    def came_after_backup(self, action: str, player_id: int | None) -> bool:
        """Returns whether a difference from the backup can be put down to this action having been done since."""
        return self.is_continuation or (action, player_id) in self._actions
