"""What is wrong on any node, in words for an organiser who has no shell open."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from fairdeal_protocol import console_replies, console_requests
from fairdeal_server.clock import MINUTE, to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.route import Routes
from fairdeal_server.db import backup_times, nodes
from fairdeal_server.db.tables import days, deals
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_route
from fairdeal_server.settings import Settings

LATE_AFTER = MINUTE  # from one day's end, for the next to open


class _Words(NamedTuple):
    title: str
    advice: str
    shows_message: bool = False  # the others' messages may quote a path, a database's address or a secret code


_UNKNOWN = _Words("Something needs attention", "Run `fairdeal-server status` on the server, which says what.")
_WORDS = {
    "damage": _Words(
        "The database is damaged",
        "Stop the server, and put back the last backup with `fairdeal-server restore`. The server's log says more.",
    ),
    "opening": _Words(
        "Today's deals are late",
        "Nobody can start a daily until they are found. If that takes over a few minutes, read the server's log.",
    ),
    "closing": _Words(
        "A day is overdue",
        "Its replays and its digest wait until it closes. The server keeps trying; if this stays, restart it.",
        shows_message=True,
    ),
    "clock": _Words(
        "A clock looks wrong",
        "Check the date and time on the server's machine, and turn on its automatic time.",
        shows_message=True,
    ),
    "replay": _Words(
        "This version can't replay some games",
        "Their results still stand, and nothing is lost. If this began with a change of version, go back to the one "
        "before. `fairdeal-server check` on the server says more.",
        shows_message=True,
    ),
    "set_aside": _Words(
        "Games were set aside",
        "Their records are damaged, and other games go on. If more follow, suspect the disk. "
        "`fairdeal-server check --restore` on the server brings back any that are sound.",
        shows_message=True,
    ),
    "deals": _Words(
        "A daily's deal wasn't found",
        "The server keeps trying. If this stays, the machine may be short of memory: read the server's log.",
    ),
    "tournament deals": _Words(
        "A tournament is waiting for a deal",
        "The server keeps trying. If this stays, the machine may be short of memory: read the server's log.",
    ),
    "workers": _Words(
        "The solver keeps stopping",
        "Hints, reviews and new deals may be slow. Give the machine more memory, or lower `solver_workers`.",
        shows_message=True,
    ),
    "listener": _Words(
        "Moves made on other nodes show a second late",
        "Nothing is lost. Connect the node straight to PostgreSQL, as a connection pooler may not let it listen.",
    ),
    "backup": _Words(
        "A backup is missing",
        "Play goes on, and the earlier backups are kept. Once the cause is mended, press Back up now.",
        shows_message=True,
    ),
    "backup_command": _Words(
        "A backup hasn't left the machine",
        "The server's log has what the command said. It is tried again every 15 minutes, and after Back up now.",
        shows_message=True,
    ),
    "proxy": _Words(
        "A proxy isn't trusted",
        "If the proxy is yours, add its address to `trusted_proxies` and restart the server. If not, all is well.",
        shows_message=True,
    ),
}


def routes(context: Context) -> Routes:
    return [console_route(context, console_requests.Health, health)]


async def health(organiser: Organiser, _: console_requests.Health) -> console_replies.Health:
    context = organiser.context
    own = dict(context.troubles.current)
    return await organiser.read(_health, context.heartbeat.node_id, own, context.now(), context.settings)


def _health(
    connection: Connection, node_id: str, own: Mapping[str, str], now: int, settings: Settings
) -> console_replies.Health:
    """Returns the troubles of every node. This node's are given as `own`, which is fresher than its heartbeat."""
    by_node = {"the one that serves this page": own} | {
        node.name: node.troubles for node in nodes.others_running(connection, node_id)
    }
    backup_ms, sent_ms = backup_times.newest(connection), backup_times.last_sent(connection)
    found: dict[tuple[str, str], list[str]] = {}  # by kind and message, the nodes that have it
    for name, troubles in by_node.items():
        for kind, message in troubles.items():
            shown = message if _WORDS.get(kind, _UNKNOWN).shows_message else ""
            found.setdefault((kind, shown), []).append(name)
    ends_ms = connection.scalar(select(days.c.ends_ms).order_by(days.c.date.desc()).limit(1))
    if ends_ms and now >= ends_ms + LATE_AFTER:
        found["opening", ""] = []
    worst_first = {kind: place for place, kind in enumerate(_WORDS)}
    return console_replies.Health(
        troubles=[
            _trouble(kind, message, found[kind, message] if len(by_node) > 1 else [])
            for kind, message in sorted(found, key=lambda each: worst_first.get(each[0], len(_WORDS)))
        ],
        nodes=len(by_node),
        now=to_iso(now),
        next_deals_at=to_iso(ends_ms) if ends_ms else None,
        prepared_until=connection.scalar(select(func.max(deals.c.date))),
        last_backup_at=None if backup_ms is None else to_iso(backup_ms),
        backup_days=settings.backup_days,
        has_backup_dir=bool(settings.backup_dir),
        has_backup_command=bool(settings.backup_command),
        last_sent_at=None if sent_ms is None else to_iso(sent_ms),
    )


def _trouble(kind: str, message: str, on_nodes: list[str]) -> console_replies.Trouble:
    words = _WORDS.get(kind, _UNKNOWN)
    return console_replies.Trouble(kind=kind, title=words.title, detail=message, advice=words.advice, nodes=on_nodes)
