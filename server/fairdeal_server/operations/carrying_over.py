"""What a restore keeps from the database that it replaces, so that going back in time opens nothing.

Only what is stricter carries over. A ban that was lifted after the backup is back, and a newer sign-in is gone.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Row, delete, exists, select, update

from fairdeal_server.core import stored_settings
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.db import tables
from fairdeal_server.db.dialect import chunks, insert_if_new
from fairdeal_server.features.accounts import erasure, moderation, organisers, players
from fairdeal_server.operations import lost_days
from fairdeal_server.operations.identity import installation_id
from fairdeal_server.operations.lost_days import RecentDay

RESTORED = "restored a backup"

# Each of these lets somebody in for as long as its row exists.
_HANDED_OUT = (
    tables.invitations.c.code,
    tables.read_keys.c.secret,
    tables.organiser_links.c.hash,
    tables.link_codes.c.hash,
)
# The rows of these are deleted only on certain evidence, as nothing brings them back.
_MEMBERSHIPS = (tables.clubs.c.id, tables.club_members.c.id, tables.webhooks.c.secret)

AnyRow = Row[*tuple[Any, ...]]


class LogEntry(NamedTuple):
    id: int
    at_ms: int
    actor_id: int | None
    action: str


@dataclass(frozen=True)
class Replaced:
    """What was read from the database that a restore replaces."""

    installation_id: str
    log: set[LogEntry]
    players: dict[int, AnyRow]
    present: dict[Column[Any], set[object]]  # the values of the tokens' hashes, `_HANDED_OUT` and `_MEMBERSHIPS`
    invitations: Sequence[AnyRow]
    clubs: Sequence[AnyRow]
    held_names: Sequence[AnyRow]
    privacy: dict[str, Any]
    recent_days: Sequence[RecentDay]


@dataclass
class CarriedOver:
    has_read_replaced: bool
    revoked: int = 0  # invitations, keys and one-time codes
    signed_out: int = 0
    banned: int = 0
    deleted: int = 0
    locked_out: list[str] = field(default_factory=list)  # the players who are left with no way to sign in
    annulled: list[str] = field(default_factory=list)


def read_replaced(connection: Connection) -> Replaced:
    columns = (tables.tokens.c.hash, *_HANDED_OUT, *_MEMBERSHIPS)
    return Replaced(
        installation_id=installation_id(connection),
        log=_log(connection),
        players={row.id: row for row in connection.execute(select(tables.players))},
        present={column: set(connection.scalars(select(column))) for column in columns},
        invitations=connection.execute(select(tables.invitations)).all(),
        clubs=connection.execute(select(tables.clubs)).all(),
        held_names=connection.execute(select(tables.held_names)).all(),
        privacy=stored_settings.privacy(connection),
        recent_days=lost_days.read_recent(connection),
    )


def amend(connection: Connection, hooks: Hooks, replaced: Replaced | None, now: int, *, as_it_was: bool) -> CarriedOver:
    """Amends the backup's data, inside the transaction that restores it."""
    if replaced and replaced.installation_id != installation_id(connection):
        replaced = None
    actor, outcome = Actor(None, now), CarriedOver(has_read_replaced=replaced is not None)
    own_log = _log(connection)
    record(connection, actor, RESTORED)
    if replaced:
        outcome.annulled = lost_days.annul(connection, hooks, actor, replaced.recent_days)
    # The chats have heard of all that happened until now, and the backup's version of it would be wrong.
    connection.execute(delete(tables.outbox))
    connection.execute(update(tables.webhooks).values(heard_until_ms=now))
    if as_it_was:
        return outcome
    for column in _HANDED_OUT:
        outcome.revoked += _delete_others(connection, column, replaced.present[column] if replaced else ())
    if replaced:
        is_continuation = _is_continuation(own_log, replaced.log)
        _carry_over_accounts(
            connection, hooks, actor, replaced, _shared_start(own_log, replaced.log), is_continuation, outcome
        )
        _carry_over_limits(connection, replaced)
        if is_continuation:
            _carry_over_memberships(connection, replaced)
    return outcome


