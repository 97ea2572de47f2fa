import re

from fairdeal_server.features.webhooks import stored
from tests.support.chat import TOKEN, deliver


async def test_an_organiser_adds_tests_and_removes_and_never_sees_the_address(server, organiser, chat, add, ann):
    await organiser.does("organisers", "add", "Ann")
    assert "no webhook" in await organiser.does("webhooks", "list")
    said = [await add("one", kind="json"), await add("two", "--results", "--remind-at", "9", kind="discord")]
    (secret,) = re.findall(r"whsec_\S+", "".join(said))
    await server.stop()
    later = [await organiser.does("webhooks", "test"), await organiser.does("webhooks", "list")]
    assert later[0].count("Delivered.") == 2
    assert f"2  discord  127.0.0.1:{chat.port}/…  for the whole server, with single results, with a rem" in later[1]
    assert chat.posts["one"][0].json["type"] == "webhook.test"
    assert chat.posts["two"][0].target.endswith("/two?wait=true")

    await server.start()
    chat.will_answer("one", 500)
    failed = await organiser.run("webhooks", "test", chat.address("one"))
    assert (failed.exit_code, "It will be tried again" in failed.stdout) == (1, True)
    await deliver(server, seconds=5)
    assert len(chat.posts["one"]) == 3

    ann = await server.again(ann)
    later += [failed.output, await organiser.does("webhooks", "remove", "2"), str(await ann.get("console_webhooks"))]
    log = (await ann.get("console_log"))["rows"]
    assert [row["action"].split()[0] for row in log[:-2]] == ["removed", *["tested"] * 3, "added", "added"]
    assert TOKEN not in str([said, later, log])
    assert secret not in str([later, log])


async def test_what_is_refused_changes_nothing_and_quotes_no_address(organiser, chat, add, ann, bob, monkeypatch):
    address = chat.address("one")
    for player in (ann, bob):
        await player.get("club_create", name="Office")
    await add("one")
    monkeypatch.setattr(stored, "MOST_WEBHOOKS", 2)
    refused = {
        "already, as webhook 1": ["add", address, "--kind", "slack"],
        "must begin with": ["add", address.removeprefix("http://"), "--kind", "slack"],
        "host and port": ["add", f"http://127.0.0.1:{TOKEN}/", "--kind", "slack"],
        "a space": ["add", f"{address}\r\nx", "--kind", "slack"],
        "at most 2,000": ["add", address + "x" * 2000, "--kind", "slack"],
        "is not one of": ["add", "slack", "--kind", address],
        "extra argument": ["add", "slack", address, "--kind", "slack"],
        "no club": ["add", address, "--kind", "slack", "--club", address],
        "Give '#1' or '#2'": ["add", address, "--kind", "slack", "--club", "office"],
        "--remind-at": ["add", address, "--kind", "slack", "--remind-at", "24"],
        "no such webhook": ["remove", address + "x"],
    }
    for reason, arguments in refused.items():
        complaint = await organiser.is_refused("webhooks", *arguments)
        assert reason in complaint
        assert TOKEN not in complaint
    assert "for the club Office" in await add("one", "--club", "#2")
    assert "can have 2 webhooks" in await organiser.is_refused("webhooks", "add", address + "x", "--kind", "ntfy")
