"""What a restore keeps from the database that it replaces, so that going back in time opens nothing.

Only what is stricter carries over. A ban that was lifted after the backup is back, and a newer sign-in is gone.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Column, Connection, Row, delete, exists, select, update

from fairdeal_server.clock import to_iso
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import tables
from fairdeal_server.db.dialect import chunks, insert_if_new
from fairdeal_server.features.accounts import erasure, moderation, organisers, players
from fairdeal_server.features.leaderboards import annulment, judging
from fairdeal_server.operations import lost_days
from fairdeal_server.operations.kept_copies import installation_id
from fairdeal_server.operations.lineage import RESTORED, History, Lineage, read_history
from fairdeal_server.operations.lost_days import RecentDay
from fairdeal_server.settings import stored_settings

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


@dataclass(frozen=True)
class Replaced:
    """What was read from the database that a restore replaces."""

    installation_id: str
    history: History
    players: dict[int, AnyRow]
    present: dict[Column[Any], set[object]]  # the values of the tokens' hashes, `_HANDED_OUT` and `_MEMBERSHIPS`
    invitations: Sequence[AnyRow]
    clubs: Sequence[AnyRow]
    held_names: Sequence[AnyRow]
    privacy: dict[str, Any]
    voided_games: Sequence[int]
    recent_days: Sequence[RecentDay]
    tournament_attempts: dict[str, set[lost_days.Attempt]]


@dataclass
class CarriedOver:
    has_read_replaced: bool
    revoked: int = 0  # invitations, keys and one-time codes
    signed_out: int = 0
    banned: int = 0
    deleted: int = 0
    locked_out: list[str] = field(default_factory=list)  # the players who are left with no way to sign in
    annulled: list[str] = field(default_factory=list)
    cancelled: list[str] = field(default_factory=list)  # tournaments and challenges, by name


def read_replaced(connection: Connection) -> Replaced:
    columns = (tables.tokens.c.hash, *_HANDED_OUT, *_MEMBERSHIPS)
    return Replaced(
        installation_id=installation_id(connection),
        history=read_history(connection),
        players={row.id: row for row in connection.execute(select(tables.players))},
        present={column: set(connection.scalars(select(column))) for column in columns},
        invitations=connection.execute(select(tables.invitations)).all(),
        clubs=connection.execute(select(tables.clubs)).all(),
        held_names=connection.execute(select(tables.held_names)).all(),
        privacy=stored_settings.privacy(connection),
        voided_games=connection.scalars(select(tables.games.c.id).where(tables.games.c.voided.is_not(None))).all(),
        tournament_attempts=lost_days.read_tournament_attempts(connection),
        recent_days=lost_days.read_recent(connection),
    )


def amend(connection: Connection, hooks: Hooks, replaced: Replaced | None, now: int, *, as_it_was: bool) -> CarriedOver:
    """Amends the backup's data, inside the transaction that restores it."""
    if replaced and replaced.installation_id != installation_id(connection):
        replaced = None
    actor, outcome = Actor(None, now), CarriedOver(has_read_replaced=replaced is not None)
    history = read_history(connection)
    record(connection, actor, RESTORED, to_iso(history.until_ms))
    if replaced:
        outcome.annulled = lost_days.annul(connection, hooks, actor, replaced.recent_days)
        outcome.cancelled = lost_days.cancel_tournaments(connection, replaced.tournament_attempts, now)
    # The chats have heard of all that happened until now, and the backup's version of it would be wrong.
    connection.execute(delete(tables.outbox))
    connection.execute(update(tables.webhooks).values(heard_until_ms=now))
    if as_it_was:
        return outcome
    for column in _HANDED_OUT:
        outcome.revoked += _delete_others(connection, column, replaced.present[column] if replaced else ())
    if replaced:
        lineage = Lineage(history, replaced.history)
        _carry_over_accounts(connection, hooks, actor, replaced, lineage, outcome)
        _carry_over_limits(connection, replaced)
        if lineage.is_continuation:
            _carry_over_memberships(connection, replaced)
            _carry_over_judgements(connection, hooks, actor, replaced)
    return outcome


