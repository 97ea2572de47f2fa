from tests.support.league import hall_of_fame, lost_with, score
from tests.support.tables import follow, update

WEEK = "2026-12-21"
GONE = "Someone whose account is gone"


async def holders(viewer):
    return [(names, points) for period, first, _, names, points in await hall_of_fame(viewer) if first == WEEK]


async def test_a_title_is_decided_when_the_last_day_closes_so_a_late_game_counts(server, ann, bob):
    stranger = await server.visitor()
    await ann.win(wasted=1)
    await server.advance(days=2, hours=11)
    game = await bob.daily()
    line = server.line("vineyard")
    await server.advance(hours=1, minutes=30)
    assert (await follow(stranger, "champions"))["rows"] == []
    await bob.play(game, line)
    await server.advance(minutes=30)
    assert (await update(stranger, lambda champions: champions["total"] == 1))["rows"] == [
        {"period": "week", "first": WEEK, "last": "2026-12-27", "division": None, "names": ["Bob"], "points": 100}
    ]
    record = await stranger.get("league_record", name="Bob")
    assert record["title_counts"] == {"year": 0, "month": 0, "week": 1, "division": 0}
    assert [title["first"] for title in record["titles"]] == [WEEK]


async def test_equal_leaders_share_and_nobody_wins_without_points_or_as_a_bot(server, ann, bob):
    await server.player("Robot", bot=True)
    await score(server, {"Ann": 2, "Bob": 2, "Robot": 0})
    await server.advance(days=7)
    await score(server, {"Ann": lost_with(0)})
    await server.advance(days=7)
    assert await hall_of_fame(ann) == [
        ("year", "2025-12-29", None, ["Ann", "Bob"], 98),
        ("month", "2026-12-01", None, ["Ann", "Bob"], 98),
        ("week", WEEK, None, ["Ann", "Bob"], 98),
    ]


async def test_a_title_stays_through_a_rename_retirement_and_deletion(server, organiser, ann, bob):
    await score(server, {"Ann": 0, "Bob": 5})
    await server.advance(days=3)
    await ann.get("rename", name="Annie")
    await organiser.does("players", "retire", "Annie")
    assert await holders(bob) == [(["Annie"], 100)]
    assert (await bob.get("profile", name="Annie"))["retired"]
    await organiser.does("players", "delete", "Annie", "--force")
    assert await holders(bob) == [([GONE], 100)]
    for command in ("annul", "restore"):
        await organiser.does("days", command, "2026-12-25")
        assert await holders(bob) == [([GONE], 100)]


async def test_a_deleted_holder_loses_the_title_and_gets_it_back_as_a_ban_is_lifted_and_renewed(
    server, organiser, ann, bob
):
    cat = await server.player("Cat")
    await score(server, {"Ann": 0, "Bob": 5, "Cat": 9})
    await server.advance(days=3)
    await organiser.does("players", "ban", "Ann")
    assert await holders(cat) == [(["Bob"], 95)]
    await bob.get("delete_account", name="Bob")
    await organiser.does("players", "unban", "Ann")
    assert await holders(cat) == [(["Ann"], 100)]
    await organiser.does("players", "ban", "Ann")
    assert await holders(cat) == [([GONE], 95)]


async def test_the_deletion_of_a_runner_up_or_a_damaged_game_decides_nothing(server, organiser, ann, bob):
    await score(server, {"Ann": 0, "Bob": 5})
    await server.advance(days=3)
    await bob.get("delete_account", name="Bob")
    await organiser.does("check", "--set-aside", "--force")  # Ann's game has no log
    assert (await ann.get("season", variant="overall", date=WEEK))["total"] == 0
    assert await holders(ann) == [(["Ann"], 100)]


async def test_a_wrong_clock_leaves_no_title_and_no_division(server, organiser, shared_clock, ann):
    for number in range(10):
        await server.player(f"P{number}")
    await score(server, {f"P{number}": number for number in range(10)})
    await server.step_clock(days=4)
    await server.advance(hours=3)
    assert await holders(ann) == [(["P0"], 100)]
    await server.step_clock(days=-4)
    await organiser.does("days", "withdraw", "--force")
    await server.advance(minutes=1)
    assert (await ann.get("today"))["date"] == "2026-12-25"
    assert await hall_of_fame(ann) == []
    await server.advance(days=4)
    assert (await ann.get("standing"))["divisions"] == 0  # as the one day that was played has been annulled
