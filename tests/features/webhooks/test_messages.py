"""Which messages a chat gets, and when."""

import pytest

from tests.support.chat import deliver
from tests.support.server import Clock
from tests.support.tournaments import get_ready, lose_deal, running_tournament


async def test_annulled_days_and_rest_days(server, organiser, chat, add, ann):
    await add("all", "--remind-at", "15")
    await ann.lose()
    await organiser.does("days", "annul", "today")
    await server.restart(rest_days=("sat", "sun", "mon"), public_url="")
    await deliver(server, hours=3)
    await deliver(server, hours=10)
    await (await server.again(ann)).lose()
    for _ in range(3):
        await deliver(server, hours=14)
        await deliver(server, hours=10)
    annulled, saturday = (text.splitlines()[1:] for text in chat.texts("all"))
    assert annulled == ["The day was annulled. It gives no points and breaks no streak."]
    assert saturday[0].startswith("🃏 Vineyard: nobody won. Ann came closest")
    assert saturday[2:] == ["It was a rest day, which gives no points.", "🔥 Days played in a row: Ann (2)"]


async def test_only_a_club_learns_a_tournaments_code_and_nobody_hears_of_a_challenge(server, chat, add, ann, bob):
    club = await ann.get("club_create", name="Ours")
    await bob.get("club_create", name="Theirs")
    await add("all")
    await add("ours", "--club", "Ours")
    await add("theirs", "--club", "Theirs")
    by_link = await running_tournament(server, ann, bob, name="Open")
    in_club = await running_tournament(server, ann, name="Inside", club=club["club"])
    challenge = (await ann.get("challenge", name="Bob", deals=["vineyard"]))["code"]
    await bob.get("tournament_join", code=challenge)
    await get_ready(server)
    for player in (ann, bob):
        await lose_deal(player, challenge, 0)
    await lose_deal(bob, by_link, 0)
    await deliver(server)
    await deliver(server, hours=1)
    assert [text.splitlines()[1:] for text in chat.texts("all")] == [
        ["🏁 Open: 2 deals, until 13:00 on Friday 25 December", "It is held by Ann, who can give you its link."],
        ["🏁 Open: nobody scored. 1 played."],
    ]
    link = f"https://cards.example/play/to/tournament/{in_club}"
    assert [text.splitlines()[1:] for text in chat.texts("ours")] == [
        ["🏁 Inside: 2 deals, until 13:00 on Friday 25 December", f"<{link}|Join and play>"],
    ]
    assert chat.texts("theirs") == []


async def test_a_single_result_spoils_nothing_and_forgets_whoever_has_gone(server, organiser, chat, add, ann, bob):
    await add("all", "--results", kind="json")
    chat.will_answer("all", 500)
    await ann.lose()
    await deliver(server)
    await (await server.player("Robot", bot=True)).lose()
    voided = await bob.lose()
    await bob.lose("grandfather")
    await bob.daily("grandfather")  # practice
    await organiser.does("players", "delete", "Ann", "--force")
    await organiser.does("results", "void", voided["game"])
    await deliver(server, seconds=10)
    _, told = (post.json for post in chat.posts["all"])
    assert told == {
        "type": "game.finished",
        "timestamp": "2026-12-25T12:00:00Z",
        "data": {
            "server": "Fairdeal",
            "club": None,
            "link": "https://cards.example/play/to/board/grandfather/2026-12-25",
            "date": "2026-12-25",
            "variant": "grandfather",
            "par": (await bob.get("board", variant="grandfather"))["par"],
            "result": {"name": "Bob", "status": "lost", "moves": 0, "home": 0, "time_ms": 0},
            "text": "Tvete's Grandfather of Friday 25 December · Fairdeal\n🃏 Bob finished with 0 of 52 cards home",
        },
    }


async def test_a_server_that_was_off_for_a_week_sends_one_digest(server, chat, add, ann):
    await add("all", "--results", "--remind-at", "13")
    chat.will_answer("all", *[503] * 2)
    await deliver(server, hours=13)
    await running_tournament(server, ann)
    await ann.lose()
    await ann.daily("grandfather")
    await deliver(server, hours=12)
    tried = len(chat.posts["all"])
    await server.stop()
    await server.advance(days=7, hours=4)
    await server.start()
    await deliver(server)
    await deliver(server, minutes=11)  # until then the server doubts its clock
    assert [text.splitlines()[0] for text in chat.texts("all")[tried:]] == [
        "Results of Saturday 26 December · Fairdeal"
    ]


@pytest.mark.parametrize(
    ("eve", "first_due"),
    [("2027-03-27T22:30:00Z", 150), ("2026-10-24T21:30:00Z", 150)],
    ids=["the hour is skipped", "the hour comes twice"],
)
async def test_a_reminder_comes_once_on_the_day_that_the_clocks_change(start_server, organiser, chat, eve, first_due):
    server = await start_server(clock=Clock(eve), time_zone="Europe/Berlin")
    await organiser.does("webhooks", "add", chat.address("all"), "--kind", "ntfy", "--remind-at", "2")

    def reminders():
        return [text for text in chat.texts("all") if "⏰" in text]

    await deliver(server, minutes=first_due - 1)
    assert reminders() == []
    await deliver(server, minutes=1)
    assert reminders() == ["⏰ Waiting for you: Vineyard and Tvete's Grandfather. Nobody has played yet."]
    await server.restart(time_zone="Europe/London")
    await deliver(server, minutes=60)
    await server.step_clock(minutes=-30)
    await deliver(server, minutes=60)
    assert len(reminders()) == 1
