import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from fairdeal_server.db import changes
from fairdeal_server.settings import Limits
from tests.support.server import Clock
from tests.support.tournaments import get_ready, line_of, lose_deal, running_tournament, use_known_deals, win_deal

ONE_DEAL = {"name": "Friday", "deals": ["vineyard"], "minutes": 60}


async def table(viewer, code):
    return [(row["rank"], row["name"], row["points"]) for row in (await viewer.get("tournament", code=code))["rows"]]


async def listed(player):
    return [(row["name"], row["state"], row["joined"]) for row in (await player.get("tournaments"))["rows"]]


async def test_a_tournament_from_its_making_to_its_podium(server, ann, bob):
    made = await ann.get("tournament_create", **ONE_DEAL | {"deals": ["Vineyard", "grandfather"]}, key="key")
    code, onlooker = made["code"], await server.visitor()
    assert (made["state"], made["me"]["name"]) == ("waiting", "Ann")
    assert (await ann.get("tournament_create", **ONE_DEAL, key="key"))["code"] == code
    await onlooker.get("follow", key=1, request={"type": "tournament", "code": code.lower()})
    await get_ready(server)
    assert await bob.refused("tournament_play", code=code, index=0) == "forbidden"
    await bob.get("tournament_join", code=f"https://example.org/#/tournament/{code}")
    game = await win_deal(bob, code, 1, wasted=1)
    assert (game["ranked"], game["deal"], game["race"], game["tournament"]) == (True, None, None, code)
    assert (await bob.get("tournament_play", code=code, index=1))["game"] == game["game"]
    assert await bob.refused("tournament_play", code=code, index=2) == "not_found"
    await win_deal(ann, code, 0)
    unfinished = await ann.play(await ann.get("tournament_play", code=code, index=1), line_of("grandfather")[:40])
    assert await ann.refused("hint", game=unfinished["game"]) == "locked"
    await onlooker.push("update", lambda push: [row["points"] for row in push["reply"]["rows"]] == [100, 92])

    await server.restart()
    await server.advance(minutes=60)
    ann, bob = await server.again(ann), await server.again(bob)
    points = 100 + sum(unfinished["foundations"].values()) * 3 // 4
    assert points > 100
    assert await table(ann, code) == [(1, "Ann", points), (2, "Bob", 92)]
    assert await listed(bob) == [("Friday", "finished", True)]
    assert await bob.refused("tournament_play", code=code, index=0) == "game_over"
    assert await (await server.player("Late")).refused("tournament_join", code=code) == "game_over"
    assert (await bob.get("tournament_solution", code=code, index=0))["log"] == line_of("vineyard")
    assert (await bob.get("replay", game=unfinished["game"]))["ending"] == "timeout"
    assert (await bob.get("tournament_share", code=code))[
        "text"
    ] == f"Fairdeal · Friday\n🥇 Ann · {points}\n🥈 Bob · 92"
    assert [(win["name"], win["players"]) for win in (await bob.get("honours", name="ann"))["wins"]] == [("Friday", 2)]
    assert (await ann.get("honours", name="Bob"))["wins"] == []
    assert (await ann.get("board", variant="vineyard"))["total"] == 0
    assert (await ann.get("season", variant="vineyard"))["total"] == 0


async def test_equal_points_go_by_moves_and_then_by_time(server, ann, bob):
    cy, di = await server.player("Cy"), await server.player("Di")
    code = await running_tournament(server, ann, bob, cy, di, **ONE_DEAL)
    await ann.get("tournament_play", code=code, index=0)
    server.clock.advance(seconds=1)
    for player, wasted in ((ann, 30), (bob, 31), (cy, 30), (di, 30)):
        await win_deal(player, code, 0, wasted)
    assert await table(ann, code) == [(1, "Cy", 50), (1, "Di", 50), (3, "Ann", 50), (4, "Bob", 50)]
    page = await bob.get("tournament", code=code, limit=1, offset=2)
    assert (page["rows"][0]["name"], page["me"]["rank"], page["total"]) == ("Ann", 4, 4)


