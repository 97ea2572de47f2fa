"""Faults of what is stored: commits that a failover loses, and a row that is damaged."""

import asyncio
from collections import defaultdict
from random import Random

from sqlalchemy import delete, func, select, update

from fairdeal_client import Client
from fairdeal_server.db.database import Database
from fairdeal_server.db.tables import games, moves
from tests.fault_run.balancer import Balancer

_LENGTHS_IN_PLAY = (
    select(games.c.id, func.count(moves.c.version))
    .outerjoin(moves)
    .where(games.c.status.is_(None))
    .group_by(games.c.id)
)


class DataFaults:
    def __init__(self, url: str, balancer: Balancer, database: Database, random: Random) -> None:
        self.cut_back_to: dict[int, set[int]] = defaultdict(set)  # by game, the versions that it was cut back to
        self.lost_moves = 0
        self.damaged_games: list[int] = []
        self._url = url
        self._balancer = balancer
        self._database = database
        self._random = random

    async def lose_newest_moves(self) -> None:
        """The games in play go back to where they were a moment ago, behind the nodes' caches."""
        before = self.lost_moves
        while self.lost_moves == before:
            with self._database.reading() as connection:
                lengths = dict(connection.execute(_LENGTHS_IN_PLAY).all())
            await self._balancer.let_them_play(self._random, most=40)
            await asyncio.to_thread(self._cut_back, lengths)

    async def damage_a_row(self) -> None:
        """Of a ranked game that its player has left, so that it is still in the way when its day closes."""
        async with Client(self._url, patience=None) as client:
            await client.register(f"Unlucky {len(self.damaged_games)}")
            game = await client.start("grandfather", "daily")
            for _ in range(3):
                game = await client.move(game, "draw")
        self.damaged_games.append(game.game)
        await asyncio.to_thread(self._damage, game.game)

    def _cut_back(self, lengths: dict[int, int]) -> None:
        with self._database.writing() as connection:
            if not self._database.file:
                connection.exec_driver_sql("LOCK TABLE moves IN EXCLUSIVE MODE")
            for game_id, length in connection.execute(_LENGTHS_IN_PLAY).all():
                if length > lengths.get(game_id, length):
                    newest = (moves.c.game_id == game_id) & (moves.c.version >= lengths[game_id])
                    self.lost_moves += connection.execute(delete(moves).where(newest)).rowcount
                    self.cut_back_to[game_id].add(lengths[game_id])

    def _damage(self, game_id: int) -> None:
        row = (moves.c.game_id == game_id) & (moves.c.version == self._random.randrange(3))
        with self._database.writing() as connection:
            connection.execute(update(moves).where(row).values(entry=self._random.choice(("drav", "t1-t1", ""))))
