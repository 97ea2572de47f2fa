"""A game whose record is damaged is set aside, and all else goes on."""

import pytest
from sqlalchemy import text

from fairdeal_server import metrics
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.accounts import erasure, players
from fairdeal_server.features.games import stored_games
from fairdeal_server.play.views import SET_ASIDE_EXPLAINED
from tests.support.damage import alter, entries_of, forget_games, on_another_node
from tests.support.races import send_home

ENTRY = "UPDATE moves SET {} WHERE game_id = :game AND version = 2"
ROW = "UPDATE games SET {} WHERE id = :game"
DAMAGES = {
    "an unreadable entry": [ENTRY.format("entry = 'u1-f'")],
    "an entry without a seal": [ENTRY.format("seal = NULL")],
    "a gap": ["DELETE FROM moves WHERE game_id = :game AND version = 2"],
    "a card too few": [ROW.format("cards = substr(cards, 4)")],
    "cards in another order": [ROW.format("cards = substr(cards, 4) || ' ' || substr(cards, 1, 2)")],
    "no undo rule": [ROW.format("undo = 'frea'")],
    "no variant": [ROW.format("variant = 'vineyarc'")],
    "no contest": [ROW.format("contest = 'dailx'")],
    "no start": [ROW.format("started_ms = 9000000000000000")],
}
ONLY_ON_SQLITE = {
    "bytes that aren't text": [ENTRY.format("entry = CAST(x'74ff2d66' AS TEXT)")],
    "bytes for an entry": [ENTRY.format("entry = x'74ff2d66'")],
    "bytes among the cards": [ROW.format("cards = CAST(x'ff' AS TEXT) || cards")],
    "text for a time": [ENTRY.format("at_ms = 'soon'")],
}


def damages(database):
    return DAMAGES if database else DAMAGES | ONLY_ON_SQLITE


async def damaged_game(server, player, statements=DAMAGES["an unreadable entry"], *, won=False):
    game = await (player.win(seconds=300) if won else player.play(await player.daily(), server.line("vineyard")[:5]))
    alter(
        server,
        *statements,
        game=game["game"],
    )
    forget_games(server)
    return game


async def test_no_damage_keeps_a_day_from_closing(server, ann, database, caplog):
    sound = await ann.play(await ann.daily(), server.line("vineyard")[:5])
    damaged = {}
    for number, (kind, statements) in enumerate(damages(database).items()):
        player = await server.player(f"Player {number}")
        damaged[kind] = player, (await damaged_game(server, player, statements))["game"]
    logs = {game: entries_of(server, game) for _, game in damaged.values()}
    await server.advance(hours=13)

    board = await ann.get("board", variant="vineyard", date="2026-12-25")
    assert (board["closed"], [row["game"] for row in board["rows"]], board["playing"]) == (True, [sound["game"]], 0)
    assert (await ann.get("archive", variant="vineyard", date="2026-12-25"))["total"] == 1
    named = {record.game for record in caplog.records if record.message == "a damaged game was set aside"}
    assert named == set(logs)
    assert metrics.REGISTRY.get_sample_value("fairdeal_games_set_aside") == len(logs)
    assert server.app.context.troubles.current["set_aside"].count("(Player ") == 5
    for kind, (player, game) in damaged.items():
        assert entries_of(server, game) == logs[game], kind
        (row,) = (await player.get("games"))["rows"]
        assert (row["status"], row["set_aside"]) == ("lost", SET_ASIDE_EXPLAINED), kind
        (exported,) = (await player.get("export"))["games"]
        assert (exported["summary"], len(exported["log"]), exported["cards"]) == (row, len(logs[game]), None), kind


async def test_no_damage_to_a_finished_game_spoils_the_archive(server, ann, database):
    sound = await ann.win(wasted=1, seconds=300)
    kinds = damages(database) | {
        "no status": [ROW.format("status = 'wom'")],
        "another result": [ROW.format("moves = 3")],
        "no last entries": ["DELETE FROM moves WHERE game_id = :game AND version > 2"],
    }
    for number, statements in enumerate(kinds.values()):
        await damaged_game(server, await server.player(f"Player {number}"), statements, won=True)
    await server.advance(hours=13)
    archive = await ann.get("archive", variant="vineyard", date="2026-12-25")
    assert (archive["total"], [(each["game"], each["rank"]) for each in archive["games"]]) == (1, [(sound["game"], 1)])
    assert [row["name"] for row in (await ann.get("season", variant="vineyard", period="all"))["rows"]] == ["Ann"]


