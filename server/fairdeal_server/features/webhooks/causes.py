"""What puts a message in the outbox, inside its own commit, and which webhooks get it."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, exists, select

from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.tables import club_members, players, webhooks
from fairdeal_server.features.tournaments import stored as tournaments
from fairdeal_server.features.webhooks import outbox
from fairdeal_server.features.webhooks.outbox import Event
from fairdeal_server.play.record import FinishedGame

_WANTS_RESULTS = webhooks.c.results & ~webhooks.c.stopped
_ANY_WANTS_RESULTS = select(webhooks.c.id).where(_WANTS_RESULTS).limit(1)
_IS_MEMBER = exists().where(club_members.c.group_id == webhooks.c.club_id, club_members.c.player_id == players.c.id)
_HEARERS = (
    select(players.c.id, webhooks.c.id)
    .join_from(players, webhooks, webhooks.c.club_id.is_(None) | _IS_MEMBER.correlate(players, webhooks))
    .where(players.c.id.in_(bindparam("player_ids", expanding=True)), ~players.c.bot, _WANTS_RESULTS)
)


def day_closed(connection: Connection, date: str) -> None:
    outbox.add(connection, Event.DIGEST, [(webhook_id, date) for webhook_id in outbox.listening(connection)])


def tournament_changed(event: Event, connection: Connection, tournament_id: int) -> None:
    """A club's tournament is told to that club alone, any other to the server's webhooks, and a challenge to none."""
    tournament = tournaments.by_id(connection, tournament_id)
    if not tournament.is_challenge:
        hearers = outbox.listening(connection, webhooks.c.club_id == tournament.club_id)
        outbox.add(connection, event, [(webhook_id, tournament_id) for webhook_id in hearers])


def dailies_finished(connection: Connection, finished: Sequence[FinishedGame]) -> None:
    if not connection.scalar(_ANY_WANTS_RESULTS):
        return
    for chunk in chunks(finished):
        hearers: dict[int, list[int]] = {game.info.player_id: [] for game in chunk}
        for player_id, webhook_id in connection.execute(_HEARERS, {"player_ids": list(hearers)}):
            hearers[player_id].append(webhook_id)
        messages = [(webhook_id, game.info.id) for game in chunk for webhook_id in hearers[game.info.player_id]]
        outbox.add(connection, Event.RESULT, messages)
