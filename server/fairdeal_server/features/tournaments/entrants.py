"""A tournament's table. An entrant's row holds their totals and their games, and is counted again when one changes."""

from bisect import bisect_left
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, delete, exists, insert, select, union_all, update

from fairdeal_protocol import rows
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.tables import gone_entrants, players, tournaments
from fairdeal_server.db.tables import tournament_entrants as entrants
from fairdeal_server.features.accounts.players import GONE
from fairdeal_server.features.deals import stored_deals
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.tournaments import stored
from fairdeal_server.features.tournaments.stored import Tournament
from fairdeal_server.play.record import GameInfo
from fairdeal_server.scoring.points import points_of_game
from fairdeal_server.scoring.tournaments import Totals, totals

IS_SHOWN = ~players.c.banned & players.c.deleted.is_(None)

_SCORES = union_all(
    select(entrants.c.player_id, *(entrants.c[name] for name in Totals._fields))
    .join_from(entrants, players)
    .where(entrants.c.tournament_id == bindparam("tournament_id"), IS_SHOWN),
    select(-gone_entrants.c.id, *(gone_entrants.c[name] for name in Totals._fields)).where(
        gone_entrants.c.tournament_id == bindparam("tournament_id")
    ),
)
_SCORING = select(tournaments.c.scoring).where(tournaments.c.id == bindparam("tournament_id"))
_HAS = select(
    exists().where(
        entrants.c.tournament_id == bindparam("tournament_id"), entrants.c.player_id == bindparam("player_id")
    )
)
_DETAILS = (
    select(entrants.c.player_id, players.c.name, players.c.bot, entrants.c.games)
    .join(players)
    .where(entrants.c.tournament_id == bindparam("tournament_id"))
    .where(entrants.c.player_id.in_(bindparam("player_ids", expanding=True)))
)
_read_games = msgspec.json.Decoder(list[rows.TournamentGame | None]).decode


class Place(NamedTuple):
    rank: int
    player_id: int  # for a deleted account, the id of its row in `gone_entrants`, negated
    totals: Totals


class Standings:
    """A whole table, which has a few hundred rows at most. Only the rows that are asked for are ranked."""

    def __init__(self, by_player: Mapping[int, Totals], scoring: int) -> None:
        self._by_player = by_player
        self._sorted = sorted((each.order(scoring), player_id) for player_id, each in by_player.items())

    def __len__(self) -> int:
        return len(self._sorted)

    def page(self, offset: int, size: int) -> list[Place]:
        return [self._place(order, player_id) for order, player_id in self._sorted[offset : offset + size]]

    def of(self, player_ids: Container[int | None]) -> list[Place]:
        return [self._place(order, player_id) for order, player_id in self._sorted if player_id in player_ids]

    def _place(self, order: tuple[int, ...], player_id: int) -> Place:
        ahead = bisect_left(self._sorted, (order,))
        return Place(ahead + 1, player_id, self._by_player[player_id])


def has(connection: Connection, tournament_id: int, player_id: int) -> bool:
    return bool(connection.scalar(_HAS, {"tournament_id": tournament_id, "player_id": player_id}))


def add(connection: Connection, tournament: Tournament, player_id: int) -> None:
    row = {"tournament_id": tournament.id, "player_id": player_id, "games": "", "finished": 0}
    connection.execute(insert(entrants).values(row | Totals()._asdict()))
    recount(connection, tournament, player_id)
    changes.announce(connection, changes.TOURNAMENTS)


def bots(connection: Connection, tournament_id: int) -> set[int]:
    entered_bots = select(players.c.id).join(entrants).where(entrants.c.tournament_id == tournament_id, players.c.bot)
    return set(connection.scalars(entered_bots))


def counted_row(connection: Connection, tournament: Tournament, player_id: int) -> dict[str, object]:
    """Returns what an entrant's row must hold, going by their games."""
    ids = connection.scalars(stored.deal_ids(tournament)).all()
    played = {info.deal_id: _shown(info) for info in stored_games.attempts(connection, player_id, ids)}
    over = [game for game in played.values() if game.status != "playing"]
    counted = totals(Totals(game.points, game.moves, game.time_ms, played=1) for game in over if game.counts)
    in_order = msgspec.json.encode([played.get(deal_id) for deal_id in ids]).decode()
    return counted._asdict() | {"games": in_order, "finished": len(over)}


