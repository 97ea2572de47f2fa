import re

from sqlalchemy import select

from fairdeal_server.db.tables import read_keys
from tests.support.chat import deliver
from tests.support.databases import each_migrated_database
from tests.support.http import fetch

__all__ = ["each_migrated_database"]


def keys(server):
    with server.database.reading() as connection:
        return connection.scalars(select(read_keys.c.secret).order_by(read_keys.c.id)).all()


async def test_a_digest_tells_the_server_or_a_club_who_won(server, organiser, chat, add, ann, bob):
    cat, robot = await server.player("Cat"), await server.player("Robot", bot=True)
    club = await bob.get("club_create", name="Second floor")
    await cat.get("club_join", code=club["code"])
    await add("all")
    await add("club", "--club", "second FLOOR", "--results", kind="ntfy")
    par = len(server.line("vineyard"))
    await ann.win()
    await robot.lose("grandfather")
    await bob.win(wasted=1)
    await cat.lose("grandfather")
    await deliver(server)
    assert [text.splitlines()[0] for text in chat.texts("club")] == [
        f"🃏 Bob won in {par + 2} moves (par +2)",
        "🃏 Cat finished with 0 of 52 cards home",
    ]

    await deliver(server, hours=12, minutes=59)
    assert chat.texts("all") == []
    await deliver(server, minutes=1)
    table = (await ann.get("season", variant="overall", period="week"))["rows"]
    assert chat.texts("all")[0].splitlines() == [
        "Results of Friday 25 December · Fairdeal",
        f"🏆 Vineyard: Ann won in {par} moves (par). 2 played.",
        "🃏 Tvete's Grandfather: nobody won. Cat came closest, with 0 of 52 cards home. 1 played.",
        "📈 This week: " + ", ".join(f"{row['rank']}. {row['name']} ({row['points']})" for row in table),
        "<https://cards.example/play/to/board/vineyard/2026-12-25|See the tables>",
    ]
    (for_club,) = chat.texts("club")[2:]
    assert "Ann" not in for_club
    assert f"Bob won in {par + 2} moves (par +2). 1 played." in for_club
    assert for_club.endswith(f"/2026-12-25?club={club['club']}&key={keys(server)[1]}")

    await bob.win()
    await cat.lose()
    await deliver(server, days=1)
    assert chat.texts("all")[1].splitlines()[4:6] == [
        "🔥 Days played in a row: Bob (2), Cat (2)",
        "⭐ Wins in a row: Bob (2 at Vineyard)",
    ]

    for member in (bob, cat):
        await member.get("club_leave", club=club["club"])
    assert "ntfy" not in await organiser.does("webhooks", "list")
    await server.restart(public_boards=False, name="Office")
    await deliver(server, days=1)
    title, nobody, week, link = chat.texts("all")[2].splitlines()
    assert (title, nobody) == ("Results of Sunday 27 December · Office", "Nobody played.")
    assert week.startswith("📈 The week ended: 1. Bob")
    board = "/api/" + re.search(r"/to/(.+)\|", link)[1]
    assert (await fetch(server, board)).status == 200
    await organiser.does("webhooks", "remove", "1")
    assert (await fetch(server, board)).status == 401
    assert keys(server) == []
