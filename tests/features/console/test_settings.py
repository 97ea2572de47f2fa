"""The settings that change with no restart, and the announcement."""

import pytest
from websockets.exceptions import InvalidStatus

from fairdeal_server.features.dailies import days
from fairdeal_server.settings import announcement
from fairdeal_server.settings.config import ConfigError, load_settings
from fairdeal_server.solver.answers import BANDS
from tests.support.http import fetch
from tests.support.keys import make_key
from tests.support.tables import follow, update
from tests.support.waiting import waiting_for

on_sqlite = pytest.mark.parametrize("database", [""])


async def change(player, **values):
    await player.get("console_change_settings", values=values)


async def complaint(player, **values):
    return (await player.ask("console_change_settings", values=values))["message"]


async def logged(player):
    return [f"{row['action']}: {row['detail']}" for row in (await player.get("console_log"))["rows"]]


@pytest.fixture
async def other(start_server, server, database):
    """A second node, where the database takes one."""
    return await start_server(clock=server.clock) if database else server


async def test_a_change_reaches_every_node_and_command_and_outlasts_a_restart(server, other, organiser, olga, ann):
    visitor, there = await other.visitor(), await other.again(ann)
    assert (await follow(visitor, "about"))["name"] == "Fairdeal"
    address = "https://cards.example.org/club"
    await change(olga, name=" Attic <b> ", public_url=f"{address}/", registration="Invitation", time_zone="auckland")
    assert (await olga.get("about"))["name"] == "Attic <b>"
    assert (await update(visitor, lambda about: about["name"] == "Attic <b>"))["registration"] == "invitation"
    assert await visitor.refused("register", name="Cy") == "unauthorized"
    assert b"<title>Attic &lt;b&gt;</title>" in (await fetch(other, "/")).body
    assert b"Attic <b>" in (await fetch(other, "/static/app.webmanifest")).body
    assert (await there.get("profile", name="Ann"))["joined_on"] == "2026-12-26"
    assert address in (await there.get("share", game=(await there.lose(after=1))["game"]))["text"]
    await other.visitor(origin="https://cards.example.org")
    assert f"Link: {address}/#/invite/" in await organiser.does("invitations", "create")
    assert "ends 2026-12-26 13:00 Pacific/Auckland" in await organiser.does("status")
    assert 'changed the time zone: from "UTC" to "Pacific/Auckland"' in await logged(olga)

    await organiser.does("settings", "set", "name=Cellar", "rest-days=weekend")
    await update(visitor, lambda about: about["name"] == "Cellar")
    await server.restart()
    values = (await (await server.again(olga)).get("console_settings"))["values"]
    assert (values["name"], values["rest_days"], values["public_url"]) == ("Cellar", "sat,sun", address)


async def test_they_outlast_a_backup(server, organiser, elsewhere, tmp_path):
    await organiser.does("settings", "set", "name=Attic")
    await organiser.does("settings", "announce", "Cake")
    await organiser.does("backup", tmp_path / "saved")
    await elsewhere.does("restore", tmp_path / "saved")
    listed = (await elsewhere.does("settings", "list")).split()
    assert (listed[:2], listed[-2:]) == (["name", "Attic"], ["announcement", "Cake"])


@on_sqlite
async def test_they_outlast_the_move_to_postgresql(start_server, server, organiser, postgres):
    await organiser.does("settings", "set", "name=Attic")
    await organiser.does("settings", "announce", "Cake")
    await server.stop()
    await organiser.does("move-to-postgres", url := postgres.new_database())
    about = await (await (await start_server(database=url)).visitor()).get("about")
    assert (about["name"], about["announcement"]["text"]) == ("Attic", "Cake")


@on_sqlite
async def test_a_wrong_value_is_named_as_for_a_flag_and_nothing_is_changed(olga, tmp_path):
    before, log = await olga.get("console_settings"), await logged(olga)
    wrong = {"name": "", "public_url": "cards", "time_zone": "Olso", "level": "harder", "rest_days": "mon-sun"}
    for key, value in (wrong | {"registration": "shut", "public_boards": "maybe"}).items():
        with pytest.raises(ConfigError) as as_flag:
            load_settings({key: value, "data_dir": tmp_path}, {})
        refusal = await olga.ask("console_change_settings", values={"level": "hard", "name": "Fine", key: value})
        assert (refusal["field"], refusal["message"]) == (key, as_flag.value.advice)
    assert "60 characters" in await complaint(olga, name="x" * 61)
    assert "only as the server starts" in await complaint(olga, database="elsewhere.db")
    assert "not a setting" in await complaint(olga, fixed_by="me")
    assert "characters that print" in await complaint(olga, name="Two\nlines")
    assert "begins every link" in await complaint(olga, public_url="https://cards.example.org/#/console")
    assert "at most 200" in await complaint(olga, time_zone="x" * 10_000)
    await change(olga, name="Fairdeal")
    assert ((await olga.get("console_settings"))["values"], await logged(olga)) == (before["values"], log)


