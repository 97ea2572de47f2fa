"""The organiser's changes to players, results and days, with all that has to follow from each."""

from collections.abc import Sequence

from sqlalchemy import Connection, RowMapping, select, update

from fairdeal_server.db import changes, tables
from fairdeal_server.db.ranking import League
from fairdeal_server.features.accounts import players
from fairdeal_server.features.accounts.players import Player
from fairdeal_server.features.clubs import groups
from fairdeal_server.features.leaderboards import results, standings


def rename(connection: Connection, player: Player, name: str, name_key: str) -> None:
    players.change(connection, player.id, name=name, name_key=name_key)
    _announce_wherever_shown(connection, player)


def set_banned(connection: Connection, player: Player, banned: bool) -> None:
    players.change(connection, player.id, banned=banned)
    for ranked in (results.RANKED, standings.RANKED):
        old = ranked.rows_of(connection, player.id)
        leagues = (League.of(bot=player.bot, hidden=banned or row.get("voided", False)) for row in old)
        new = [{**row, "league": league.value} for row, league in zip(old, leagues, strict=True)]
        ranked.replace(connection, old, new)
    _announce_wherever_shown(connection, player)


def result_of_game(connection: Connection, game_id: int) -> RowMapping | None:
    return connection.execute(select(tables.results).where(tables.results.c.game_id == game_id)).mappings().first()


def set_voided(connection: Connection, result: RowMapping, owner: Player, voided: bool) -> None:
    league = League.of(bot=owner.bot, hidden=voided or owner.banned)
    results.RANKED.replace(connection, [result], [{**result, "voided": voided, "league": league.value}])
    standings.recount(connection, result["variant"], result["period"], [owner.id])
    changes.announce(connection, changes.board_subject(result["variant"]))


def set_annulled(connection: Connection, date: str, annulled: bool) -> None:
    """The seasons follow only once `standings.recount` has seen everyone who has a result on that day."""
    connection.execute(update(tables.days).where(tables.days.c.date == date).values(annulled=annulled))
    changes.announce(connection, changes.DAYS, changes.BOARDS)


def players_with_results(connection: Connection, variant: str, date: str) -> Sequence[int]:
    columns = tables.results.c
    in_any_league = columns.league.in_([league.value for league in League])  # the index begins with the league
    query = select(columns.player_id).where(in_any_league, columns.variant == variant, columns.period == date)
    return sorted(connection.scalars(query))


def _announce_wherever_shown(connection: Connection, player: Player) -> None:
    rooms = [changes.room_subject(room.code) for room in groups.ROOMS.of_player(connection, player.id)]
    changes.announce(connection, changes.BOARDS, *rooms)
