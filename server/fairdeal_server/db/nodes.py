"""Each node's last word: its clock and its troubles. The newest row outlives its node, and tells the next the time."""

from typing import NamedTuple

import msgspec
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    cast,
    delete,
    extract,
    false,
    func,
    insert,
    literal,
    select,
)

from fairdeal_server.clock import SECOND
from fairdeal_server.db.tables import nodes

SILENT_FOR = 20 * SECOND  # then a node counts as gone


class Node(NamedTuple):
    id: str
    name: str  # its host and process
    machine_ms: int
    trusted_ms: int
    jump_ms: int
    jumped_at_ms: int | None
    troubles: dict[str, str]
    has_stopped: bool = False
    address: str | None = None


def save(connection: Connection, node: Node) -> None:
    """Stores the node's row, and deletes those of the nodes that are gone."""
    connection.execute(delete(nodes).where((nodes.c.id == node.id) | ~_is_running(connection)))
    troubles = msgspec.json.encode(node.troubles).decode()
    connection.execute(insert(nodes).values(node._asdict() | {"troubles": troubles, "saved_ms": _now(connection)}))


def every(connection: Connection) -> list[Node]:
    return _load(connection)


def others_running(connection: Connection, own_id: str) -> list[Node]:
    return _load(connection, nodes.c.id != own_id, _is_running(connection))


def last_address(connection: Connection) -> str | None:
    """Returns the address of a running node, or else of the one that ran last."""
    newest = select(nodes.c.address).order_by(nodes.c.has_stopped, nodes.c.saved_ms.desc()).limit(1)
    address: str | None = connection.scalar(newest)
    return address


def forget_times(connection: Connection) -> None:
    connection.execute(delete(nodes))


def _load(connection: Connection, *conditions: ColumnElement[bool]) -> list[Node]:
    rows = connection.execute(select(*(nodes.c[name] for name in Node._fields)).where(*conditions))
    return [Node(**row._asdict() | {"troubles": msgspec.json.decode(row.troubles)}) for row in rows]


def _is_running(connection: Connection) -> ColumnElement[bool]:
    """Returns the condition that a node is running. SQLite has one node at a time, so there no other is."""
    if connection.dialect.name == "sqlite":
        return false()
    return ~nodes.c.has_stopped & (func.abs(_now(connection) - nodes.c.saved_ms) < SILENT_FOR)


def _now(connection: Connection) -> ColumnElement[int]:
    """Returns the time by the database's clock, which is the same to every node whatever their own say."""
    if connection.dialect.name == "sqlite":
        return literal(0)
    return cast(extract("epoch", func.clock_timestamp()) * SECOND, BigInteger)
