"""What the console's requests do."""

import json

import pytest
from sqlalchemy import select

from fairdeal_server.core import organiser_log
from fairdeal_server.db import tables
from fairdeal_server.features.leaderboards import recounts
from tests.features.console.samples import furnish, id_of, samples
from tests.features.test_secrecy import CARD
from tests.support.tables import follow, update, winners
from tests.support.tournaments import line_of, running_tournament, use_known_deals, win_deal

TODAY = "2026-12-25"
EVIDENCE = {"flag": "knew the stock", "reason": "Too lucky.", "spoiler": "It played t1-t2."}

only_sqlite = pytest.mark.parametrize("database", [""], ids=["sqlite"])


async def listed(asker, kind, field="name", **fields):
    return [row[field] for row in (await asker.get(kind, **fields))["rows"]]


async def deeds(organiser):
    """The log's sentences, without their times."""
    return [line[18:] for line in (await organiser.does("log")).splitlines()]


async def test_inviting_and_looking_after_a_player(server, organiser, olga):
    await server.restart(registration="invitation")
    olga = await server.again(olga)
    for wrong in ({"uses": 0}, {"uses": 2**40}, {"days": 0}, {"note": "n" * 201}):
        assert await olga.refused("console_invite", **wrong) == "bad_request"
    asked = {"uses": 3, "days": 7, "note": "for\0Ann", "key": "k"}
    (code,) = {(await olga.get("console_invite", **asked))["code"] for _ in ("sent", "resent")}
    await follow(olga, "console_invitations")
    ann = await server.player("Ann", invite=code)
    await server.player("100%_Bob", invite=code)
    await update(olga, lambda open_ones: open_ones["rows"][0]["uses_left"] == 1)
    await olga.get("console_revoke_invitation", code=code)
    assert await (await server.visitor()).refused("register", name="Cy", invite=code) == "unauthorized"

    assert await listed(olga, "console_players") == ["Olga", "100%_Bob", "Ann"]
    assert await listed(olga, "console_players", text="%") == ["100%_Bob"]
    page = await olga.get("console_players", text="A", limit=1, offset=1)
    assert (page["total"], [row["name"] for row in page["rows"]]) == (2, ["Ann"])
    her = {"player": id_of(server, "Ann")}
    assert await olga.refused("console_rename_player", **her, name="olga") == "name_taken"
    await olga.get("console_rename_player", **her, name="Anna")
    reset = await olga.get("console_reset_player", **her)
    await ann.push("signed_out")
    assert (await ann.get("login", code=reset["link"]))["name"] == "Anna"
    for banned in (True, True, False):
        await olga.get("console_set_banned", **her, banned=banned)
    assert await deeds(organiser) == [
        "Olga joined",
        "A command gave the organiser's role to Olga",
        "Olga made an invitation: 3 players, for 7 days",
        f"Anna joined: by the invitation that begins with {code[:4]}",
        f"100%_Bob joined: by the invitation that begins with {code[:4]}",
        "Olga revoked an invitation",
        "Olga renamed Anna: from Ann to Anna",
        "Olga reset the sign-in of Anna",
        "Olga banned Anna",
        "Olga lifted the ban on Anna",
    ]

    await olga.get("console_delete_player", **her)
    assert await olga.refused("console_player", **her) == "not_found"
    assert await olga.refused("delete_account", name="Olga") == "forbidden"  # as she is the only organiser
    await organiser.does("organisers", "remove", "Olga")
    await olga.get("delete_account", name="Olga")
    assert (hidden := await deeds(organiser))[-1] == "A deleted player deleted their own account"
    assert hidden[6] == "A deleted player renamed a deleted player"
    await server.advance()
    assert await deeds(organiser) == hidden
    with server.database.reading() as connection:
        kept = repr(connection.execute(select(tables.organiser_log)).all())
    assert not [word for word in ("Ann", "Olga", code, reset["code"]) if word in kept]


