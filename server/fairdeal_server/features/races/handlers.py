"""Gathering in a room and starting its rounds. A race lives in the database, and so survives a restart."""

import secrets
from functools import partial

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_server.clock import MINUTE, SECOND
from fairdeal_server.core.codes import read_code
from fairdeal_server.core.context import Context
from fairdeal_server.core.live import Live
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.topics import Topic
from fairdeal_server.core.user_input import read_variant
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.features.clubs.groups import Group
from fairdeal_server.features.clubs.membership import Membership
from fairdeal_server.features.games import new_games
from fairdeal_server.features.games.cache import GameCache
from fairdeal_server.features.games.new_games import competitive_undo
from fairdeal_server.features.races import rounds
from fairdeal_server.features.races.rooms import ROOMS
from fairdeal_server.features.races.rounds import Race
from fairdeal_server.features.races.view import race_view
from fairdeal_server.play.game import Ending
from fairdeal_server.play.record import GameInfo
from fairdeal_server.rules.cards import Pile

COUNTDOWN = 5 * SECOND
FEWEST_RACERS, MOST_RACERS = 2, 16


class RaceHandlers:
    def __init__(self, context: Context, cache: GameCache) -> None:
        self._context = context
        self._store = context.store
        self._now = context.now
        self._cache = cache
        self._topics = context.topics
        self._guesses = context.guesses
        self._shares = context.solver_shares
        self._membership = Membership(ROOMS, "room", 6, MOST_RACERS, context.limits.rooms_per_player)
        self._countdowns: dict[str, int] = {}  # when each room that this node has shown counting down starts
        player = context.access.player
        self.routes: Routes = [
            Route(requests.Races, player, self.races, live=Live(_own_rooms, _rooms_in)),
            Route(requests.RaceCreate, player, self.create, follows_topic=True),
            Route(requests.RaceJoin, player, self.join, follows_topic=True),
            Route(requests.RaceStart, player, self.start, waits_aside=True),
            Route(requests.RaceLeave, player, self.leave),
        ]

    async def races(self, visitor: Visitor, request: requests.Races, me: Player) -> replies.Races:
        def read(connection: Connection, player_id: int) -> list[tuple[Group, Race | None]]:
            return [(room, rounds.latest(connection, room.id)) for room in ROOMS.of_player(connection, player_id)]

        def row(room: Group, race: Race | None) -> rows.RaceRow:
            state = race.state(self._now()) if race else "waiting"
            if race and state == "countdown":
                self._countdowns[room.code] = race.starts_ms
            return rows.RaceRow(room.code, room.row["variant"], state, room.members[0].name, len(room.members))

        return replies.Races([row(*found) for found in await self._store.read(read, me.id)])

    async def create(self, visitor: Visitor, request: requests.RaceCreate, me: Player) -> replies.Race:
        self._topics.check_room(visitor)
        now = self._now()
        values = {
            "variant": read_variant(request.variant).name,
            "minutes": request.minutes,
            "difficulty": request.difficulty,
            "active_ms": now,
        }

        def found(connection: Connection) -> Group:
            changes.announce(connection, changes.own_games_subject(me.id))
            return self._membership.found(connection, me.id, request.key, now, **values)

        return await self._follow(visitor, (await self._store.write(found)).code)

    async def join(self, visitor: Visitor, request: requests.RaceJoin, me: Player) -> replies.Race:
        def join(connection: Connection, player_id: int) -> Group:
            room = self._membership.join(connection, player_id, request.code)
            self._mark_changed(connection, room)
            changes.announce(connection, changes.own_games_subject(player_id))
            return room

        self._topics.check_room(visitor, changes.room_subject(read_code(request.code)))
        with self._guesses.guess(visitor.address):
            room = await self._store.write(join, me.id)
        return await self._follow(visitor, room.code)

    async def start(self, visitor: Visitor, request: requests.RaceStart, me: Player) -> replies.Race:
        host_id = me.id
        with self._guesses.guess(visitor.address):
            room, last = await self._store.read(self._find, request.code)
            is_due = self._is_due(room, last, host_id, request.round)
        if is_due:
            variant, level = room.row["variant"], room.row["difficulty"] or self._context.settings.fixed_level
            with self._shares.one_for(host_id):
                cards, _ = await self._context.solver.find_winnable(variant, secrets.token_bytes(32), level)
            for info in last.games if last else []:
                if not info.result:
                    await self._cache.end_if_open(info, Ending.TIMEOUT)
            await self._store.write(self._begin_round, request, host_id, cards)
        return await self._view(room.code)

    async def leave(self, visitor: Visitor, request: requests.RaceLeave, me: Player) -> replies.Ok:
        def leave(connection: Connection, player_id: int) -> list[GameInfo]:
            room = ROOMS.by_code(connection, read_code(request.code))
            if not room:
                return []
            if room.has(player_id):
                ROOMS.leave(connection, room.id, player_id)
                self._mark_changed(connection, room)
            # Also for one who has left: the first try may have failed before it resigned.
            race = rounds.latest(connection, room.id)
            return [game for game in race.games if game.player_id == player_id] if race else []

        own_games = await self._store.write(leave, me.id)
        self._topics.unfollow(visitor, changes.room_subject(read_code(request.code)))
        for info in own_games:
            await self._cache.end_if_open(info, Ending.RESIGNED)
        return replies.Ok()

    async def announce_starts(self) -> None:
        for code in [code for code, starts_ms in self._countdowns.items() if starts_ms <= self._now()]:
            del self._countdowns[code]
            self._topics.touch(changes.room_subject(code))

    def _find(self, connection: Connection, code: str) -> tuple[Group, Race | None]:
        room = self._membership.find(connection, code)
        return room, rounds.latest(connection, room.id)

    def _is_due(self, room: Group, last: Race | None, player_id: int, round_seen: int) -> bool:
        """Whether to begin a round. False for a resend."""
        if not room.has(player_id):
            raise Refusal(ErrorCode.NOT_FOUND, "No room has that code")
        if room.members[0].id != player_id:
            raise Refusal(ErrorCode.FORBIDDEN, "Only the host can start the race")
        played = last.round if last else 0
        if round_seen > played:
            raise Refusal(ErrorCode.STALE, f"This room is at round {played}")
        if round_seen < played:
            return False
        if last and not last.winning_game and last.state(self._now()) != "finished":
            raise Refusal(ErrorCode.FORBIDDEN, "This race is still on")
        if len(room.members) < FEWEST_RACERS:
            raise Refusal(ErrorCode.FORBIDDEN, "A race needs two players. Share the room's code")
        return True

    def _begin_round(self, connection: Connection, request: requests.RaceStart, host_id: int, cards: Pile) -> None:
        room, last = self._find(connection, request.code)
        if not self._is_due(room, last, host_id, request.round):
            return
        starts_ms = self._now() + COUNTDOWN
        ends_ms = starts_ms + room.row["minutes"] * MINUTE
        race_id = rounds.add(connection, room.id, request.round + 1, starts_ms, ends_ms)
        undo = competitive_undo(self._context.settings.undo)
        for member in room.members:
            game = new_games.NewGame(
                member.id,
                rounds.RACE,
                rounds.RACE,
                room.row["variant"],
                cards,
                starts_ms,
                undo,
                race_id=race_id,
                closes_ms=ends_ms,
            )
            new_games.add(connection, game)
        self._mark_changed(connection, room)

    def _mark_changed(self, connection: Connection, room: Group) -> None:
        ROOMS.change(connection, room.id, active_ms=self._now())
        changes.announce(connection, changes.room_subject(room.code))

    async def _follow(self, visitor: Visitor, code: str) -> replies.Race:
        self._topics.follow(visitor, Topic(changes.room_subject(code), code, partial(self._view, code)))
        return await self._view(code)

    async def _view(self, code: str) -> replies.Race:
        room, race = await self._store.read(self._find, code)
        progress = await self._cache.progress(race.games) if race else []
        view = race_view(room, race, progress, self._now())
        if race and view.state == "countdown":
            self._countdowns[code] = race.starts_ms
        return view


def _own_rooms(request: requests.Races, player_id: int | None) -> list[str]:
    return [changes.own_games_subject(player_id or "")]


def _rooms_in(reply: replies.Races) -> list[str]:
    return [changes.room_subject(row.code) for row in reply.rows]