async def test_it_survives_a_voided_result_a_ban_and_its_makers_deletion(server, ann, bob, organiser):
    cy = await server.player("Cy")
    code = await running_tournament(server, ann, bob, cy, **ONE_DEAL)
    games = [(await win_deal(player, code, 0, wasted))["game"] for wasted, player in enumerate((ann, bob, cy))]
    await organiser.does("results", "void", games[1])
    assert "tournament" in await organiser.does("results", "list")
    assert await table(cy, code) == [(1, "Ann", 100), (2, "Cy", 96), (3, "Bob", 0)]
    assert (await bob.get("resume", game=games[1]))["voided"]
    await organiser.does("results", "restore", games[1])
    await organiser.does("players", "ban", "Bob")
    assert await table(cy, code) == [(1, "Ann", 100), (2, "Cy", 96)]
    await organiser.does("players", "unban", "Bob")
    await organiser.does("players", "delete", "Ann", "--force")
    await server.advance(minutes=60)
    assert await table(cy, code) == [(1, "Bob", 98), (2, "Cy", 96)]
    assert (await cy.get("tournament", code=code))["maker"] is None


async def test_a_clubs_tournament_is_offered_to_its_members_and_closed_to_others(server, ann, bob):
    club, stranger = await ann.get("club_create", name="Office"), await server.player("Cy")
    await bob.get("club_join", code=club["code"])
    await bob.get("follow", key=1, request={"type": "tournaments"})
    assert await stranger.refused("tournament_create", **ONE_DEAL, club=club["club"]) == "not_found"
    code = await running_tournament(server, ann, **ONE_DEAL, club=club["club"])
    await bob.push("update", lambda push: [row["state"] for row in push["reply"]["rows"]] == ["running"])
    assert (await listed(bob), await listed(stranger)) == ([("Friday", "running", False)], [])
    assert await stranger.refused("tournament_join", code=code) == "forbidden"
    assert (await stranger.get("code_info", code=code))["kind"] == "tournament"


async def test_only_its_maker_cancels_it_and_only_before_the_start(server, ann, bob):
    code = await running_tournament(server, ann, bob, starts_at="2026-12-25T15:00+01:00")
    assert (await bob.get("tournament", code=code))["starts_at"] == "2026-12-25T14:00:00Z"
    in_lower_case = {"name": "Later", "deals": ["vineyard"], "minutes": 10, "starts_at": "2026-12-27t14:00:00z"}
    assert (await ann.get("tournament_create", **in_lower_case))["starts_at"] == "2026-12-27T14:00:00Z"
    assert await bob.refused("tournament_play", code=code, index=0) == "locked"
    assert await bob.refused("tournament_cancel", code=code) == "forbidden"
    for _ in range(2):
        assert (await ann.get("tournament_cancel", code=code))["cancelled"]
    await server.advance(hours=2)
    assert await bob.refused("tournament_play", code=code, index=0) == "game_over"
    assert await ann.refused("tournament_cancel", code=await running_tournament(server, ann)) == "forbidden"


async def test_a_weekly_one_keeps_its_hour_through_a_clock_change_and_stops_after_three_empty_weeks(start_server):
    server = await start_server(clock=Clock("2027-03-19T12:00:00Z"))
    use_known_deals(server)
    ann, starts = await server.player("Ann"), []
    weekly = {"starts_at": "2027-03-19 15:00", "time_zone": "Europe/Oslo", "weekly": True}
    code = await running_tournament(server, ann, **ONE_DEAL, **weekly)
    while code:
        start = datetime.fromisoformat((await ann.get("tournament", code=code))["starts_at"])
        starts.append(f"{start.astimezone(ZoneInfo('Europe/Oslo')):%d %b %H:%M%z}")
        await server.advance(milliseconds=start.timestamp() * 1000 - server.clock())
        if len(starts) == 1:
            await lose_deal(ann, code, 0)
        code = (await ann.get("tournament", code=code))["next"]
        await get_ready(server)
        await server.advance(hours=2)
        if (last := await ann.get("tournament", code=code))["cancelled"]:
            break
    assert starts == ["19 Mar 15:00+0100", "26 Mar 15:00+0100", "02 Apr 15:00+0200", "09 Apr 15:00+0200"]
    assert (last["why_cancelled"], last["why_stopped"], last["present"]) == ("unplayed", "unplayed", None)


