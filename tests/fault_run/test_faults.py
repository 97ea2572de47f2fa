"""The short form of the fault run, and proof that its checks can fail."""

import sys
from random import Random

import pytest

from fairdeal_client import Client
from tests.fault_run.players import Players
from tests.fault_run.recount import shown_problems, stored_problems
from tests.support.needs import missing


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
async def test_one_fault_of_each_kind_loses_nothing(kind, tmp_path, request):
    if sys.platform != "linux":
        missing("Linux, to limit another process's files")
    from tests.fault_run.run import run_faults

    postgres = request.getfixturevalue("postgres") if kind == "postgresql" else None
    faults = 17 if postgres else 16
    outcome = await run_faults(tmp_path, postgres, faults, seats=4, seed=1, show=print)
    assert outcome.problems == []
    assert len(outcome.faults) == faults
    assert min(outcome.moves, outcome.ranked, outcome.unavailable, outcome.resends, outcome.lost_moves) > 0
    assert outcome.days_closed == 3


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        ("UPDATE moves SET entry = 'draw' WHERE version = 0", "moves that aren't"),
        ("UPDATE games SET home = 1", "doesn't replay"),
        ("DELETE FROM games", "is lost"),
        ("DELETE FROM tallies WHERE period = '2026-12-25'", "the board"),
        ("UPDATE standings SET points = 1 WHERE period = 'all'", "the season (all)"),
    ],
)
async def test_the_recount_finds_damage(server, damage, found):
    players = Players(server.url)
    players.is_time_to_stop = True  # so one game is begun and resigned
    await players.take_a_seat(0, Random(1))

    async def problems():
        async with Client(server.url) as client:
            shown = [problem async for problem in shown_problems(client, players.told)]
        return " ".join([*stored_problems(server.database, players.told, [], {}), *shown])

    assert await problems() == ""
    with server.database.writing() as connection:
        connection.exec_driver_sql(damage)
    assert found in await problems()