@only_sqlite
async def test_every_command_that_changes_something_is_logged(server, organiser, elsewhere, olga, tmp_path):
    things = await furnish(server, olga)
    for command in [
        ("organisers", "link"),
        ("organisers", "remove", "Olga"),
        ("invitations", "create"),
        ("invitations", "revoke", things.invitation),
        *(("results", verb, things.game) for verb in ("void", "restore")),
        *(("days", verb, "today") for verb in ("annul", "restore")),
        ("clubs", "rename", things.club, "Other"),
        ("clubs", "delete", things.club, "--force"),
        ("tournaments", "rename", things.tournament, "Other"),
        ("tournaments", "delete", things.tournament, "--force"),
        *(("players", verb, "Target") for verb in ("ban", "unban", "reset")),
        ("players", "rename", "Target", "Other"),
        ("players", "delete", "Other", "--force"),
        ("backup", tmp_path / "backup.db"),
    ]:
        if command[-1] == "--force":
            assert "--force" in await organiser.is_refused(*command[:-1])
            assert "Other" in await organiser.does(command[0], "list")
        before = len(await deeds(organiser))
        await organiser.does(*command)
        assert [line[:9] for line in (await deeds(organiser))[before:]] == ["A command"], command
    await elsewhere.does("restore", tmp_path / "backup.db")
    assert "restored a backup" in (await deeds(elsewhere))[-1]


@only_sqlite
async def test_an_entry_goes_only_when_it_is_both_old_and_far_down(server, olga, monkeypatch):
    monkeypatch.setattr(organiser_log, "KEPT_ENTRIES", 2)
    for uses in (1, 2, 3):
        await olga.get("console_invite", uses=uses)
    assert await listed(olga, "console_log", "entry", limit=2, offset=1) == [4, 3]
    with server.database.writing() as connection:
        organiser_log.record(connection, organiser_log.Actor(None, server.clock() + 366 * 86_400_000), "looked in")
    assert await listed(olga, "console_log", "entry") == [6, 5]


async def test_judging_results_and_annulling_a_day(server, olga, monkeypatch):
    ann, _, _ = await winners(server, "Ann", "Bob", "Cy")
    board = {"variant": "vineyard", "date": TODAY}
    assert await listed(olga, "console_results", **board, offset=1) == ["Bob", "Cy"]
    assert await listed(olga, "console_results") == ["Cy", "Bob", "Ann"]  # they took no time
    lost = {"game": (await ann.lose("grandfather"))["game"]}
    assert await listed(olga, "console_results", "status", player=id_of(server, "Ann")) == ["lost", "won"]
    await olga.get("console_set_voided", **lost, voided=True)
    assert await listed(olga, "console_results", "voided", limit=1) == [True]
    assert await listed(ann, "board", variant="grandfather") == []
    await olga.get("console_set_voided", **lost, voided=False)
    assert await listed(ann, "board", variant="grandfather") == ["Ann"]
    practice = {"game": (await ann.get("start", variant="vineyard", deal=1))["game"]}
    assert await olga.refused("console_result", **practice) == "not_found"

    monkeypatch.setattr(recounts, "PLAYERS_AT_ONCE", 2)
    for annulled, names in ((True, []), (False, ["Ann", "Bob", "Cy"])):
        await olga.get("console_set_annulled", date=TODAY, annulled=annulled)
        await server.app.catch_up()
        assert await listed(olga, "console_days", "recounting") == [False]
        assert await listed(ann, "season", variant="vineyard") == names


async def test_the_lists_show_what_players_do_as_they_do_it(server, olga):
    async def shows(key, field, values):
        await update(olga, lambda reply: [row[field] for row in reply["rows"]] == values, key)

    use_known_deals(server)
    for key, kind in enumerate(("console_players", "console_clubs", "console_tournaments", "console_webhooks"), 1):
        await follow(olga, kind, key)
    ann = await server.player("Ann")
    await update(olga, lambda reply: reply["total"] == 2)
    await ann.get("club_create", name="Attic")
    await shows(2, "members", [1])
    await update(olga, lambda reply: reply["clubs"], 4)
    tournament = await ann.get("tournament_create", name="Cup", deals=["vineyard"], minutes=60)
    await shows(3, "players", [1])
    await (await server.player("Bob")).get("tournament_join", code=tournament["code"])
    await shows(3, "players", [2])


