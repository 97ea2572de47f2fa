import csv
import io
import json
import sys

import msgspec
import pytest

from fairdeal_client.saved.settings import SavedAccount, Settings
from fairdeal_client.transport.address import read_address
from fairdeal_protocol.archive import ArchiveFile
from tests.client.command import FAIRDEAL, fairdeal, run


async def lose(server, name, moves=0):
    """Those who lose in fewer moves rank higher."""
    player = await server.player(name)
    game = (await player.ask("start", variant="grandfather", deal="daily"))["game"]
    for version in range(moves):
        await player.ask("move", game=game, version=version, move="draw")
    await player.ask("resign", game=game)
    return player


def sign_in(folder, server, name, player):
    Settings(folder).remember(read_address(server.url), SavedAccount(name, player.token))


async def test_a_board_has_your_row_and_keeps_names_as_text(server, folder):
    for moves, name in enumerate(["=1+1", "[b]日本語", "Cy"]):
        await lose(server, name, moves)
    sign_in(folder, server, "Me", await lose(server, "Me", 3))

    table = (await fairdeal("board", "GrandFather", "--limit", "2")).out
    assert "2  [b]日本語         lost" in table
    assert "•  4  Me                lost" in table
    assert "Cy" not in table

    rows = list(csv.DictReader(io.StringIO((await fairdeal("board", "--limit", "2", "--csv")).out)))
    assert [(row["name"], row["me"]) for row in rows] == [("'=1+1", "0"), ("[b]日本語", "0"), ("Me", "1")]

    board = json.loads((await fairdeal("board", "grandfather", "--offset", "1", "--json", LC_ALL="C")).out)
    assert ([row["name"] for row in board["rows"]], board["me"]["rank"]) == (["[b]日本語", "Cy", "Me"], 4)

    plain = (await fairdeal("board", LC_ALL="", LC_CTYPE="", LANG="C")).out
    assert {letter for letter in plain if not letter.isascii()} == set("日本語")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["board", "spider"], "vineyard"),
        (["board", "--date", "soon"], "isn't a date"),
        (["board", "--date", "1999-01-01"], "1999-01-01"),
        (["board", "--json", "--csv"], "one of"),
        (["archive", "today"], "close"),
        (["export"], "To sign in"),
        ([], "needs a terminal"),
    ],
)
async def test_a_mistake_gets_a_clear_error(server, tmp_path, arguments, complaint):
    (empty := tmp_path / "empty").mkdir()
    outcome = await fairdeal("--server", server.http_url, *arguments, cwd=empty)
    assert (outcome.code != 0, outcome.out, list(empty.iterdir())) == (True, "", [])
    assert complaint in outcome.err


async def test_help_and_board_load_neither_textual_nor_the_server(server):
    for arguments in (["--help"], ["board", "--server", server.url]):
        outcome = await run(sys.executable, "-X", "importtime", *FAIRDEAL[1:], *arguments)
        loaded = {line.split("|")[-1].strip().split(".")[0] for line in outcome.err.splitlines()}
        assert (outcome.code, "typer" in loaded) == (0, True)
        assert not loaded & {"textual", "fairdeal_server", "sqlalchemy"}


async def test_an_archive_is_checked_against_the_hash_that_was_kept(server, folder, tmp_path):
    sign_in(folder, server, "Ann", await lose(server, "Ann"))
    date = json.loads((await fairdeal("board", "--json")).out)[0]["date"]
    await server.advance(days=1, hours=2)
    assert "the one you were shown" in (await fairdeal("archive", date, cwd=tmp_path)).out
    path = tmp_path / f"fairdeal-{date}.json"
    archive = msgspec.json.decode(path.read_bytes(), type=ArchiveFile)
    assert archive.commitments_seen == {deal.variant: deal.commitment for deal in archive.deals}
    assert [game.name for deal in archive.deals for game in deal.games] == ["Ann"]
    assert "exists already" in (await fairdeal("archive", date, cwd=tmp_path)).err

    kept = folder / "commitments.json"
    kept.write_text(kept.read_text().replace(archive.commitments_seen["vineyard"], "0" * 64))
    outcome = await fairdeal("archive", date, "--force", cwd=tmp_path)
    assert outcome.code == 1
    assert outcome.err.endswith(f"published on {date}: vineyard\n")
    assert json.loads(path.read_text())["commitments_seen"]["vineyard"] == "0" * 64


async def test_export_saves_the_moves(server, folder, tmp_path):
    sign_in(folder, server, "Ann", await lose(server, "Ann", 2))
    await fairdeal("export", "-o", tmp_path / "mine.json")
    assert [game["log"] for game in json.loads((tmp_path / "mine.json").read_text())["games"]] == [["draw", "draw"]]


async def test_a_private_board_needs_the_saved_sign_in(start_server, folder):
    server = await start_server(public_boards=False)
    ann = await lose(server, "Ann")
    assert "To sign in" in (await fairdeal("board", "--server", server.url)).err
    sign_in(folder, server, "Ann", ann)
    assert "Ann" in (await fairdeal("board")).out
