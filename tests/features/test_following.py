"""`follow` keeps a reply up to date, whoever or whatever changed it."""

import asyncio

import pytest

from fairdeal_client import Client, Refused
from fairdeal_protocol import replies
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.db import changes
from fairdeal_server.features.accounts import moderation
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.leaderboards import boards
from fairdeal_server.push import publisher
from tests.support.tables import follow, update, winners
from tests.support.waiting import waiting_for

TODAY = "2026-12-25"


async def organise(server, operation, *arguments):
    await server.app.context.store.write(operation, Actor(None, server.clock()), server.app.context.hooks, *arguments)


@pytest.mark.parametrize("kind", ["board", "season"])
async def test_your_row_follows_you_off_the_page(server, ann, kind):
    await ann.win(wasted=5)
    assert (await follow(ann, kind, variant="vineyard", limit=2))["me"]["rank"] == 1
    await winners(server, "Cy", "Di")
    table = await update(ann, lambda table: table["total"] == 3 and table["me"]["rank"] == 3)
    assert [row["name"] for row in table["rows"]] == ["Cy", "Di"]
    assert table.items() <= (await ann.get(kind, variant="vineyard", limit=2)).items()


async def test_a_crowd_shares_one_read_and_each_gets_their_own_row(server, ann, monkeypatch):
    crowd = [await server.player(f"P{number}") for number in range(12)]
    for number, player in enumerate(crowd):
        await player.lose(after=number // 2 * 3)
    for player in crowd:
        await follow(player, "board", variant="vineyard", limit=1)
    reads, read = [], boards._read_board
    monkeypatch.setattr(boards, "_read_board", lambda *arguments: reads.append(1) or read(*arguments))
    await ann.win()
    pushed = [await update(player, lambda board: board["total"] == 13) for player in crowd]
    assert len(reads) < len(crowd)
    for player, board in zip(crowd, pushed, strict=True):
        assert board["me"] == (await player.get("board", variant="vineyard"))["me"]


async def test_yesterdays_board_is_live_until_it_closes_and_todays_moves_on(server, ann, bob):
    game = await bob.daily()
    await follow(ann, "board", variant="vineyard", date=TODAY)
    await follow(ann, "board", key=2, variant="vineyard")
    await server.advance(hours=12, minutes=10)
    assert (await update(ann, lambda board: board["date"] != TODAY, key=2))["earlier"] == TODAY
    await bob.get("resign", game=game["game"])
    assert not (await update(ann, lambda board: board["total"] == 1))["closed"]
    await server.advance(hours=1)
    assert (await update(ann, lambda board: board["closed"]))["later"] == "2026-12-26"


async def test_today_and_your_games_follow_your_play_elsewhere_and_a_timeout(server, ann):
    elsewhere = await server.again(ann)
    await follow(ann, "today")
    game = await elsewhere.daily()
    await update(ann, lambda today: today["deals"][0]["mine"])
    await elsewhere.play(game, server.line("vineyard")[:2])
    await update(ann, lambda today: today["deals"][0]["mine"]["moves"] == 2)
    await follow(ann, "games", key=2)
    await server.advance(hours=13)
    await update(ann, lambda games: games["rows"][0]["status"] == "lost", key=2)


async def test_a_club_follows_its_members_and_code_and_is_lost_to_one_who_is_removed(server, ann, bob):
    await follow(bob, "clubs")
    club = await ann.get("club_create", name="Office")
    subject = {"club": club["club"]}
    await follow(ann, "club", **subject)
    await bob.get("club_join", code=club["code"])
    await update(ann, lambda club: club["members"] == ["Ann", "Bob"])
    await update(bob, lambda clubs: clubs["rows"])
    await organise(server, moderation.rename, "Ann", "Anna")
    await update(bob, lambda clubs: clubs["rows"][0]["owner"] == "Anna")
    await follow(bob, "club", **subject)
    await follow(bob, "board", key=2, variant="vineyard", **subject)
    await follow(ann, "board", key=2, variant="vineyard", **subject)
    await ann.get("club_remove", name="Bob", **subject)
    assert (await update(bob, lambda reply: reply["type"] == "error", key=2))["code"] == "not_found"
    code = (await ann.get("club_new_code", **subject))["code"]
    await update(ann, lambda club: club["code"] == code)
    await ann.win()
    await update(ann, lambda board: board["total"], key=2)
    await bob.get("about")
    assert not [frame for frame in bob.heard if code in frame or '"total":1' in frame]


async def test_a_stranger_learns_nothing_of_a_clubs_board(ann, bob):
    club = (await ann.get("club_create", name="Office"))["club"]
    await follow(ann, "board", variant="vineyard", club=club)
    assert (await follow(bob, "board", variant="vineyard", club=club))["code"] == "not_found"
    await ann.win()
    await update(ann, lambda board: board["total"])
    await bob.get("about")
    assert [push for push in bob.pushes if push["reply"]["type"] != "error"] == []


async def test_a_profile_goes_and_comes_back_with_a_ban(server, ann, bob):
    await follow(ann, "profile", name="Bob")
    await organise(server, moderation.set_banned, "Bob", True)
    await update(ann, lambda reply: reply["type"] == "error")
    await organise(server, moderation.set_banned, "Bob", False)
    await update(ann, lambda reply: reply["type"] == "profile")


async def test_the_list_of_rooms_follows(server, ann, bob):
    await follow(ann, "races")
    code = (await (await server.again(ann)).get("race_create", variant="vineyard"))["code"]
    await update(ann, lambda races: races["rows"])
    await bob.get("race_join", code=code)
    await update(ann, lambda races: races["rows"][0]["size"] == 2)


async def test_only_what_was_asked_for_is_pushed(server, ann, bob):
    released = await server.visitor()
    await released.get("subscribe", variant="vineyard")
    for key in (1, 2):
        await follow(ann, "board", key=key, variant="vineyard")
    await follow(ann, "today", key=3)
    await ann.get("unsubscribe", key=1)
    await ann.get("unsubscribe", game=2)
    await bob.win()
    await released.push("board", lambda board: board["total"])
    await ann.push("update", lambda push: push["key"] == 2 and push["reply"]["total"])
    assert not [frame for frame in released.heard if "update" in frame]
    assert len([frame for frame in ann.heard if '"key":1' in frame or '"key":3' in frame]) == 2


async def test_what_cannot_be_followed_is_refused(server, ann):
    stranger = await server.visitor()
    assert await stranger.refused("follow", key=1, request={"type": "games"}) == "unauthorized"
    for request in ({"type": "link_code"}, {"type": "board", "variant": "chess"}, {"type": "follow"}, 7):
        assert await ann.refused("follow", key=1, request=request) == "bad_request"
    assert server.app.context.publisher._by_subject == {}


async def test_the_library_follows_through_a_restart_until_it_is_refused(server, ann):
    club = await ann.get("club_create", name="Office")
    async with waiting_for("each followed reply to change"), Client(server.http_url) as client:
        await client.register("Cy")
        await client.club_join(club["code"])
        async with client.follow(replies.Club, club=club["club"]) as feed:
            snapshots = aiter(feed)
            assert (await anext(snapshots)).members == ["Ann", "Cy"]
            await server.restart()
            owner = await server.again(ann)
            code = (await owner.get("club_new_code", club=club["club"]))["code"]
            while (await anext(snapshots)).code != code:
                pass
            await owner.get("club_remove", club=club["club"], name="Cy")
            with pytest.raises(Refused, match="aren't in that club"):
                [_ async for _ in snapshots]


@pytest.mark.parametrize("copies", [1, 10])
async def test_one_accounts_many_follows_take_turns_with_everyone_elses(server, ann, bob, monkeypatch, copies):
    for offset in range(12):
        socket = await server.again(ann)
        for key in range(copies):
            await follow(socket, "games", key=key, offset=offset)
    await follow(bob, "games")
    readers, of_player = [], stored_games.of_player

    def counted(connection, player_id, *page):
        readers.append(player_id)
        return of_player(connection, player_id, *page)

    await server.app.chores.stop()
    await asyncio.gather(*server.app.context.publisher._tasks)
    monkeypatch.setattr(stored_games, "of_player", counted)
    for player_id in (1, 2):
        server.app.context.publisher.touch(changes.own_games_subject(player_id))
    await asyncio.gather(*server.app.context.publisher._tasks)
    assert readers == [1, 2, *[1] * 11]


async def test_a_watched_game_is_not_read_again_once_it_is_over(server, ann, monkeypatch):
    game, topics = await ann.daily(), server.app.context.publisher
    await ann.get("watch", game=game["game"])
    await ann.get("resign", game=game["game"])
    await ann.push("game", lambda pushed: pushed["status"] == "lost")
    await server.app.chores.stop()
    await asyncio.gather(*topics._tasks)
    topics.touch_all(changes.game_subject(""))  # as a node on PostgreSQL does every second
    assert not topics._tasks


async def test_a_crowd_is_served_in_groups_and_all_end_with_the_newest(server, ann, bob, monkeypatch):
    monkeypatch.setattr(publisher, "FOLLOWERS_A_READING", 2)
    viewers = [await server.visitor() for _ in range(5)]
    for viewer in viewers:
        await viewer.get("subscribe", variant="vineyard")
    for player in (ann, bob):
        await player.get("resign", game=(await player.daily())["game"])
    for viewer in viewers:
        board = await viewer.push("board", lambda board: board["total"] == 2)
        assert {row["name"] for row in board["rows"]} == {"Ann", "Bob"}


async def test_a_game_that_ends_between_two_groups_of_watchers_is_heard_of_again(server, ann):
    game = await ann.daily()
    await ann.get("watch", game=game["game"])
    await (await server.again(ann)).get("watch", game=game["game"])
    await server.app.chores.stop()
    await asyncio.gather(*server.app.context.publisher._tasks)
    (topic,) = server.app.context.publisher._topics.values()
    first, second = topic.followers
    server.app.context.publisher.touch = lambda *subjects: None  # as if it ended on another node
    await ann.get("resign", game=game["game"])
    list(await topic.read([second]))
    assert topic.subjects == {changes.game_subject(game["game"])}
    list(await topic.read([first]))
    assert not topic.subjects
