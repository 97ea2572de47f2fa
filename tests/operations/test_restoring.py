"""A restore goes back in time, and opens nothing that has been closed since."""

import os
from types import SimpleNamespace

import pytest

from fairdeal_server.operations import carrying_over
from fairdeal_server.operations.kept_copies import MOST_SAFETY_COPIES
from tests.support import stored_schemas
from tests.support.chat import StandInChat, deliver
from tests.support.commands import Organiser
from tests.support.damage import alter
from tests.support.http import fetch
from tests.support.keys import make_key
from tests.support.tables import board
from tests.support.tournaments import lose_deal, running_tournament, use_known_deals


@pytest.fixture
def restore(server, organiser, shared_clock, tmp_path):
    async def stop_restore_and_start(*flags, file="backup"):
        await server.stop()
        server.database.close()
        said = await organiser.does("restore", tmp_path / file, "--force", *flags)
        await server.start()
        return said

    return stop_restore_and_start


@pytest.fixture
async def club(server, organiser, shared_clock, tmp_path):
    """Backed up with four players, two of them organisers, a key and an invitation."""
    players = {name.lower(): await server.player(name, password="old") for name in ("Olga", "Ann", "Bob", "Cy")}
    for name in ("Olga", "Ann"):
        await organiser.does("organisers", "add", name)
    invitation, key = (await players["olga"].get("console_invite"))["code"], make_key(server)
    await server.advance(minutes=1)
    await organiser.does("backup", tmp_path / "backup")
    return SimpleNamespace(**players, invitation=invitation, key=key)


async def signs_in(server, **fields):
    return (await (await server.visitor()).ask("login", **fields))["type"] == "welcome"


async def test_revocations_resets_bans_deletions_and_privacy_carry_over(server, organiser, club, restore):
    await club.olga.get("console_change_settings", values={"registration": "invitation", "public_boards": "false"})
    await club.olga.get("console_revoke_invitation", code=club.invitation)
    await club.olga.get("set_password", password="new", old_password="old")
    for command in (("keys", "remove", club.key.id), ("organisers", "remove", "Ann"), ("players", "reset", "Ann")):
        await organiser.does(*command)
    await organiser.does("players", "ban", "Cy")
    await club.bob.get("delete_account", name="Bob", password="old")
    assert "need their sign-in reset: Ann" in await restore()

    assert await organiser.does("organisers", "list") == "Olga\n"
    for player in (club.ann, club.bob, club.cy):
        assert not await signs_in(server, token=player.token)
    assert [await signs_in(server, name=name, password="old") for name in ("Olga", "Ann", "Bob", "Cy")] == [False] * 4
    assert await signs_in(server, name="Olga", password="new")
    assert await signs_in(server, token=club.olga.token)
    assert await (await server.visitor()).refused("register", name="Di", invite=club.invitation) == "unauthorized"
    assert (await fetch(server, f"/api/today?key={club.key.secret}")).status == 401


async def test_nothing_looser_carries_over(server, organiser, club, restore, tmp_path):
    await organiser.does("players", "ban", "Cy")
    await organiser.does("backup", tmp_path / "later")
    await organiser.does("players", "unban", "Cy")
    await organiser.does("organisers", "add", "Bob")
    await restore(file="later")
    assert not await signs_in(server, token=club.cy.token)
    assert await organiser.does("organisers", "list") == "Olga\nAnn\n"
    assert club.invitation in await organiser.does("invitations", "list")


async def test_as_it_was_undoes_a_mistaken_deletion(server, organiser, club, restore):
    await organiser.does("players", "delete", "Bob", "--force")
    await restore("--as-it-was")
    assert await signs_in(server, token=club.bob.token)


@pytest.mark.parametrize(("flags", "is_kept"), [((), False), (("--as-it-was",), True)])
async def test_with_no_database_to_read_invitations_and_keys_are_revoked(club, elsewhere, tmp_path, flags, is_kept):
    await elsewhere.does("restore", tmp_path / "backup", *flags)
    assert (club.invitation in await elsewhere.does("invitations", "list")) == is_kept
    assert (club.key.secret in await elsewhere.does("keys", "list")) == is_kept
    assert "Bob" in await elsewhere.does("players", "list")


async def test_trying_an_older_backup_first_deletes_nobody_from_a_newer(server, organiser, club, restore, tmp_path):
    di = await server.player("Di")
    await organiser.does("backup", tmp_path / "later")
    await restore()
    await server.player("Eve")  # who gets the id that Di had
    await restore(file="later")
    assert await signs_in(server, token=di.token)


async def test_another_installations_database_deletes_nobody(club, elsewhere, start_server, tmp_path):
    await (await start_server(data_dir=elsewhere.data_dir, database=elsewhere.database)).close()
    await elsewhere.does("restore", tmp_path / "backup", "--force")
    assert "Bob" in await elsewhere.does("players", "list")


