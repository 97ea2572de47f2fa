import csv
import io
import json

from tests.client.command import fairdeal
from tests.support.tournaments import line_of, running_tournament, use_known_deals


async def test_the_library_makes_every_request_and_reads_every_reply_and_push(released, server):
    report = await released.program(server, "every_request")
    assert (report["unsent"], report["unheard"]) == ([], [])
    assert {"board", "game", "race", "signed_out"} <= set(report["pushes"])


async def test_the_library_goes_on_with_a_game_that_was_begun_elsewhere(released, server):
    ann = await server.player("Ann")
    game = await ann.play(await ann.daily("vineyard"), server.line("vineyard")[:2])
    report = await released.program(server, "resume_and_move", token=ann.token, game=game["game"])
    assert report["result"] == 3


async def test_the_library_lists_resumes_and_wins_a_tournament_game(released, server):
    use_known_deals(server)
    ann, line = await server.player("Ann"), line_of("grandfather")
    code = await running_tournament(server, ann)
    await ann.play(await ann.get("tournament_play", code=code, index=1), line[:2])
    result = (await released.program(server, "finish_the_unfinished_game", token=ann.token, line=line))["result"]
    assert (result["kinds"], result["status"]) == ([[True, None, None]] * 2, "won")
    assert "tournament" in result["share"]
    assert (await ann.get("tournament", code=code))["me"]["points"] == 100


async def test_a_player_signs_up_and_moves_in_the_terminal_and_then_uses_the_commands(released, server, tmp_path):
    async with released.terminal("--server", server.http_url) as terminal:
        await terminal.sees(b"Your name")
        await terminal.step(b"Ann\r", b"next deals in")
        await terminal.step(b"2", b"one ranked attempt")
        await terminal.step(b"s", b"Press a pile's key")
        await terminal.step(b"d", b"1 move")
        terminal.type(b"\x03")
        assert await terminal.process.wait() == 0
    await (await server.player("Bob")).win("grandfather")

    # These have no --server: the terminal game has saved it, and the sign-in.
    assert "Bob" in await released.command("board")
    date = json.loads(await released.command("board", "grandfather", "--json"))["date"]
    await released.command("export")
    assert [game["log"] for game in json.loads((tmp_path / "fairdeal-games.json").read_text())["games"]] == [["draw"]]
    await server.advance(days=1, hours=2)
    rows = csv.DictReader(io.StringIO(await released.command("board", "--date", date, "--csv")))
    assert [(row["name"], row["status"], row["me"]) for row in rows] == [("Bob", "won", "0"), ("Ann", "lost", "1")]
    assert "the one you were shown" in await released.command("archive", date)
    archive = json.loads((tmp_path / f"fairdeal-{date}.json").read_text())
    assert sorted(game["name"] for deal in archive["deals"] for game in deal["games"]) == ["Ann", "Bob"]

    # After an upgrade, today's client is still Ann, and still has the day's hashes.
    outcome = await fairdeal("archive", date, "--force", cwd=tmp_path, FAIRDEAL_CLIENT_DIR=str(tmp_path / "client"))
    assert "the one you were shown" in outcome.out
    outcome = await fairdeal(
        "board", "grandfather", "--date", date, "--json", FAIRDEAL_CLIENT_DIR=str(tmp_path / "client")
    )
    assert json.loads(outcome.out)["me"]["name"] == "Ann"