def recount(connection: Connection, tournament: Tournament, player_id: int) -> None:
    row = update(entrants).where(entrants.c.tournament_id == tournament.id, entrants.c.player_id == player_id)
    connection.execute(row.values(counted_row(connection, tournament, player_id)))
    changes.announce(connection, stored.table_subject(tournament.code), stored.list_subject(player_id))


def recount_for_game(connection: Connection, info: GameInfo) -> Tournament | None:
    if not info.tournament:
        return None
    tournament = stored.by_code(connection, info.tournament)
    recount(connection, tournament, info.player_id)
    return tournament


def standings(connection: Connection, tournament_id: int) -> Standings:
    which = {"tournament_id": tournament_id}
    by_player = {player_id: Totals(*figures) for player_id, *figures in connection.execute(_SCORES, which)}
    return Standings(by_player, connection.execute(_SCORING, which).scalar_one())


def places(connection: Connection, tournament_id: int) -> list[Place]:
    table = standings(connection, tournament_id)
    return table.page(0, len(table))


def table_rows(connection: Connection, tournament_id: int, wanted: Sequence[Place]) -> list[rows.TournamentRow]:
    where = {"tournament_id": tournament_id, "player_ids": [place.player_id for place in wanted]}
    details = {player_id: rest for player_id, *rest in connection.execute(_DETAILS, where)}
    return [
        _row(place, *details[place.player_id]) if place.player_id > 0 else _gone_row(connection, tournament_id, place)
        for place in wanted
    ]


def entered(connection: Connection, player_id: int) -> list[Tournament]:
    """Returns the player's tournaments that haven't finished."""
    is_entrant = exists().where(entrants.c.tournament_id == tournaments.c.id, entrants.c.player_id == player_id)
    return stored.where(connection, tournaments.c.state.in_([stored.WAITING, stored.RUNNING]), is_entrant)


def announce_player(connection: Connection, player: Player) -> None:
    """Announces the player's unfinished tournaments, as only those are live."""
    for tournament in entered(connection, player.id):
        changes.announce(connection, stored.state_subject(tournament.code))


def remove(connection: Connection, player: Player) -> None:
    """Takes a player who is being deleted off the tables. A finished one keeps their totals, so no place changes."""
    announce_player(connection, player)
    is_decided = (tournaments.c.state == stored.FINISHED) & ~tournaments.c.cancelled
    kept = ["tournament_id", "finished", *Totals._fields]
    decided = select(players.c.bot, *(entrants.c[name] for name in kept)).join_from(entrants, players)
    decided = decided.join(tournaments, tournaments.c.id == entrants.c.tournament_id)
    decided = decided.where(entrants.c.player_id == player.id, is_decided, IS_SHOWN)
    connection.execute(insert(gone_entrants).from_select(["bot", *kept], decided))
    connection.execute(delete(entrants).where(entrants.c.player_id == player.id))


def _shown(info: GameInfo) -> rows.TournamentGame:
    if not (result := info.result):
        return rows.TournamentGame(game=info.id, status="playing", moves=0, home=0, time_ms=0, points=0, counts=True)
    counts = not (info.voided or result.is_set_aside)
    earned = points_of_game(info, result) if counts else 0
    return rows.TournamentGame(
        game=info.id,
        status=result.status,
        moves=result.moves,
        home=result.home,
        time_ms=result.time_ms,
        points=earned,
        counts=counts,
    )


def _row(place: Place, name: str, is_bot: bool, stored_games_json: str) -> rows.TournamentRow:
    return rows.TournamentRow(place.rank, name, is_bot, games=_read_games(stored_games_json), **place.totals._asdict())


def _gone_row(connection: Connection, tournament_id: int, place: Place) -> rows.TournamentRow:
    is_bot = connection.execute(select(gone_entrants.c.bot).where(gone_entrants.c.id == -place.player_id)).scalar_one()
    no_games = [None] * len(stored_deals.of_code(connection, stored.by_id(connection, tournament_id).code))
    return rows.TournamentRow(place.rank, GONE, is_bot, games=no_games, gone=True, **place.totals._asdict())
