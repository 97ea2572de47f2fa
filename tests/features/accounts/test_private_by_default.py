"""Until an organiser chooses, a server is open only on loopback with no proxy."""

import pytest
from websockets.exceptions import InvalidStatus

from fairdeal_server.settings import PRIVACY
from tests.support import stored_schemas
from tests.support.http import RawHttp, fetch, handshake
from tests.support.tables import follow

OPEN, PRIVATE = ("open", True), ("invitation", False)
PROXIED = {"X-Forwarded-For": "192.0.2.7"}


@pytest.fixture
async def server(start_server):
    return await start_server(undecided=tuple(PRIVACY))


async def privacy(server, **options):
    about = await (await server.visitor(**options)).get("about")
    return about["registration"], about["public_boards"]


@pytest.mark.parametrize(
    "exposure", [{"host": "0.0.0.0"}, {"trusted_proxies": ("127.0.0.1",)}, {"public_url": "https://cards.example"}]
)
async def test_it_turns_private_on_a_network_and_the_commands_know(server, organiser, exposure):
    assert await privacy(server) == OPEN
    await server.restart(**exposure)
    assert await privacy(server) == PRIVATE
    assert await (await server.visitor()).refused("register", name="Stranger") == "unauthorized"
    if "public_url" not in exposure:  # which a real server also stores, as fixed
        assert "invitation" in await organiser.does("settings", "list")


async def test_it_is_private_through_a_proxy_that_it_was_not_told_of(server):
    assert await privacy(server, additional_headers=PROXIED) == PRIVATE
    local, proxied = await server.visitor(), await server.visitor(additional_headers=PROXIED)
    await follow(local, "about")
    assert not (await follow(proxied, "about"))["public_boards"]
    assert await proxied.refused("register", name="Stranger") == await proxied.refused("today") == "unauthorized"
    assert (await fetch(server, "/api/today", headers=PROXIED)).status == 401
    assert (await fetch(server, "/api/today", headers={"Host": "rebound.example"})).status == 401
    assert (await fetch(server, "/api/today")).status == 200


async def test_an_organisers_choice_holds_everywhere_even_if_it_is_what_loopback_had(server, organiser):
    await organiser.does("settings", "set", "registration=open", "public_boards=true")
    await server.restart(host="0.0.0.0")
    assert await privacy(server, additional_headers=PROXIED) == OPEN


async def test_leaving_a_flag_out_keeps_the_stricter_value_until_it_is_changed(server, organiser):
    await organiser.does("settings", "set", "registration=invitation", "public_boards=true")
    await server.restart(registration="open", public_boards=False, fixed_by=dict.fromkeys(PRIVACY, "a flag"))
    assert await privacy(server) == ("open", False)
    for _ in range(2):
        await server.restart(public_boards=True, fixed_by={})
        assert await privacy(server) == PRIVATE
    await organiser.does("settings", "set", "public_boards=true")
    await server.advance()
    assert await privacy(server) == ("invitation", True)


async def test_an_older_database_stays_as_it_was(start_server, elsewhere):
    stored_schemas.install("0019", elsewhere.data_dir, elsewhere.database)
    place = {"data_dir": elsewhere.data_dir, "database": elsewhere.database}
    assert await privacy(await start_server(**place, undecided=tuple(PRIVACY), host="0.0.0.0")) == OPEN


async def test_a_foreign_site_whose_name_leads_to_loopback_is_refused(server):
    foreign = handshake("Origin: http://rebound.example").replace(b"Host: 127.0.0.1", b"Host: rebound.example")
    connection = await RawHttp.open(server.settings.port)
    assert await connection.ask(foreign) == 403
    connection.writer.close()
    with pytest.raises(InvalidStatus):
        await server.visitor(origin="http://rebound.example")
    await server.visitor(origin=server.http_url)