def _carry_over_accounts(
    connection: Connection, hooks: Hooks, actor: Actor, replaced: Replaced, lineage: Lineage, outcome: CarriedOver
) -> None:
    named_ids = {player_id for entry in replaced.history.log for player_id in (entry.actor_id, entry.player_id)}
    highest_id = max([*replaced.players, *filter(None, named_ids)], default=0)
    has_deleted_any = any(entry.action == moderation.DELETED for entry in replaced.history.log)
    for player_id in connection.scalars(select(tables.players.c.id).where(tables.players.c.deleted.is_(None))).all():
        player, later = players.by_id(connection, player_id), replaced.players.get(player_id)
        if not player or not lineage.knew_player(player.id, player.joined_ms):
            continue
        if later and not later.deleted:
            _carry_over_standing(connection, hooks, actor, player, later, lineage, outcome)
            _carry_over_sign_ins(connection, actor, player, later, replaced, lineage, outcome)
        elif player.id <= highest_id or has_deleted_any:
            erasure.delete_player(connection, hooks, player, actor.now)
            outcome.deleted += 1


def _carry_over_standing(
    connection: Connection,
    hooks: Hooks,
    actor: Actor,
    player: Player,
    later: AnyRow,
    lineage: Lineage,
    outcome: CarriedOver,
) -> None:
    if not later.organiser and lineage.came_after_backup(organisers.ROLE_TAKEN, player.id):
        organisers.set_role(connection, actor, player, has_role=False)
    if later.banned and not player.banned and lineage.came_after_backup(moderation.BANNED, player.id):
        moderation.set_banned(connection, actor, hooks, player.name, banned=True)
        outcome.banned += 1
    if later.retired and not player.retired and lineage.came_after_backup(moderation.RETIRED, player.id):
        moderation.set_retired(connection, actor, hooks, player.name, retired=True)


def _carry_over_sign_ins(
    connection: Connection,
    actor: Actor,
    player: Player,
    later: AnyRow,
    replaced: Replaced,
    lineage: Lineage,
    outcome: CarriedOver,
) -> None:
    # An earlier restore has brought a changed password along already, and has logged one that it cleared.
    cause = (RESTORED, None) if later.password_hash else (moderation.RESET, player.id)
    if player.password_hash not in (None, later.password_hash) and lineage.came_after_backup(*cause):
        players.change(
            connection, player.id, password_hash=later.password_hash, password_no_console=later.password_no_console
        )
        if not later.password_hash:
            record(connection, actor, moderation.RESET, player_id=player.id)
    token = tables.tokens.c
    tokens = connection.execute(select(token.hash, token.issued_ms).where(token.player_id == player.id))
    known = {token_hash for token_hash, issued_ms in tokens if lineage.knew(issued_ms)}
    if revoked := known - replaced.present[token.hash]:
        connection.execute(delete(tables.tokens).where(token.hash.in_(revoked)))
        players.change(connection, player.id, key_hash=None)
        outcome.signed_out += len(revoked)
        if not (later.banned or later.retired) and not _has_way_in(connection, player.id):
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


def _carry_over_judgements(connection: Connection, hooks: Hooks, actor: Actor, replaced: Replaced) -> None:
    for result in judging.of_games(connection, replaced.voided_games):
        judging.set_voided(connection, actor, hooks, result.game, voided=True)
    counting = set(connection.scalars(select(tables.days.c.date).where(~tables.days.c.annulled)))
    for day, _ in replaced.recent_days:
        if day.annulled and day.date in counting:
            annulment.set_annulled(connection, actor, hooks, day.date, annulled=True)


def _delete_others(connection: Connection, column: Column[Any], kept: Collection[object]) -> int:
    """Deletes the rows whose value in the column isn't among those kept, and returns how many there were."""
    others = [value for value in connection.scalars(select(column)) if value not in kept]
    for chunk in chunks(others):
        connection.execute(delete(column.table).where(column.in_(chunk)))
    return len(others)
