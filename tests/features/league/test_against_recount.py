"""A club plays through the end of a week, a month and a year, and every table is held against recount.py."""

from datetime import date, timedelta
from random import Random

import pytest

from fairdeal_server.features.league import making_divisions, titles
from tests.features.league.recount import Recount, ranked
from tests.support.league import club_of, hall_of_fame, lost_with, score
from tests.support.server import Clock

FIRST_DAY = date(2026, 12, 17)
HOLIDAYS = {date(2026, 12, 24), date(2026, 12, 25), date(2027, 1, 1)}


async def play_day(server, recount, day, chance, names):
    games = {}
    for variant in ("vineyard", "grandfather"):
        scores = {}
        for skill, name in enumerate(names):
            if chance.random() < 0.25:
                continue
            if chance.random() < 0.15:
                home = chance.randrange(0, 40, 13)
                scores[name] = lost_with(home)
                recount.add(name, variant, day, home=home)
            else:
                scores[name] = chance.choice([0, 0, skill // 4, 20])  # few values, so that there are ties
                recount.add(name, variant, day, over_par=scores[name])
        games |= {(name, variant, day): game for name, game in (await score(server, scores, variant)).items()}
    return games


async def check_tables(viewer, recount, day):
    async def shown(period, division=None):
        reply = await viewer.get("season", variant="overall", period=period, date=str(day), division=division)
        if period == "week":
            assert all(row["division"] == recount.division_of(row["name"], day) for row in reply["rows"])
        return {row["name"]: (row["rank"], row["points"]) for row in reply["rows"]}

    for period in ("week", "month", "year"):
        assert await shown(period) == ranked(recount.totals(period, day)), (period, day)
    for division in {recount.division_of(name, day) for name in recount.names} - {None}:
        assert await shown("week", division) == ranked(recount.totals("week", day, division)), (division, day)


async def check_standing(player, recount, day):
    division = recount.division_of(player.name, day)
    now = ranked(recount.totals("week", day, division))
    before = ranked(recount.totals("week", day, division, until=day - timedelta(1)))
    rank, points = now.get(player.name, (None, 0))
    standing = await player.get("standing")
    assert (standing["division"], standing["rank"], standing["points"]) == (division, rank, points)
    assert standing["change"] == (before[player.name][0] - rank if player.name in before else None)
    higher = [theirs for _, theirs in now.values() if rank and theirs > points]
    assert (standing["above"] or {}).get("points") == min(higher, default=None)
    assert standing["last_division"] == recount.division_of(player.name, day - timedelta(7))


@pytest.mark.parametrize(("rest_days", "at_once"), [((), 200), (("sat", "sun"), 3)], ids=["club", "weekend off"])
async def test_tables_divisions_and_titles(start_server, organiser, monkeypatch, rest_days, at_once):
    # With the smaller number, the work takes many commits, as on a large server.
    monkeypatch.setattr(making_divisions, "PLAYERS_AT_ONCE", at_once)
    monkeypatch.setattr(titles, "TITLES_AT_ONCE", at_once // 3)
    server = await start_server(clock=Clock(f"{FIRST_DAY}T12:00:00Z"), rest_days=rest_days)
    monkeypatch.setattr("fairdeal_server.cli.organiser.wiring.system_clock", server.clock)
    club, chance, games = await club_of(server, 21), Random(at_once), {}
    recount = Recount(club, {5, 6} if rest_days else set(), HOLIDAYS)
    await organiser.does("holidays", "add", "2026-12-24", "2026-12-25")
    await organiser.does("holidays", "add", "2027-01-01")
    viewer, playing = await server.visitor(), list(club)[:17]

    async def check_titles():
        await server.app.catch_up()
        shown = {(period, first, division): (*rest,) for period, first, division, *rest in await hall_of_fame(viewer)}
        assert shown == recount.titles(FIRST_DAY, day - timedelta(1))
        return shown

    for day in (FIRST_DAY + timedelta(offset) for offset in range(20)):
        if day.weekday() == 0:
            recount.open_week(day)
        if day == date(2026, 12, 22):
            playing += list(club)[17:]
        if day == date(2026, 12, 26):
            await organiser.does("players", "retire", "P02")
            recount.retired.add("P02")
            playing.remove("P02")
        games |= await play_day(server, recount, day, chance, playing)
        await check_tables(viewer, recount, day)
        for name in chance.sample(playing, 3):
            await check_standing(club[name], recount, day)
        await check_titles()
        await server.advance(days=1)
        await server.app.catch_up()  # with the work that the new day has begun
    day += timedelta(1)
    decided = await check_titles()
    whole = await viewer.get("champions", limit=200)
    pages = [await viewer.get("champions", limit=3, offset=offset) for offset in range(0, whole["total"] + 3, 3)]
    assert [row for page in pages for row in page["rows"]] == whole["rows"]
    assert whole["total"] == len(decided)
    assert {period for period, _, _ in decided} == {"week", "month", "year"}
    assert {division for _, _, division in decided} >= {None, 1, 2, 3}

    champion = decided["week", "2026-12-28", None][0][0]
    best_day = max((key for key in games if key[0] == champion and key[2].day in (28, 29, 30)), key=recount.results.get)
    points = recount.results.pop(best_day)
    await organiser.does("results", "void", games[best_day])
    assert await check_titles() != decided
    recount.results[best_day] = points
    await organiser.does("results", "restore", games[best_day])
    assert await check_titles() == decided

    for change, undo, subject, changed, member in (
        (("players", "ban"), ("players", "unban"), champion, recount.banned, champion),
        (("days", "annul"), ("days", "restore"), "2026-12-29", recount.annulled, date(2026, 12, 29)),
    ):
        changed.add(member)
        await organiser.does(*change, subject)
        assert await check_titles() != decided
        await check_tables(viewer, recount, date(2026, 12, 29))
        changed.remove(member)
        await organiser.does(*undo, subject)
        assert await check_titles() == decided