async def test_open_days_that_lost_results_are_annulled_and_no_chat_hears_again(server, organiser, restore, tmp_path):
    async with StandInChat() as chat:
        ann = await server.player("Ann")
        await organiser.does("webhooks", "add", chat.address("office"), "--kind", "slack")
        await organiser.does("backup", tmp_path / "backup")
        await ann.win()
        await deliver(server, days=1)
        await ann.lose()
        await server.advance(minutes=1)
        assert "results were lost: 2026-12-25, 2026-12-26" in await restore()
        await deliver(server)
        assert ["Ann won" in text for text in chat.texts("office")] == [True]
    ann = await server.again(ann)
    for date in ("2026-12-25", "2026-12-26"):
        assert (await ann.get("board", variant="vineyard", date=date))["annulled"]
    await ann.win()
    assert (await ann.get("season", variant="vineyard"))["rows"] == []


async def test_a_day_that_lost_nothing_counts(server, organiser, restore, tmp_path):
    ann = await server.player("Ann")
    await ann.win()
    await organiser.does("backup", tmp_path / "backup")
    assert "Annulled" not in await restore()
    assert not (await (await server.again(ann)).get("board", variant="vineyard"))["annulled"]


async def test_an_interrupted_restore_leaves_the_old_database_whole(server, organiser, club, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    await club.ann.win()
    await server.stop()
    server.database.close()
    interrupted = [(carrying_over, "amend")] + ([] if organiser.database else [(os, "replace")])
    for place, step in interrupted:
        with monkeypatch.context() as patch:
            patch.setattr(place, step, interrupt)
            assert (await organiser.run("restore", tmp_path / "backup", "--force")).exit_code != 0
    await server.start()
    assert await board(await server.visitor()) == [(1, "Ann")]


async def test_the_copies_of_replaced_databases_are_pruned(server, organiser, club, restore):
    for _ in range(MOST_SAFETY_COPIES + 2):
        await restore()
    assert len(list(organiser.data_dir.rglob("*.replaced-*"))) == MOST_SAFETY_COPIES


async def test_a_second_restore_keeps_shut_what_the_first_did(server, organiser, club, restore, tmp_path):
    await server.advance(days=1)
    await organiser.does("backup", tmp_path / "later")
    await server.advance(hours=1)
    await organiser.does("players", "reset", "Ann")
    for file in ("later", "backup", "later"):
        await restore(file=file)
        assert not await signs_in(server, name="Ann", password="old")
        assert not await signs_in(server, token=club.ann.token)


async def test_what_came_between_two_backups_is_kept_when_the_older_is_tried_first(
    server, organiser, club, restore, tmp_path
):
    await server.advance(hours=1)
    phone = await server.visitor()
    token = (await phone.get("login", name="Bob", password="old"))["token"]
    await organiser.does("organisers", "add", "Bob")
    await server.advance(hours=1)
    await organiser.does("backup", tmp_path / "later")
    await restore()
    await restore(file="later")
    assert await signs_in(server, token=token)
    assert "Bob" in await organiser.does("organisers", "list")


async def test_a_database_that_is_older_than_the_backup_carries_nothing_stale(
    server, club, elsewhere, start_server, tmp_path
):
    await elsewhere.does("restore", tmp_path / "backup", "--as-it-was")
    await server.advance(hours=1)
    await club.ann.get("set_password", password="new", old_password="old")
    await club.olga.get("console_invite")
    await Organiser(server.settings.data_dir, server.settings.database).does("backup", tmp_path / "later")
    await elsewhere.does("restore", tmp_path / "later", "--force")
    moved = await start_server(data_dir=elsewhere.data_dir, database=elsewhere.database, clock=server.clock)
    assert [await signs_in(moved, name="Ann", password=each) for each in ("old", "new")] == [False, True]


async def test_a_void_holds_and_a_tournament_that_lost_results_is_cancelled(server, organiser, restore, tmp_path):
    use_known_deals(server)
    ann = await server.player("Ann")
    code, game = await running_tournament(server, ann), (await ann.win())["game"]
    await organiser.does("backup", tmp_path / "backup")
    await lose_deal(ann, code, 0)
    await organiser.does("results", "void", game)
    assert "Cancelled, as results were lost: Friday" in await restore()
    ann = await server.again(ann)
    assert await ann.refused("tournament_play", code=code, index=0) == "game_over"
    assert await board(ann) == []


async def test_a_day_that_a_wrong_clock_opened_does_not_come_back(server, club, restore):
    await server.step_clock(days=3)
    await club.ann.lose()
    await server.stop()
    server.clock.step(days=-3)
    await restore()
    assert (await (await server.visitor()).get("today"))["date"] == "2026-12-25"


async def test_an_older_schema_is_read_for_what_it_revoked_and_kept_as_it_is(elsewhere, tmp_path):
    stored_schemas.install("0019", elsewhere.data_dir, elsewhere.database)
    await elsewhere.does("backup", tmp_path / "backup")
    said = await elsewhere.does("restore", tmp_path / "backup", "--force")
    assert "Carried over: 0 bans, 0 deleted accounts" in said
    assert "kept as" in said
    assert not list(elsewhere.data_dir.rglob("*.schema-*"))


async def test_postgres_is_not_replaced_without_a_copy(server, organiser, club, tmp_path):
    alter(server, "UPDATE alembic_version SET version_num = '9999'")
    await server.close()
    outcome = await organiser.run("restore", tmp_path / "backup", "--force")
    assert ("couldn't be saved first" if organiser.database else "kept as") in outcome.output
