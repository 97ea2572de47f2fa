from tests.support.league import club_of, lost_with, score, week_table
from tests.support.tables import follow, update

UNTIL_MONDAY = {"days": 3}


async def divisions_of(club):
    return [(await player.get("standing"))["division"] for player in club.values()]


async def test_nine_have_no_divisions_and_neither_have_bots(server):
    club = await club_of(server, 9)
    robot = await server.player("Robot", bot=True)
    await score(server, dict.fromkeys([*club, "Robot"], 0))
    await server.advance(**UNTIL_MONDAY)
    await score(server, {"P01": 0, "P02": 5, "Robot": 0})
    assert await divisions_of(club | {"Robot": robot}) == [None] * 10
    standing = await club["P02"].get("standing")
    assert (standing["rank"], standing["points"], standing["above"]["name"]) == (2, 95, "P01")
    assert await robot.refused("season", variant="overall", division=1) == "not_found"


async def test_equal_forms_go_by_the_older_account_and_lost_days_beyond_the_best_do_not_count(start_server):
    server = await start_server(variants=("vineyard",))
    await server.advance(**UNTIL_MONDAY)
    club = await club_of(server, 10)
    for day in range(7):
        await score(server, dict.fromkeys(club, 3) if day < 4 else {"P05": lost_with(0)})
        await server.advance(days=1)
    assert await divisions_of(club) == [1] * 5 + [2] * 5
    weeks = (await club["P01"].get("league_record", name="p05"))["weeks"]
    assert weeks == [
        {"week": "2026-12-28", "form": 97, "division": None},
        {"week": "2027-01-04", "form": 97, "division": 1},
    ]


async def test_newcomers_fill_the_lowest_division_to_ten_and_then_start_another(server):
    club = await club_of(server, 17)
    names = list(club)
    await score(server, {name: number for number, name in enumerate(names[:10])})
    await server.advance(**UNTIL_MONDAY)
    empty = await club["P01"].get("season", variant="overall", division=2)
    assert (empty["rows"], empty["yet_to_play"], empty["divisions"]) == ([], names[5:10], 2)
    assert (await follow(club["P11"], "standing"))["division"] is None
    await follow(club["P06"], "season", variant="overall", division=2)
    for name in names[10:]:
        await score(server, {name: 0})
    assert await divisions_of(club) == [1] * 5 + [2] * 10 + [3] * 2
    await update(club["P11"], lambda standing: standing["division"] == 2 and standing["rank"] == 1)
    await update(club["P06"], lambda table: table["total"] == 5)
    assert await week_table(club["P01"], division=3) == [(1, "P16", 100), (1, "P17", 100)]

    await server.advance(days=7)
    winners = (await club["P01"].get("champions"))["rows"]
    assert [row["division"] for row in winners if row["first"] == "2026-12-28"] == [None, 2]  # 1 has no points


async def test_a_rivals_real_win_reaches_a_followed_standing(server):
    club = await club_of(server, 10)
    await score(server, dict.fromkeys(club, 0))
    await server.advance(**UNTIL_MONDAY)
    await club["P01"].win(wasted=1)
    await server.advance(days=1)
    assert (await follow(club["P01"], "standing"))["change"] == 0
    await club["P02"].win()
    standing = await update(club["P01"], lambda standing: standing["rank"] == 2)
    assert (standing["change"], standing["above"]["name"], standing["above"]["points"]) == (-1, "P02", 100)


async def test_the_setting_turns_them_off_from_the_next_week(server, organiser):
    club = await club_of(server, 10)
    await score(server, dict.fromkeys(club, 0))
    await server.advance(**UNTIL_MONDAY)
    assert "from the next" in await organiser.does("settings", "set", "divisions=off")
    await server.advance(days=1)
    assert set(await divisions_of(club)) == {1, 2}
    await server.advance(days=6)
    assert set(await divisions_of(club)) == {None}


async def test_a_week_that_begins_while_the_server_is_off_gets_them_on_its_first_day(server):
    club = await club_of(server, 10)
    await score(server, dict.fromkeys(club, 0))
    await server.advance(days=5)
    assert set(await divisions_of(club)) == {1, 2}
    for wrong in ({"period": "month"}, {"bots": True}):
        assert await club["P01"].refused("season", variant="overall", division=1, **wrong) == "bad_request"
    assert await club["P01"].refused("season", variant="overall", division=0) == "not_found"


async def test_the_chart_draws_the_asker_and_their_neighbours(server):
    club = await club_of(server, 20)
    await score(server, {name: number for number, name in enumerate(club)})

    async def drawn(name, **fields):
        return [line["rank"] for line in (await club[name].get("season_chart", variant="overall", **fields))["lines"]]

    assert await drawn("P15") == [1, 2, 3, 4, 5]
    assert await drawn("P15", around_me=True) == [13, 14, 15, 16, 17]
    assert await drawn("P20", around_me=True, period="year") == [16, 17, 18, 19, 20]
    assert await drawn("P02", around_me=True, period="all") == [1, 2, 3, 4, 5]


async def test_a_long_table_without_divisions_has_a_rival_and_no_change(server, monkeypatch):
    monkeypatch.setattr("fairdeal_server.features.league.standing.LONGEST_COMPARED", 3)
    club = await club_of(server, 6)
    await score(server, {name: number for number, name in enumerate(club)})
    await server.advance(days=1)
    standing = await club["P06"].get("standing")
    assert (standing["rank"], standing["above"]["name"], standing["change"]) == (6, "P05", None)