@pytest.mark.parametrize("damage", ["an unreadable entry", "no undo rule"])
async def test_its_player_is_told_wherever_they_meet_it(server, ann, bob, damage):
    game = await damaged_game(server, ann, DAMAGES[damage])
    for kind in ("resume", "resign", "watch", "replay", "review", "hint", "share"):
        reply = await ann.ask(kind, game=game["game"])
        assert (reply["code"], reply["message"]) == ("game_over", SET_ASIDE_EXPLAINED), kind
    assert (await ann.move(game, game["legal"][0]))["message"] == SET_ASIDE_EXPLAINED
    for deals in ((await ann.get("today"))["deals"], (await ann.get("days"))["rows"][0]["deals"]):
        assert deals[0]["mine"]["set_aside"] == SET_ASIDE_EXPLAINED
    assert (await ann.daily())["ranked"] is False
    assert await bob.refused("resume", game=game["game"]) == "not_found"


async def test_it_breaks_no_streak(server, ann):
    await ann.win(seconds=300)
    await server.advance(days=1)
    await damaged_game(server, ann)
    await server.advance(days=1)
    await ann.win(seconds=300)
    profile = await ann.get("profile")
    assert (profile["records"][0]["streak"], profile["records"][0]["played"]) == (2, 2)


async def test_a_board_shows_no_status_that_clients_lack(server, ann):
    await damaged_game(server, ann, [ROW.format("status = 'wom'")], won=True)
    assert (await ann.get("board", variant="vineyard"))["rows"][0]["status"] == "lost"


async def test_a_practice_game_that_is_set_aside_stays_private(server, ann, bob):
    game = await ann.get("start", variant="vineyard", deal=1)
    alter(server, ROW.format("cards = ''"), game=game["game"])
    assert await bob.refused("watch", game=game["game"]) == "not_found"


async def test_a_node_that_has_it_cached_plays_no_further(server, ann):
    game = await ann.play(await ann.daily(), server.line("vineyard")[:5])
    alter(server, ENTRY.format("entry = 'x'"), game=game["game"])
    await server.app.chores.stop()
    with on_another_node(server):
        assert await ann.refused("resume", game=game["game"]) == "game_over"
    assert (await ann.move(game, game["legal"][0]))["message"] == SET_ASIDE_EXPLAINED
    assert len(entries_of(server, game["game"])) == 5


async def test_a_race_ends_without_it(server, ann, bob):
    code = (await ann.get("race_create", variant="grandfather"))["code"]
    await bob.get("race_join", code=code)
    games = {each["name"]: each["game"] for each in (await ann.get("race_start", code=code, round=0))["players"]}
    await server.advance(seconds=5)
    await send_home(bob, await bob.get("race", code=code))
    alter(server, ROW.format("cards = 'AS'"), game=games["Ann"])
    await bob.get("resign", game=games["Bob"])
    room = await ann.get("race_join", code=code)
    assert (room["state"], room["winner"]) == ("finished", "Bob")
    assert [(each["name"], each["set_aside"]) for each in room["players"]] == [("Bob", False), ("Ann", True)]
    assert (await ann.get("race_start", code=code, round=1))["round"] == 2


async def test_timing_out_goes_on_past_a_game_that_fails(server, ann, bob):
    await server.app.chores.stop()
    first, second = await ann.daily(), await bob.daily()

    def fail_for_ann(connection, finished):
        if any(each.info.name == "Ann" for each in finished):
            raise ZeroDivisionError

    server.app.context.hooks.games_finished["daily"].subscribe(fail_for_ann)
    with pytest.raises(ExceptionGroup) as raised:
        await server.advance(hours=13)
    assert raised.group_contains(ZeroDivisionError, match=f"It failed on {first['game']}")
    with server.database.reading() as connection:
        assert connection.scalars(text("SELECT id FROM games WHERE status = 'lost'")).all() == [second["game"]]


async def test_an_account_that_is_deleted_while_a_day_closes_holds_up_nothing(server, ann, bob, monkeypatch):
    await server.app.chores.stop()
    await ann.daily()
    await bob.daily()
    load = stored_games.load

    def load_and_delete_ann(connection, ids):
        loaded = load(connection, ids)
        with server.database.writing() as writing:
            erasure.delete_player(writing, Hooks(), players.by_name(writing, "ann"), server.clock())
        return loaded

    monkeypatch.setattr(stored_games, "load", load_and_delete_ann)
    await server.advance(hours=13)
    board = await bob.get("board", variant="vineyard", date="2026-12-25")
    assert (board["closed"], [row["name"] for row in board["rows"]]) == (True, ["Bob"])