async def test_each_mistake_has_its_own_message(server, ann):
    mistakes = {
        "1 to 12 deals": {"deals": ["vineyard"] * 13},
        "no game called": {"deals": ["chess"]},
        "10 minutes to 7 days": {"minutes": 9},
        "window has passed": {"starts_at": "2026-12-25T11:00:00Z"},
        "isn't a date": {"starts_at": "25/12/2026"},
        "60 days ahead": {"starts_at": "9999-12-31T23:59"},
        "time. One looks": {"starts_at": "2027-02-30T15:00"},
        "passed already": {"starts_at": "0001-01-01T00:00+14:00"},
        "lasts from 10": {"minutes": 8 * 24 * 60},
        "has 1 to 12": {"deals": []},
        "characters that print": {"name": "Cup\x1b[2J"},
        "isn't a time zone": {"time_zone": "../Mars"},
        "1 to 40 characters": {"name": " "},
    }
    for message, fields in mistakes.items():
        reply = await ann.ask("tournament_create", **ONE_DEAL | fields)
        assert (reply["code"], message in reply["message"]) == ("bad_request", True), reply
    assert "No tournament has that code" in (await ann.ask("tournament_join", code="NOPE"))["message"]


async def test_a_code_is_read_however_it_is_typed_or_pasted(server, ann):
    code = await running_tournament(server, ann, name="🏆👩‍💻")
    links = [
        f"<https://example.org/{path}>" for path in (f"?from=chat#/tournament/{code}?page=2", f"t/{code}?from=chat")
    ]
    for typed in (f" {code.lower()}\n", " ".join(code), f"#{code}", f"{code[:4]}-{code[4:]}?", *links):
        assert (await ann.get("tournament", code=typed))["name"] == "🏆👩‍💻", typed


async def test_a_new_one_or_a_new_entrant_has_only_the_lists_that_change_read_again(server, ann, bob):
    club, stranger = await ann.get("club_create", name="Office"), await server.player("Cy")
    await bob.get("club_join", code=club["code"])
    with server.database.reading() as connection:
        seen = changes.bookmark(connection)
    code = (await ann.get("tournament_create", **ONE_DEAL, club=club["club"]))["code"]
    await bob.get("tournament_join", code=code)
    with server.database.reading() as connection:
        assert changes.since(connection, seen)[1].subjects == {
            "tournaments-of:1",
            "tournaments-of:2",
            f"tournament-table:{code}",
            changes.TOURNAMENTS,  # which only the console follows
        }
    assert await listed(stranger) == []


async def test_the_limits(start_server):
    limits = Limits(entrants_per_tournament=2, tournaments_per_player=1, entries_per_player=1)
    server = await start_server(rate_limits=True, limits=limits)
    use_known_deals(server)
    ann, bob, cy = [await server.player(name) for name in ("Ann", "Bob", "Cy")]
    code = await running_tournament(server, ann, bob)
    assert await cy.refused("tournament_join", code=code) == "full"
    assert "made 1 tournaments" in (await ann.ask("tournament_create", **ONE_DEAL))["message"]
    assert await bob.refused("tournament_join", code=await running_tournament(server, cy)) == "rate_limited"


async def test_a_jump_of_the_clock_neither_starts_nor_ends_one(server, ann):
    running, later = (
        await running_tournament(server, ann),
        await running_tournament(server, ann, starts_at="2026-12-26"),
    )
    game = await ann.get("tournament_play", code=running, index=0)
    for days in (365, -365):
        await server.step_clock(days=days)
        assert [(await ann.get("tournament", code=code))["state"] for code in (running, later)] == [
            "running",
            "waiting",
        ]
    assert (await ann.get("resume", game=game["game"]))["status"] == "playing"


class TestTwoNodes:
    @pytest.fixture
    def database(self, postgres):
        return postgres.new_migrated_database()

    async def test_one_attempt_and_one_live_table_across_nodes(self, server, start_server, ann):
        other = await start_server(clock=server.clock)
        use_known_deals(other)
        bob = await other.player("Bob")
        code = (await ann.get("tournament_create", **ONE_DEAL))["code"]
        await bob.get("tournament_join", code=code)
        await asyncio.gather(get_ready(server), get_ready(other))
        await bob.get("follow", key=1, request={"type": "tournament", "code": code})
        sockets = [await node.again(ann) for node in (server, other) * 3]
        games = await asyncio.gather(*(socket.get("tournament_play", code=code, index=0) for socket in sockets))
        assert len({game["game"] for game in games}) == 1
        await bob.push(
            "update", lambda push: push["reply"]["state"] == "running" and push["reply"]["rows"][0]["games"][0]
        )
        await win_deal(sockets[1], code, 0)
        await asyncio.gather(server.advance(minutes=60), other.advance())
        final = (await bob.push("update", lambda push: push["reply"]["state"] == "finished"))["reply"]
        assert (final["rows"][0]["points"], final["me"]["rank"]) == (100, 2)
