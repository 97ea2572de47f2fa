"""Boards and seasons name the days beside them, and say what a period can be."""

from sqlalchemy import insert

from fairdeal_server.db import tables
from fairdeal_server.features.dailies import days


async def test_an_old_board_has_its_neighbours(server, ann):
    with server.database.writing() as connection:
        day, daily = days.latest(connection), server.daily("vineyard")
        for date in [f"2025-{month:02}-{number:02}" for month in range(1, 12) for number in range(1, 21)]:
            row = {name: value for name, value in day._asdict().items() if name in tables.days.c}
            connection.execute(insert(tables.days).values(row | {"date": date, "closed": True}))
            days.add_daily(connection, daily._replace(date=date))
    for date, neighbours in {"2025-01-01": (None, "2025-01-02"), "2025-01-20": ("2025-01-19", "2025-02-01")}.items():
        board = await ann.get("board", variant="vineyard", date=date)
        assert (board["earlier"], board["later"]) == neighbours
    assert (await ann.get("board", variant="vineyard"))["later"] is None
    assert (await ann.get("season", variant="vineyard"))["earlier"] == "2025-11-20"
    assert (await ann.get("season", variant="grandfather"))["earlier"] is None


async def test_a_wrong_period_is_told_the_right_ones(ann):
    refusal = await ann.ask("season", variant="vineyard", period="decade")
    assert (refusal["code"], refusal["message"]) == ("bad_request", "A period is one of week, month, year, all")
    refusal = await ann.ask("race_create", variant="vineyard", difficulty="gentle")
    assert (refusal["code"], refusal["message"]) == ("bad_request", "A difficulty is one of easy, medium, hard")
