"""What one account can make the server do. Work is counted here; benchmarks/accounts.py times it."""

import asyncio
import json

import pytest
from sqlalchemy import insert

from fairdeal_server.db import tables
from fairdeal_server.features.games import entries, new_games, replaying, stored_games, stored_logs
from fairdeal_server.features.games.new_games import numbered_game
from fairdeal_server.play.game import Game
from fairdeal_server.settings import Limits

LONG_LOG = ["draw", "undo"] * 999 + ["draw"]


def plant_long_games(server, count):
    ids, game = [], None
    with server.database.writing() as connection:
        for _ in range(count):
            ids.append(new_games.add(connection, numbered_game(1, "Ann", "grandfather", 1, server.clock())))
            info = stored_games.infos(connection, ids[-1:])[ids[-1]]
            game = game or replaying.dealt(info).replay(LONG_LOG)
            entries.add_inherited(connection, info, game)
    return ids


@pytest.fixture
def work(monkeypatch):
    """The entries that have been read from whole logs, and the moves that have been played."""
    counts = {"read": 0, "played": 0}
    read, play = stored_logs._read, Game.play

    def counted_read(info, rows, *rest):
        counts["read"] += len(rows)
        return read(info, rows, *rest)

    def counted_play(game, text):
        counts["played"] += 1
        return play(game, text)

    monkeypatch.setattr(stored_logs, "_read", counted_read)
    monkeypatch.setattr(Game, "play", counted_play)
    return counts


async def test_lists_read_no_log_and_a_cached_game_is_not_read_again(server, ann, work):
    first, _ = plant_long_games(server, 2)
    work.update(read=0, played=0)
    assert [(row["status"], row["moves"]) for row in (await ann.get("games"))["rows"]] == [("playing", 1999)] * 2
    assert work == {"read": 0, "played": 0}
    await ann.get("resume", game=first)
    await ann.get("resume", game=first)
    assert (await ann.ask("move", game=first, version=700, move="draw"))["version"] == 1999
    assert work == {"read": 1999, "played": 1999}


async def test_an_accounts_share_holds_across_its_connections(start_server):
    server = await start_server(rate_limits=True, limits=Limits(request_burst=10))
    ann, bob = await server.player("Ann"), await server.player("Bob")
    devices = [await server.again(ann) for _ in range(15)]
    replies = await asyncio.gather(*(device.ask("games") for device in devices))
    assert sorted(reply.get("code", "granted") for reply in replies) == ["granted"] * 10 + ["rate_limited"] * 5
    await bob.get("games")


async def test_an_export_is_charged_by_its_size_before_the_next_begins(start_server):
    server = await start_server(rate_limits=True, limits=Limits(request_burst=100, requests_per_second=1))
    ann = await server.player("Ann")
    devices = [await server.again(ann) for _ in range(5)]
    plant_long_games(server, 4)
    replies = await asyncio.gather(*(device.ask("export") for device in devices))
    assert [reply["type"] for reply in replies].count("export") == 2
    # Each read 7,996 entries and sent 72 KB, on top of the 20 that all five paid.
    assert (await ann.ask("games"))["retry_ms"] == (2 * 12 + 1) * 1000


async def test_strangers_at_one_address_share_what_is_costly(start_server):
    server = await start_server(rate_limits=True, limits=Limits(request_burst=5))
    first, second = await server.visitor(), await server.visitor()
    assert [await each.refused("replay", game=1) for each in (first, second)] == ["not_found", "rate_limited"]
    await second.get("about")


async def test_the_solver_share_lasts_as_long_as_the_job(start_server, monkeypatch):
    server = await start_server(rate_limits=True)
    ann, jobs = await server.player("Ann"), asyncio.Queue()

    async def endless_review(*arguments):
        jobs.put_nowait(arguments)
        await asyncio.Future()

    monkeypatch.setattr(server.app.context.solver, "review", endless_review)
    ids = []
    for deal in (1, 2, 3):
        ids.append((await ann.get("start", variant="vineyard", deal=deal))["game"])
        await ann.get("resign", game=ids[-1])
    for game in ids[:2]:
        device = await server.again(ann)
        await device.socket.send(json.dumps({"id": 1, "type": "review", "game": game}))
        await jobs.get()
        await device.socket.close()
    await ann.get("about")
    assert await ann.refused("review", game=ids[2]) == "rate_limited"


async def test_starting_and_listing_take_no_more_steps_after_many_games(server, ann, database):
    finished = {"status": "lost", "moves": 0, "home": 0, "time_ms": 0}
    row = new_games.columns(numbered_game(1, "Ann", "vineyard", 1, server.clock())) | finished

    def start_and_list(connection):
        start = new_games.Start(numbered_game(1, "Ann", "vineyard", 1, server.clock()), "new", 50)
        new_games.START_PRACTICE.run(connection, [start])
        stored_games.of_player(connection, 1, 50, 0)
        stored_games.count_of_player(connection, 1)

    def steps():
        """SQLite's own steps, or the rows of `games` that PostgreSQL has read."""
        with server.database.engine.connect() as connection:
            if database:
                read = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'games'"
                before = connection.exec_driver_sql(read).scalar()
                start_and_list(connection)
                return connection.exec_driver_sql(read).scalar() - before
            counted, driver = [], connection.connection.driver_connection
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            driver.set_progress_handler(lambda: counted.append(1), 10)
            start_and_list(connection)
            driver.set_progress_handler(None, 0)
            return len(counted)

    def plant(first, last):
        with server.database.writing() as connection:
            connection.execute(insert(tables.games), [row | {"key_hash": str(key)} for key in range(first, last)])
            if database:
                connection.exec_driver_sql("ANALYZE games")

    plant(0, 300)
    usual = steps()
    plant(300, 3000)
    assert 0 < steps() <= 1.5 * usual
