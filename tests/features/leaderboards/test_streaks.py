from datetime import date, timedelta

from sqlalchemy import event, insert, select, update

from fairdeal_server.db.tables import days, games, streak_checkpoints
from fairdeal_server.features.dailies.days import add_daily
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.leaderboards import streaks


async def counts(player):
    """Days played and Vineyard wins, which the profile must agree on."""
    found, profile = await player.get("streaks"), await player.get("profile")
    both = found["days_played"]["days"], found["wins"]["vineyard"]["days"]
    assert both == (profile["days_played"], profile["records"][0]["streak"])
    return both


async def test_a_loss_breaks_the_wins_but_not_the_days_played(server, ann):
    assert await counts(ann) == (0, 0)
    await ann.win()
    await server.advance(days=1)
    assert (await ann.get("streaks"))["days_played"] == {"days": 1, "has_today": False}
    await ann.lose("grandfather")
    assert await counts(ann) == (2, 1)
    await ann.lose()
    assert await counts(ann) == (2, 0)
    assert (await ann.get("streaks"))["days_played"] == {"days": 2, "has_today": True}
    assert await (await server.visitor()).refused("streaks") == "unauthorized"


async def test_a_missed_day_ends_a_streak_at_midnight(server, ann):
    for _ in range(3):
        await ann.win()
        await server.advance(days=1)
    await server.advance(hours=11, minutes=59)
    assert await counts(ann) == (3, 3)
    await server.advance(minutes=11)
    assert await counts(ann) == (0, 0)
    await ann.win()
    assert await counts(ann) == (1, 1)
    profile = await ann.get("profile")
    assert (profile["best_days_played"], profile["records"][0]["best_streak"]) == (3, 3)


async def test_a_game_begun_before_midnight_keeps_the_streak_open(server, ann, bob):
    for player in (ann, bob):
        await player.win()
    await server.advance(days=1)
    (late, _), line = [await player.daily() for player in (ann, bob)], server.line("vineyard")
    await server.advance(hours=12, minutes=10)
    assert await counts(ann) == await counts(bob) == (1, 1)
    await ann.play(late, line)
    await server.advance(hours=1)
    assert (await counts(ann), await counts(bob)) == ((2, 2), (2, 0))


async def test_an_annulled_day_and_a_game_set_aside_are_skipped_but_a_voided_result_breaks(server, ann, organiser):
    played = []
    for _ in range(4):
        await server.advance(days=1)
        played.append((await ann.win())["game"])
    await organiser.does("days", "annul", "yesterday")
    assert await counts(ann) == (4, 4)
    await organiser.does("results", "void", str(played[2]))
    assert await counts(ann) == (3, 3)
    await organiser.does("results", "void", str(played[1]))
    assert await counts(ann) == (1, 1)
    with server.database.writing() as connection:
        connection.execute(update(games).where(games.c.id == played[1]).values(set_aside="damaged"))
    assert await counts(ann) == (2, 2)


async def test_days_behind_the_last_missed_one_are_not_read(server, ann, monkeypatch):
    monkeypatch.setattr(streaks, "FIRST_DAYS_READ", 1)
    for _ in range(5):
        await server.advance(days=1)
        await ann.lose()
    today = server.app.features[Dailies].calendar.open_day

    def queries():
        asked = []
        with server.database.reading() as connection:
            event.listen(connection, "before_execute", lambda *_: asked.append(1))
            assert streaks.of_player(connection, 1, today)[0].days == 5
        return len(asked)

    with server.database.writing() as connection:
        for back in range(1, 100):
            day = str(date(2026, 12, 20) - timedelta(days=back))
            bounds = {"opens_ms": 0, "ends_ms": 1, "closes_ms": 2}
            connection.execute(insert(days).values(date=day, undo=True, closed=True, annulled=False, **bounds))
            add_daily(connection, today.dailies["vineyard"]._replace(date=day))
    assert queries() == 6  # the checkpoints; one, two and four days; and where the later two begin


async def test_a_checkpoint_stands_for_the_days_behind_it_until_one_changes(server, ann, organiser, monkeypatch):
    monkeypatch.setattr(streaks, "CHECKPOINT_DAYS", 1)

    async def checkpoint_after(game):
        await ann.get("outcome", game=game)
        with server.database.reading() as connection:
            saved = connection.execute(select(streak_checkpoints).where(streak_checkpoints.c.streak == "played")).one()
        return saved.through, saved.days

    played = [(await ann.lose())["game"]]
    for day in range(1, 4):
        await server.advance(days=1)
        played.append((await ann.win())["game"])
        assert await checkpoint_after(played[-1]) == (f"2026-12-{24 + day}", day)
        assert await counts(ann) == (day + 1, day)
    for command, expected in (
        (("results", "void", str(played[1])), (2, 2)),
        (("days", "annul", "2026-12-26"), (3, 2)),
        (("days", "restore", "2026-12-26"), (2, 2)),
        (("results", "restore", str(played[1])), (4, 3)),
    ):
        await organiser.does(*command)
        assert await counts(ann) == expected
        await checkpoint_after(played[-1])
        assert await counts(ann) == expected

    with server.database.writing() as connection:
        connection.execute(update(streak_checkpoints).values(days=100))
    assert (await ann.get("streaks"))["days_played"]["days"] == 101
