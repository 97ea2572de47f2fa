"""Any code can be told from the others, and drawn as a QR code."""

from fairdeal_server.core.codes import CodeKind
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.qr_codes import qr_blocks
from fairdeal_server.features.accounts import invitations, moderation
from fairdeal_server.settings import Limits

KEY = "k" * 32


async def test_every_kind_of_code_is_named_and_none_is_used_up(server, ann, bob):
    with server.database.writing() as connection:
        invitation = invitations.create(connection, Actor(None, server.clock()), 1, None, "a private note").code
        _, reset = moderation.reset_sign_in(connection, Actor(None, server.clock()), "Bob")
    link = (await ann.get("link_code"))["code"]
    expected = {
        link: ("sign_in", "Ann", "sign-in"),
        reset: ("sign_in", "Bob", "sign-in"),
        invitation: ("invitation", "", "invite"),
        (await ann.get("club_create", name="Attic"))["code"]: ("club", "Attic", "join"),
        (await ann.get("race_create", variant="vineyard"))["code"]: ("room", "Ann", "race"),
    }
    guest = await server.visitor()
    for code, (kind, name, route) in expected.items():
        for typed in (f" {code[:3].lower()}-{code[3:]}", f"https://example.org/cards/#/{route}/{code}"):
            info = await guest.get("code_info", code=typed)
            assert (info["kind"], info["code"], info["name"], info["link"]) == (kind, code, name, f"#/{route}/{code}")

    await server.restart(registration="invitation", public_boards=False)
    guest = await server.visitor()
    assert [(await guest.get("code_info", code=code))["name"] for code in expected] == ["Ann", "Bob", "", "", ""]
    await guest.get("login", code=link)
    await guest.get("register", name="Cy", invite=invitation)
    await server.advance(days=1)
    for spent in (link, invitation, reset, "", "\0"):
        assert await guest.refused("code_info", code=spent) == "not_found"


async def test_a_wrong_code_counts_as_a_guess_and_a_right_one_does_not(start_server):
    server = await start_server(rate_limits=True, limits=Limits(wrong_guesses_per_address=2))
    ann = await server.player("Ann")
    code = (await ann.get("link_code"))["code"]
    for _ in range(3):
        await ann.get("code_info", code=code)
    assert [await ann.refused("code_info", code="WRONG") for _ in range(3)] == [*["not_found"] * 2, "rate_limited"]
    assert await ann.refused("login", code=code) == "rate_limited"


async def test_a_feature_can_add_its_kind(server, ann):
    server.app.code_kinds.append(CodeKind("cup", "cups", lambda _, code: {"CUP2": "Winter Cup"}.get(code)))
    info = await ann.get("code_info", code="cup2")
    assert (info["kind"], info["name"], info["link"]) == ("cup", "Winter Cup", "#/cups/CUP2")


async def test_a_sign_in_by_code_can_be_resent_with_its_key_until_it_is_signed_out(server, ann):
    code, phone = (await ann.get("link_code"))["code"], await server.visitor()
    token = (await phone.get("login", code=code, key=KEY))["token"]
    assert (await phone.get("login", code=code, key=KEY))["token"] == token
    assert await phone.refused("login", code=code, key=KEY.upper()) == "unauthorized"
    assert await phone.refused("login", code=code, key="short") == "bad_request"
    await ann.get("sign_out", others=True)
    assert await phone.refused("login", code=code, key=KEY) == "unauthorized"


async def test_a_change_of_password_can_be_resent_with_its_key(server, ann):
    for fields in ({"password": "first", "key": "1"}, {"password": "second", "old_password": "first", "key": "2"}):
        await ann.get("set_password", **fields)
        await (await server.again(ann)).get("set_password", **fields)
    assert await ann.refused("set_password", password="second", key="3") == "unauthorized"
    assert await ann.refused("set_password", password="third", key="2") == "unauthorized"
    await (await server.visitor()).get("login", name="Ann", password="second")


async def test_a_qr_code_has_its_margin_and_a_bound(ann):
    rows = (await ann.get("qr_code", text="https://example.org/#/sign-in/ABCD2345"))["rows"]
    assert {len(row) for row in rows} == {len(rows)} == {29 + 2 * 4}
    assert (set("".join(rows[:4])), rows[4][:12]) == ({"0"}, "000011111110")
    for text in ("", "é" * 151):
        assert await ann.refused("qr_code", text=text) == "bad_request"


async def test_only_an_account_that_hangs_on_one_device_is_reminded_and_once_a_day(server, ann, bob):
    await (await server.visitor()).get("login", code=(await bob.get("link_code"))["code"])
    cy = await server.player("Cy", password="secret")
    assert [(await player.get("reminder"))["due"] for player in (ann, ann, bob, cy)] == [True, False, False, False]
    await server.advance(days=1)
    assert [(await player.get("reminder"))["due"] for player in (ann, ann, bob, cy)] == [True, False, False, False]
    await ann.get("set_password", password="secret")
    await server.advance(days=1)
    assert not (await ann.get("reminder"))["due"]


async def test_the_organisers_codes_come_with_a_link_and_on_request_a_qr_code(ann, organiser, monkeypatch):
    monkeypatch.setenv("FAIRDEAL_PUBLIC_URL", "https://example.org/cards/")
    for command, route in ((("players", "reset", "Ann"), "sign-in"), (("invitations", "create"), "invite")):
        printed = await organiser.does(*command, "--qr")
        link = f"https://example.org/cards/#/{route}/{printed.split()[1]}"
        assert f"Link: {link}\n" in printed
        assert printed.endswith("\n".join([*qr_blocks(link), ""]))
        assert "█" not in await organiser.does(*command)
