from tests.support.server import Clock


async def points(player, period, **fields):
    me = (await player.get("season", variant="vineyard", period=period, **fields))["me"]
    return me and (me["points"], me["played"])


async def test_weeks_months_and_all_time(start_server):
    server = await start_server(clock=Clock("2026-12-28T12:00:00Z"))  # a Monday, with the year ending on Thursday
    ann, daily = await server.player("Ann"), []
    for day in range(8):
        await ann.lose(after=24 + day)
        daily.append((await ann.get("board", variant="vineyard"))["me"]["points"])
        await server.advance(days=1)
    first_week = sum(sorted(daily[:7])[3:])
    assert len(set(daily)) > 2
    assert await points(ann, "week", date="2026-12-30") == (first_week, 7)
    assert await points(ann, "week") == (daily[7], 1)
    assert await points(ann, "month", date="2026-12-01") == (sum(daily[:4]), 4)
    assert await points(ann, "month") == (sum(daily[4:]), 4)
    assert await points(ann, "all") == (first_week + daily[7], 8)
    assert await points(ann, "year", date="2027-01-03") == (first_week, 7)
    assert await points(ann, "year") == (daily[7], 1)
    assert await points(ann, "week", date="0001-01-01") is None
    assert await ann.refused("season", variant="vineyard", date="9999-12-31") == "not_found"


async def test_practice_never_counts(ann):
    await ann.lose()
    await ann.win()
    assert await points(ann, "all") == (0, 1)
    assert (await ann.get("profile"))["records"][0]["wins"] == 0


async def test_a_profile_counts_streaks_by_the_servers_days(server, ann):
    async def record():
        return (await (await server.visitor()).get("profile", name="ANN"))["records"][0]

    await ann.win(wasted=1)
    await server.stop()
    await server.advance(days=3)  # the server had no days meanwhile, so none was missed
    ann = await (await server.start()).again(ann)
    await ann.win(wasted=4)
    await server.advance(days=1)
    assert (await record())["streak"] == 2  # today can still be won
    await ann.lose()
    found = await record()
    assert [found[field] for field in ("played", "wins", "streak", "best_streak")] == [3, 2, 0, 2]
    assert (found["best_over_par"], found["mean_over_par"]) == (2, 5)
    assert {bar["label"]: bar["count"] for bar in found["distribution"] if bar["count"]} == {
        "+1-5": 1,
        "+6-10": 1,
        "lost": 1,
    }
    assert [day["date"][-2:] for day in found["calendar"]] == ["25", "28", "29"]
    assert await ann.refused("profile", name="Nobody") == "not_found"
