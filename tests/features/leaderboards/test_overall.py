"""The table over all games, a season's chart, and yesterday's winners."""

import pytest

from tests.support.server import Clock
from tests.support.tables import follow, update

GAMES = ("vineyard", "grandfather")
PERIODS = ("week", "month", "all")


async def table(viewer, variant="overall", **fields):
    reply = await viewer.get("season", variant=variant, **fields)
    assert reply["total"] == len(reply["rows"])
    return {row["name"]: (row["points"], row["played"], row["wins"]) for row in reply["rows"]}


async def overall(viewer, **fields):
    """The week's points, once each period's table has been held against the sum of the games' tables."""
    for period in PERIODS:
        parts = [await table(viewer, game, period=period, **fields) for game in GAMES]
        names = {name for part in parts for name in part}
        due = {name: tuple(map(sum, zip(*(p.get(name, (0, 0, 0)) for p in parts), strict=True))) for name in names}
        assert await table(viewer, period=period, **fields) == due
    return [(name, sums[0]) for name, sums in (await table(viewer, **fields)).items()]


async def test_overall_is_the_sum_of_the_games_whatever_happens_to_them(server, start_server, ann, bob, organiser):
    async def after(*command):
        await organiser.does(*command)
        await server.app.catch_up()
        return await overall(ann)

    cy, robo = await server.player("Cy"), await server.player("Robo", bot=True)
    club = await ann.get("club_create", name="Us")
    await cy.get("club_join", code=club["code"])
    node = await start_server(clock=server.clock) if server.settings.database else server
    watcher = await node.again(bob)
    assert (await follow(watcher, "season", variant="overall", limit=1))["rows"] == []
    await bob.win()
    await cy.win(wasted=3)
    await robo.win("grandfather")
    await ann.win(wasted=2)
    anns = await ann.win("grandfather")
    pushed = await update(watcher, lambda season: season["rows"] and season["rows"][0]["points"] == 196)
    assert (pushed["variant"], pushed["me"]["rank"], pushed["counted_days"]) == ("overall", 2, 4)

    everyone = [("Ann", 196), ("Bob", 100), ("Cy", 94)]
    assert await overall(ann) == everyone
    assert await overall(ann, club=club["club"]) == [("Ann", 196), ("Cy", 94)]
    assert await overall(ann, bots=True) == [("Robo", 100)]
    assert (await cy.get("season", variant=" Overall", limit=0))["me"]["rank"] == 3
    chart = await ann.get("season_chart", variant="overall", period="all", club=club["club"])
    assert [(line["name"], line["points"]) for line in chart["lines"]] == [("Ann", [196]), ("Cy", [94])]
    assert await bob.refused("season_chart", variant="overall", club=club["club"]) == "not_found"

    assert await after("results", "void", anns["game"]) == [("Bob", 100), ("Ann", 96), ("Cy", 94)]
    assert await after("results", "restore", anns["game"]) == everyone
    assert await after("days", "annul", "today") == []
    assert await after("days", "restore", "today") == everyone
    await cy.get("delete_account", name="Cy")
    assert await after("players", "ban", "Bob") == [("Ann", 196)]
    assert await after("players", "unban", "Bob") == everyone[:2]
    assert await organiser.does("check") == "Nothing differs.\n"

    with server.database.writing() as connection:
        connection.exec_driver_sql("UPDATE standings SET points = 1 WHERE variant = 'overall' AND period = 'all'")
    assert "in the overall table 'all', not 196 points" in (await organiser.run("check")).stdout


@pytest.mark.parametrize("database", [""])
async def test_overall_is_no_variant(ann):
    assert "overall" not in [info["variant"] for info in (await ann.get("about"))["variants"]]
    for kind in ("board", "subscribe", "start"):
        reply = await ann.ask(kind, variant="overall", deal="daily")
        assert reply["type"] == "error"
    assert "overall" not in (await ann.ask("season", variant="chess"))["message"]


@pytest.mark.parametrize("database", [""])
async def test_a_chart_has_what_the_table_had_at_the_end_of_each_day(start_server):
    server = await start_server(clock=Clock("2026-12-28T12:00:00Z"))  # a Monday, with the year ending on Thursday
    players = [await server.player(name) for name in ("Ann", "Bob")]
    asked = [{"variant": variant, "period": period} for variant in ("overall", "vineyard") for period in PERIODS]
    seen = {}
    for day in range(8):
        for number, player in enumerate(players):
            await player.lose(after=40 + (day * 5 + number * 3) % 14)
        await players[1].lose("grandfather", after=12 + day)
        date = (await players[0].get("today"))["date"]
        seen[date] = [await table(players[0], **fields) for fields in asked]
        await server.advance(days=1 if day < 7 else 0)
    first_week = (await players[0].get("profile"))["records"][0]["calendar"][:7]
    assert seen["2027-01-03"][3]["Ann"][0] < sum(day["points"] for day in first_week)  # the worst is dropped

    for date in ("2026-12-29", "2027-01-03", "2027-01-04"):
        for index, fields in enumerate(asked):
            chart = await players[0].get("season_chart", date=date, **fields)
            rows = (await players[0].get("season", date=date, **fields))["rows"]
            assert [(line["name"], line["points"][-1]) for line in chart["lines"]] == [
                (row["name"], row["points"]) for row in rows
            ]
            for line in chart["lines"]:
                assert line["points"] == [seen[day][index][line["name"]][0] for day in chart["dates"]]

    await server.advance(weeks=8)
    chart = await players[0].get("season_chart", variant="overall", period="all")
    assert chart["dates"] == ["2027-03-01"]
    assert {line["name"]: line["points"] for line in chart["lines"]} == {
        name: [sums[0]] for name, sums in seen["2027-01-04"][2].items()
    }


@pytest.mark.parametrize("database", [""])
async def test_yesterdays_winners_follow_late_results_and_the_organiser(start_server, organiser):
    def names(winners):
        return [[row["name"] for row in deal["rows"]] for deal in winners["deals"]]

    server = await start_server(public_boards=False)
    ann, bob, robo = await server.player("Ann"), await server.player("Bob"), await server.player("Robo", bot=True)
    assert await (await server.visitor()).refused("winners") == "unauthorized"
    assert (await follow(ann, "winners"))["deals"] == []
    await ann.win(wasted=1)
    await ann.lose("grandfather")
    await robo.win()
    late, line = await bob.daily(), server.line("vineyard")
    await server.advance(hours=12, minutes=10)
    assert not (await update(ann, lambda winners: names(winners) == [["Ann"], []]))["closed"]
    await bob.play(late, line)
    await update(ann, lambda winners: names(winners) == [["Bob"], []])
    await organiser.does("results", "void", late["game"])
    await update(ann, lambda winners: names(winners) == [["Ann"], []])
    await organiser.does("days", "annul", "yesterday")
    await update(ann, lambda winners: names(winners) == [])