async def test_a_flag_a_variable_or_a_file_fixes_a_setting_even_to_its_default(server, organiser, olga, tmp_path):
    await change(olga, name="Chosen", registration="closed")
    (file := tmp_path / "club.toml").write_text('time_zone = "Oslo"')
    given = load_settings({"name": "Fairdeal"}, {"FAIRDEAL_PUBLIC_BOARDS": "true"}, file)
    await server.restart(time_zone=given.time_zone, fixed_by=given.fixed_by)
    olga = await server.again(olga)
    shown = await olga.get("console_settings")
    assert shown["fixed_by"] == {
        "name": "a flag on the server's command line",
        "time_zone": "the file club.toml",
        "public_boards": "the variable FAIRDEAL_PUBLIC_BOARDS",
    }
    assert "fixed by the file club.toml" in await complaint(olga, registration="open", time_zone="UTC")
    about = await olga.get("about")
    assert (about["name"], about["registration"]) == ("Fairdeal", "closed")
    # A command has none of the server's flags.
    assert "fixed by a flag" in await organiser.is_refused("settings", "set", "name=Other")
    assert "Europe/Oslo" in await organiser.does("status")

    await server.restart(time_zone="UTC", fixed_by={})
    shown = await (await server.again(olga)).get("console_settings")
    assert (shown["values"]["name"], shown["values"]["time_zone"], shown["fixed_by"]) == ("Chosen", "UTC", {})


@on_sqlite
@pytest.mark.parametrize(
    ("zone", "ends_at"),
    [("Pacific/Kiritimati", "2026-12-26T12:00:00Z"), ("Pacific/Pago_Pago", "2026-12-27T11:00:00Z")],
)
async def test_a_new_zone_and_rest_days_leave_the_open_day_alone(server, olga, zone, ends_at):
    before = await olga.get("today")
    await change(olga, time_zone=zone, rest_days="fri,sat")
    await server.app.catch_up()
    assert await olga.get("today") | {"id": 0} == before | {"id": 0}
    promised = (await olga.get("console_settings"))["next_day"]
    assert (promised["opens_at"], promised["ends_at"]) == (before["ends_at"], ends_at)
    await server.advance(hours=12)
    today = await olga.get("today")
    assert (today["date"], today["ends_at"], today["rest_day"]) == ("2026-12-26", ends_at, True)
    assert (await olga.get("console_health"))["troubles"] == []


@on_sqlite
async def test_a_new_level_replaces_the_deals_that_were_prepared(start_server, organiser):
    server = await start_server(variants=("vineyard",), level="easy", days_ahead=1)
    olga, today = await server.player("Olga"), server.daily("vineyard")
    await organiser.does("organisers", "add", "Olga")
    assert not (await follow(olga, "console_settings"))["next_day"]["choosing_anew"]
    await change(olga, level="medium")
    await update(olga, lambda shown: shown["next_day"]["level"] == "medium" and not shown["next_day"]["choosing_anew"])
    await server.advance(hours=12)
    assert server.daily("vineyard").win_rate in BANDS["medium"]
    with server.database.reading() as connection:
        assert days.find(connection, today.date).dailies["vineyard"] == today


async def test_private_boards_cut_off_strangers_but_not_players_or_keys(server, other, olga, ann):
    await ann.lose(after=1)
    subscriber, follower = strangers = [await other.visitor() for _ in range(2)]
    await subscriber.get("subscribe", variant="vineyard")
    await follow(follower, "board", variant="vineyard")
    member = await other.again(ann)
    await follow(member, "board", variant="vineyard")
    assert (await fetch(other, "/api/board/vineyard")).status == 200

    await change(olga, public_boards="no")
    await other.app.catch_up()
    await olga.lose(after=1)
    await update(member, lambda board: board["total"] == 2)
    for stranger in strangers:
        async with waiting_for("a stranger's socket to be closed"):
            assert not [frame async for frame in stranger.socket if "Olga" in frame]
    assert (await fetch(other, "/api/board/vineyard")).status == 401
    returned = await other.visitor()
    assert await returned.refused("subscribe", variant="vineyard") == "unauthorized"
    assert (await follow(returned, "board", variant="vineyard", read_key=make_key(server).secret))["total"] == 2


@on_sqlite
async def test_no_public_address_locks_the_organiser_out(server, olga):
    async def page_at(origin):
        page = await server.visitor(origin=origin)
        await page.get("login", token=olga.token)
        return page

    await change(await page_at(server.http_url), public_url="https://wrong.example")
    await change(await page_at(server.http_url), public_url="https://cards.example")
    with pytest.raises(InvalidStatus):
        await page_at("https://wrong.example")
    # As behind a proxy that doesn't pass on the Host header.
    proxied = await page_at("https://cards.example")
    for address in ("https://wrong.example", ""):
        assert "would lock you out" in await complaint(proxied, public_url=address)
    await change(proxied, public_url="https://cards.example/club")


async def test_an_announcement_reaches_those_who_may_read_it(server, other, olga, ann):
    stranger, member = await other.visitor(), await other.again(ann)
    for each in (stranger, member):
        assert (await follow(each, "about"))["announcement"] is None
    await olga.get("console_announce", text=" Cake <b>at</b>\r\n three ")
    announced = {"text": "Cake <b>at</b> three", "made_at": "2026-12-25T12:00:00Z"}
    for each in (stranger, member):
        await update(each, lambda about: about["announcement"] == announced)
    server.clock.advance(seconds=1)
    await olga.get("console_announce", text=announced["text"])
    for wrong in ("x" * (announcement.LONGEST + 1), "\x1b[2J", "a\0b"):
        assert await olga.refused("console_announce", text=wrong) == "bad_request"
    assert (await (await server.visitor()).get("about"))["announcement"] == announced

    await change(olga, public_boards="false")
    await other.app.catch_up()
    stranger = await other.visitor()
    assert (await follow(stranger, "about"))["announcement"] is None
    await olga.get("console_announce", text="For members")
    await change(olga, name="Attic")
    assert (await update(member, lambda about: about["name"] == "Attic"))["announcement"]["text"] == "For members"
    await update(stranger, lambda about: about["name"] == "Attic")
    assert "For members" not in "".join(stranger.heard)
    await olga.get("console_announce", text="")
    await update(member, lambda about: about["announcement"] is None)
    assert (await logged(olga))[0] == "cleared the announcement: "