async def test_renaming_and_deleting_a_club_and_its_running_tournament(server, organiser, olga, ann, bob):
    use_known_deals(server)
    made = await ann.get("club_create", name="Rude")
    club = {"club": made["club"]}
    await bob.get("club_join", code=made["code"])
    code = await running_tournament(server, ann, bob, name="Ruder", **club)
    await win_deal(ann, code, 0)
    game = await bob.play(await bob.get("tournament_play", code=code, index=0), line_of("vineyard")[:2])
    await bob.get("watch", game=game["game"])
    await follow(bob, "club", **club)
    await follow(ann, "tournament", code=code)
    assert (await olga.get("console_clubs"))["rows"] == [club | {"name": "Rude", "owner": "Ann", "members": 2}]
    (row,) = (await olga.get("console_tournaments"))["rows"]
    assert [row[field] for field in ("state", "maker", "club", "players")] == ["running", "Ann", "Rude", 2]
    tournament = {"tournament": row["tournament"]}
    assert await listed(olga, "console_results", **tournament) == ["Ann"]

    assert await olga.refused("console_rename_club", **club, name=" ") == "bad_request"
    await olga.get("console_rename_club", **club, name="Polite")
    await update(bob, lambda shown: shown["name"] == "Polite")
    await olga.get("console_rename_tournament", **tournament, name="Cup")
    await update(ann, lambda shown: shown["name"] == "Cup")

    await server.advance(seconds=30)
    await olga.get("console_delete_tournament", **tournament)
    ended = await bob.push("game", lambda push: push["status"] == "lost")
    assert (ended["moves"], ended["elapsed_ms"]) == (2, 30_000)
    shown = await update(ann, lambda shown: shown["cancelled"])
    assert (shown["name"], shown["rows"]) == ("Deleted by the organiser", [])
    assert await listed(bob, "tournaments") == ["Deleted by the organiser"]
    assert await ann.refused("tournament_play", code=code, index=1) == "game_over"
    assert await ann.refused("tournament_archive", code=code, index=0) == "locked"
    assert (await ann.get("honours", name="Ann"))["wins"] == await listed(olga, "console_tournaments") == []
    assert await olga.refused("console_rename_tournament", **tournament, name="Back") == "not_found"

    await olga.get("console_delete_club", **club)
    await update(bob, lambda shown: shown.get("code") == "not_found")
    assert await listed(ann, "clubs") == await listed(olga, "console_clubs") == []
    assert "Nothing differs" in await organiser.does("check")


@only_sqlite
async def test_an_organiser_sees_no_more_of_an_open_deal_than_a_player(server, olga, ann):
    things = await furnish(server, olga)
    code = await running_tournament(server, ann, olga)
    in_tournament, daily = (await win_deal(ann, code, 1))["game"], (await ann.win("grandfather"))["game"]
    with server.database.writing() as connection:
        connection.execute(tables.evidence.update().where(tables.evidence.c.game_id == daily), EVIDENCE)
        seeds = [*connection.scalars(select(tables.deals.c.seed))]
        seeds += connection.scalars(select(tables.secrets.c.value))
    for game in (in_tournament, daily):
        await olga.get("console_result", game=game)
        for kind in ("replay", "review", "watch"):
            assert await olga.refused(kind, game=game) == "locked"
    await olga.get("console_results")
    await olga.get("console_results", variant="grandfather", date=TODAY)
    for kind, fields in samples(things).items():
        await olga.get(kind, **fields)
    heard = "".join(frame for frame in olga.heard if json.loads(frame)["type"] != "tournament")
    assert not CARD.findall(heard)
    secrets = [*seeds, code, "t1-t2", *(move for move in line_of("grandfather") if "-" in move)]
    assert not [secret for secret in secrets if secret in heard]

    with server.database.writing() as connection:  # annulling the day has cleared it
        connection.execute(tables.evidence.update().where(tables.evidence.c.game_id == daily), EVIDENCE)
    await olga.lose("grandfather")  # which opens the replay, but not yet the better moves
    shown = await follow(olga, "console_result", game=daily)
    assert (shown["withheld"], shown["spoiler"]) == (True, None)
    assert "Too lucky." in shown["row"]["reason"]
    await server.advance(hours=13)
    await update(olga, lambda result: result["spoiler"] == EVIDENCE["spoiler"])
