import pytest

from tests.support.league import score, week_table


async def streaks(player):
    reply = await player.get("streaks")
    return reply["days_played"]["days"], reply["wins"]["vineyard"]["days"]


async def test_a_day_away_breaks_no_streak_unless_a_daily_is_started_on_it(server, ann, bob):
    for player in (ann, bob):
        await player.win()
        await player.get("set_away", first="2026-12-26", last="2026-12-27")
    await server.advance(days=1)
    await bob.lose("grandfather")
    await server.advance(days=2)
    assert await streaks(ann) == (1, 1)
    assert await streaks(bob) == (2, 0)
    assert (await ann.get("profile"))["days_played"] == 1
    await server.advance(days=1)
    assert await streaks(ann) == (0, 0)


async def test_days_to_come_can_be_unmarked_and_give_their_allowance_back(server, ann):
    await ann.get("set_away", first="2026-12-25", last="2027-01-03")
    await ann.get("set_away", first="2026-12-28", last="2026-12-29", away=False)
    away = await ann.get("away")
    assert away["ranges"] == [
        {"first": "2026-12-25", "last": "2026-12-27"},
        {"first": "2026-12-30", "last": "2027-01-03"},
    ]
    assert away["days_left"] == 55
    await ann.get("set_away", first="2026-12-25", last="2027-12-31", away=False)
    assert (await ann.get("away"))["ranges"] == [{"first": "2026-12-25", "last": "2026-12-25"}]
    assert (
        "Today has begun" in (await ann.ask("set_away", first="2026-12-25", last="2026-12-25", away=False))["message"]
    )


@pytest.mark.parametrize(
    ("first", "last", "said"),
    [
        ("2026-12-24", "2026-12-26", "2026-12-24 is in the past"),
        ("2027-01-05", "2027-01-04", "comes before the first"),
        ("2027-03-01", "2027-03-02", "61 days away in 2027. The limit is 60"),
        ("2026-12-31", "9999-12-31", "too far ahead"),
        ("soon", "2027-01-01", "isn't a date"),
    ],
)
async def test_a_wrong_range_says_why_and_marks_nothing(ann, first, last, said):
    await ann.get("set_away", first="2026-12-30", last="2027-02-28")
    await ann.get("set_away", first="2027-02-01", last="2027-02-28")  # Days that are marked already count once.
    refusal = await ann.ask("set_away", first=first, last=last)
    assert (refusal["code"], said in refusal["message"]) == ("bad_request", True)
    assert (await ann.get("away"))["ranges"] == [{"first": "2026-12-30", "last": "2027-02-28"}]


async def test_a_holiday_is_a_rest_day_and_its_week_counts_fewer_days_at_once(server, organiser, shared_clock, ann):
    await server.advance(days=3)
    for _ in range(4):
        await ann.win()
        await server.advance(days=1)
    assert await week_table(ann) == [(1, "Ann", 400)]
    assert (
        await organiser.does("holidays", "add", "2027-1-2", "2027-01-03")
        == "Now a holiday: 2027-01-02 to 2027-01-03.\n"
    )
    assert await week_table(ann) == [(1, "Ann", 300)]
    await organiser.does("holidays", "remove", "2027-01-03")
    assert await week_table(ann) == [(1, "Ann", 400)]
    assert await organiser.does("holidays", "list") == "2027-01-02\n"
    assert (await ann.get("away"))["holidays"] == [{"first": "2027-01-02", "last": "2027-01-02"}]

    await ann.win()
    await server.advance(days=1)
    assert (await ann.get("today"))["rest_day"]
    assert (await ann.get("outcome", game=(await ann.lose("grandfather", after=60))["game"]))["points"] == 0
    await server.advance(days=1)
    assert await streaks(ann) == (6, 5)
    assert "in the past" in await organiser.is_refused("holidays", "remove", "2027-01-02")
    assert "Today has begun" in await organiser.is_refused("holidays", "add", "2027-01-03")
    assert "comes before" in await organiser.is_refused("holidays", "add", "2027-02-02", "2027-02-01")
    assert "At most 60" in await organiser.is_refused("holidays", "add", "2027-02-01", "2027-06-01")
    assert await organiser.does("check") == "Nothing differs.\n"


async def test_a_retired_player_is_signed_out_and_keeps_their_results_until_they_are_back(server, organiser, ann, bob):
    await ann.get("set_password", password="a long secret")
    await score(server, {"Ann": 0, "Bob": 1})
    club = await ann.get("club_create", name="Floor")
    await bob.get("club_join", code=club["code"])
    challenge = await bob.get("challenge", name="Ann", deals=["grandfather-strict"])
    assert "Ann is retired" in await organiser.does("players", "retire", "ann")
    await server.app.catch_up()
    assert "retired" in (await ann.push("signed_out"))["message"]
    for login in ({"token": ann.token}, {"name": "Ann", "password": "a long secret"}):
        assert "retired" in (await ann.ask("login", **login))["message"]
    assert await week_table(bob) == await week_table(bob, club=club["club"]) == [(1, "Ann", 100), (2, "Bob", 99)]
    assert (await bob.get("club", club=club["club"]))["owner"] == "Bob"
    assert (await bob.get("tournament", code=challenge["code"]))["cancelled"]
    assert await bob.refused("challenge", name="Ann", deals=["vineyard"]) == "forbidden"
    assert await (await server.visitor()).refused("register", name="Ann") == "name_taken"
    assert "retired" in await organiser.is_refused("players", "reset", "Ann")
    assert "retired" in await organiser.does("players", "list", "Ann")
    await organiser.does("players", "unretire", "Ann")
    assert (await ann.get("login", token=ann.token))["name"] == "Ann"
