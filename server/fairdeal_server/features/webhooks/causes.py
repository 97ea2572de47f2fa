"""What puts a message in the outbox, inside its own commit, and which webhooks get it."""

from collections.abc import Sequence

from sqlalchemy import Column, ColumnElement, Connection, bindparam, exists, select

from fairdeal_server.clock import DAY
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.tables import club_members, players, tournament_entrants, tournaments, webhooks
from fairdeal_server.features.tournaments import stored as stored_tournaments
from fairdeal_server.features.webhooks import outbox
from fairdeal_server.features.webhooks.outbox import Event
from fairdeal_server.play.record import FinishedGame

TOURNAMENTS_A_DAY = 3  # of one maker, a chat hears so many starts and so many results in a day of UTC

_ENTRANT = tournament_entrants.c
_WANTS_RESULTS = webhooks.c.results & ~webhooks.c.stopped
_ANY_WANTS_RESULTS = select(webhooks.c.id).where(_WANTS_RESULTS).limit(1)
_IS_MEMBER = exists().where(club_members.c.group_id == webhooks.c.club_id, club_members.c.player_id == players.c.id)
_WEBHOOKS_OF_PLAYERS = (
    select(players.c.id, webhooks.c.id)
    .join_from(players, webhooks, webhooks.c.club_id.is_(None) | _IS_MEMBER.correlate(players, webhooks))
    .where(players.c.id.in_(bindparam("player_ids", expanding=True)), ~players.c.bot, _WANTS_RESULTS)
)


def day_closed(connection: Connection, date: str) -> None:
    outbox.add(connection, Event.DIGEST, [(webhook_id, date) for webhook_id in outbox.listening(connection)])


def tournament_started(connection: Connection, tournament_id: int) -> None:
    _tell_of_tournament(connection, Event.TOURNAMENT_STARTED, tournament_id, when=tournaments.c.starts_ms)


def tournament_finished(connection: Connection, tournament_id: int) -> None:
    was_played = exists().where(_ENTRANT.tournament_id == tournaments.c.id, _ENTRANT.finished > 0)
    is_news = (tournaments.c.state == stored_tournaments.FINISHED) & was_played
    _tell_of_tournament(connection, Event.TOURNAMENT_FINISHED, tournament_id, is_news, when=tournaments.c.ends_ms)


def _tell_of_tournament(
    connection: Connection, event: Event, tournament_id: int, *is_news: ColumnElement[bool], when: Column[int]
) -> None:
    """Queues the event, unless the same chats have had enough of that kind from the same maker on its day.

    A club's tournament is told to that club alone, any other to the server's webhooks, and a challenge to none.
    """
    column = tournaments.c
    newsworthy = select(column.maker_id, column.club_id, when).where(~column.is_challenge, *is_news)
    if not (found := connection.execute(newsworthy.where(column.id == tournament_id)).first()):
        return
    maker_id, club_id, happened_ms = found
    if not (webhook_ids := outbox.listening(connection, webhooks.c.club_id == club_id)):
        return
    midnight = happened_ms - happened_ms % DAY
    that_day = newsworthy.where(
        column.maker_id == maker_id, column.club_id == club_id, when >= midnight, when < midnight + DAY
    )
    if len(connection.execute(that_day.limit(TOURNAMENTS_A_DAY + 1)).all()) <= TOURNAMENTS_A_DAY:
        outbox.add(connection, event, [(webhook_id, tournament_id) for webhook_id in webhook_ids])


def dailies_finished(connection: Connection, finished: Sequence[FinishedGame]) -> None:
    if not connection.scalar(_ANY_WANTS_RESULTS):
        return
    for chunk in chunks(finished):
        webhook_ids: dict[int, list[int]] = {game.info.player_id: [] for game in chunk}
        for player_id, webhook_id in connection.execute(_WEBHOOKS_OF_PLAYERS, {"player_ids": list(webhook_ids)}):
            webhook_ids[player_id].append(webhook_id)
        messages = [(webhook_id, game.info.id) for game in chunk for webhook_id in webhook_ids[game.info.player_id]]
        outbox.add(connection, Event.RESULT, messages)
