"""When a game's seals hold and the rules refuse it, the release is at fault, and nothing is written."""

from unittest import mock

from fairdeal_rules.variants import VARIANTS
from tests.support.damage import alter, forget_games
from tests.support.tables import board, season, winners


def break_rules(server, monkeypatch):
    monkeypatch.setattr(type(VARIANTS["vineyard"]), "legal", lambda self, position: {})
    forget_games(server)


async def test_a_slip_in_the_rules_erases_nothing_and_the_day_still_closes(server, organiser, monkeypatch):
    ann, _ = await winners(server, "Ann", "Bob")
    cy = await server.player("Cy")
    await cy.play(await cy.daily(), server.line("vineyard")[:5])
    with monkeypatch.context() as patch:
        break_rules(server, patch)
        assert await ann.refused("replay", game=ann.won) == "internal"
        assert [row["status"] for row in (await ann.get("games"))["rows"]] == ["won"]
        assert f"game {ann.won}" in server.app.context.troubles.current["replay"]
        await server.advance(hours=13)
        assert (await ann.get("board", variant="vineyard", date="2026-12-25"))["closed"]
        outcome = await organiser.run("check", "--set-aside")
        assert (outcome.exit_code, "this release is at fault" in outcome.stdout) == (1, True)
    assert await board(ann, date="2026-12-25") == [(1, "Ann"), (2, "Bob"), (3, "Cy")]
    assert (await ann.get("replay", game=ann.won))["log"]
    assert await organiser.does("check") == "Nothing differs.\n"


async def test_a_release_that_lacks_a_variant_erases_nothing(server):
    (ann,) = await winners(server, "Ann")
    with mock.patch.dict(VARIANTS):
        del VARIANTS["vineyard"]
        forget_games(server)
        assert await ann.refused("replay", game=ann.won) == "internal"
        assert (await ann.get("games"))["total"] == 1
    assert await board(ann) == [(1, "Ann")]
    assert await season(ann) == [("Ann", 100)]


async def test_check_brings_back_a_game_that_was_set_aside_and_replays(server, organiser, shared_clock, monkeypatch):
    ann, _ = await winners(server, "Ann", "Bob")
    before = await season(ann)
    with monkeypatch.context() as patch:
        break_rules(server, patch)
        await organiser.does("check", "--set-aside", "--force")
    assert await board(ann) == []
    alter(server, "UPDATE moves SET entry = 'u1-f' WHERE game_id = 2 AND version = 2")
    assert "Restored 1 game" in await organiser.does("check", "--restore")
    await server.advance()
    assert (await board(ann), await season(ann)) == ([(1, "Ann")], before[:1])
