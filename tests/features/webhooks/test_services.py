"""Chats, proxies and certificates are treated as their own docs say, and the console reaches nothing local."""

import ssl

import certifi
import pytest

from fairdeal_server.features.webhooks import addresses, posting
from fairdeal_server.features.webhooks.formats import Post
from tests.support.certificates import self_signed
from tests.support.chat import Answer, StandInChat, deliver
from tests.support.damage import alter
from tests.support.tables import winners
from tests.support.tournaments import lose_deal, running_tournament


@pytest.fixture
async def olga(server, organiser, shared_clock):
    player = await server.player("Olga")
    await organiser.does("organisers", "add", "Olga")
    return player


async def test_the_console_takes_no_local_address_and_the_office_network_is_allowed(olga, chat):
    for host in ("127.0.0.1", "localhost", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0", "2130706433", "169.254.0.1"):
        refusal = await olga.ask("console_webhook_add", address=f"http://{host}:{chat.port}/stop", service="ntfy")
        assert "loopback or link-local" in refusal["message"], host
    await olga.get("console_webhook_add", address="http://192.168.1.20/never-posted-to", service="ntfy")


async def test_an_address_that_has_become_local_is_not_posted_to(server, olga, add, chat):
    await add("office")
    alter(server, "UPDATE webhooks SET added_in_console = true")
    await olga.get("console_webhook_test", webhook=1)
    assert "Nothing was sent" in (await olga.get("console_webhooks"))["rows"][0]["outcome"]
    assert not chat.posts


async def test_a_resent_change_gets_its_first_answer(olga):
    asked = {"address": "https://192.0.2.1/never-posted-to", "service": "json", "key": "k" * 20}
    first, again = [await olga.get("console_webhook_add", **asked) for _ in range(2)]
    assert (again["webhook"], again["secret"]) == (first["webhook"], first["secret"])
    for _ in range(2):
        await olga.get("console_webhook_remove", webhook=first["webhook"], key="r" * 20)


async def test_a_revoked_key_can_be_renewed(olga, add, organiser):
    await add("office")
    await organiser.does("keys", "remove", 1)
    assert not (await olga.get("console_webhooks"))["rows"][0]["has_key"]
    await olga.get("console_webhook_renew_key", webhook=1)
    assert (await olga.get("console_webhooks"))["rows"][0]["has_key"]


async def test_discord_is_asked_in_version_10_and_no_wait_is_over_an_hour(server, organiser, shared_clock, chat):
    await organiser.does("webhooks", "add", f"http://127.0.0.1:{chat.port}/api/webhooks/1/office", "--kind", "discord")
    chat.will_answer("office", Answer(429, (("Retry-After", "43323"),)))
    await deliver(server, hours=13)
    await deliver(server, hours=1)
    assert [post.target for post in chat.posts["office"]] == ["/api/v10/webhooks/1/office?wait=true"] * 2


async def test_a_sign_in_page_is_no_delivery(organiser, add, chat):
    await add("office")
    chat.will_answer("office", Answer(200, (("Content-Type", "text/html"),), b"<html>Sign in</html>"))
    assert "A web page answered" in (await organiser.run("webhooks", "test")).stdout


def test_the_kind_is_guessed_from_the_address():
    typed = ("https://hooks.slack.com/services/x", "https://discord.com/api/webhooks/1/x", "https://ntfy.sh/club")
    assert [addresses.choose_kind(address, None) for address in typed] == ["slack", "discord", "ntfy"]


async def test_proxy_variables_never_lose_a_message_and_the_public_authorities_stay_trusted(tmp_path, monkeypatch):
    async def words(address):
        return (await posting.send(Post("ntfy", address, b"hello", {}, may_be_local=True), lambda: 0)).words

    certificate, key = self_signed(tmp_path)
    for name in ("https_proxy", "HTTPS_PROXY", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr(posting, "_trusted", posting._trusted.__wrapped__)
    assert len(posting._trusted().get_ca_certs()) >= len(
        ssl.create_default_context(cafile=certifi.where()).get_ca_certs()
    )
    async with StandInChat((certificate, key)) as secure, StandInChat() as no_proxy:
        monkeypatch.setenv("NO_PROXY", "localhost,fd00::/8")
        assert await words(secure.address("all")) == "Delivered."
        monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{no_proxy.port}")
        assert "ALL_PROXY must be" in (said := await words(secure.address("all")))
        assert "tried again" in said


async def test_a_digest_has_the_week_as_of_its_day_and_counts_all_who_tie(server, add, chat):
    await add("office")
    players = [await server.player(name) for name in ("Ann", "Bob", "Cy", "Di")]
    for player in players:
        await player.win()
    await server.advance(hours=12, minutes=30)
    await players[3].win()
    await deliver(server, hours=1)
    (digest,) = chat.texts("office")
    assert "Ann, Bob, Cy and 1 other won" in digest
    assert "This week: 1. Ann (100), 1. Bob (100), 1. Cy (100) and 1 other" in digest


async def test_one_maker_fills_no_chat_and_an_unplayed_tournament_has_no_result(server, add, chat):
    await add("office")
    (ann,) = await winners(server, "Ann")
    for number in range(6):
        code = await running_tournament(server, ann, minutes=10)
        if number == 0:
            await lose_deal(ann, code, 0)
        await deliver(server)
        await deliver(server, minutes=10)
    assert [text.split(" · ")[0] for text in chat.texts("office")] == [
        "A tournament has started",
        "A tournament has ended",
        *["A tournament has started"] * 2,
    ]