def _is_continuation(backups_log: set[LogEntry], replaced_log: set[LogEntry]) -> bool:
    """Whether the replaced database once held all that the backup does, so that what it lacks was deleted.

    It may instead be older than the backup, or have been restored from an older one.
    """
    if backups_log and max(backups_log) not in replaced_log:
        return False
    return not any(entry.action.startswith(RESTORED) for entry in replaced_log - backups_log)


def _shared_start(backups_log: set[LogEntry], replaced_log: set[LogEntry]) -> list[LogEntry]:
    """Returns the entries from before the two databases went separate ways."""
    oldest_id = min((entry.id for entry in replaced_log), default=0)
    comparable = sorted(entry for entry in backups_log if entry.id >= oldest_id)
    return list(takewhile(replaced_log.__contains__, comparable))


def _carry_over_accounts(
    connection: Connection,
    hooks: Hooks,
    actor: Actor,
    replaced: Replaced,
    shared_log: Sequence[LogEntry],
    is_continuation: bool,
    outcome: CarriedOver,
) -> None:
    shared_until_ms = max((entry.at_ms for entry in shared_log), default=0)
    in_shared_log = {entry.actor_id for entry in shared_log}
    for row in connection.execute(select(tables.players).where(tables.players.c.deleted.is_(None))).all():
        player, later = players.by_id(connection, row.id), replaced.players.get(row.id)
        assert player
        if not (is_continuation or row.id in in_shared_log or row.joined_ms < shared_until_ms):
            continue  # the replaced database may never have known them
        if not later or later.deleted:
            erasure.delete_player(connection, hooks, player, actor.now)
            outcome.deleted += 1
            continue
        if not later.organiser:
            organisers.set_role(connection, actor, player, False)
        if later.banned and not player.banned:
            moderation.set_banned(connection, actor, hooks, player.name, True)
            outcome.banned += 1
        if player.password_hash and (later.password_hash or is_continuation):
            password = {"password_hash": later.password_hash, "password_no_console": later.password_no_console}
            connection.execute(update(tables.players).where(tables.players.c.id == row.id).values(password))
        token_hashes = connection.scalars(select(tables.tokens.c.hash).where(tables.tokens.c.player_id == row.id))
        if revoked := set(token_hashes) - replaced.present[tables.tokens.c.hash]:
            connection.execute(delete(tables.tokens).where(tables.tokens.c.hash.in_(revoked)))
            players.change(connection, row.id, key_hash=None)
            outcome.signed_out += len(revoked)
            if not later.banned and not _has_way_in(connection, row.id):
                outcome.locked_out.append(player.name)


def _has_way_in(connection: Connection, player_id: int) -> bool:
    player = tables.players.c
    has_token = exists().where(tables.tokens.c.player_id == player_id)
    query = select(player.password_hash.is_not(None) | has_token).where(player.id == player_id)
    return bool(connection.scalar(query))


def _carry_over_limits(connection: Connection, replaced: Replaced) -> None:
    invitation = tables.invitations.c
    for later in replaced.invitations:
        has_more_uses = (invitation.code == later.code) & (invitation.uses_left > later.uses_left)
        connection.execute(update(tables.invitations).where(has_more_uses).values(uses_left=later.uses_left))
    for held in replaced.held_names:
        connection.execute(insert_if_new(connection, tables.held_names), held._asdict())
    stored_settings.tighten(connection, replaced.privacy)


def _carry_over_memberships(connection: Connection, replaced: Replaced) -> None:
    for column in _MEMBERSHIPS:
        _delete_others(connection, column, replaced.present[column])
    for club in replaced.clubs:
        connection.execute(update(tables.clubs).where(tables.clubs.c.id == club.id).values(code=club.code))


def _delete_others(connection: Connection, column: Column[Any], kept: Collection[object]) -> int:
    """Deletes the rows whose value in the column isn't among those kept, and returns how many there were."""
    others = [value for value in connection.scalars(select(column)) if value not in kept]
    for chunk in chunks(others):
        connection.execute(delete(column.table).where(column.in_(chunk)))
    return len(others)


def _log(connection: Connection) -> set[LogEntry]:
    query = select(*(tables.organiser_log.c[name] for name in LogEntry._fields))
    return {LogEntry(*row) for row in connection.execute(query)}
