"""Programs that use the library as docs/client.md shows it. If one fails, a promise is broken: mend the product."""

import re
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from fairdeal_client import Client, Refused
from tests.support.waiting import until


@pytest.fixture
async def connect(server):
    async def connected(name=None, **options):
        client = await clients.enter_async_context(Client(server.http_url))
        if name:
            await client.register(name, **options)
        return client

    async with AsyncExitStack() as clients:
        yield connected


def test_every_method_that_the_docs_name_exists():
    table = [
        line
        for line in (Path(__file__).parents[2] / "docs/client.md").read_text().splitlines()
        if line.startswith("| ")
    ]
    names = {name for line in table for name in re.findall(r"`([a-z_]+)\(", line)}
    assert len(names) > 40
    assert [name for name in names if not hasattr(Client, name)] == []


async def test_accounts(server, connect):
    eve, phone = await connect("Eve"), await connect()
    about = await phone.about()
    assert (about.protocol, about.registration) == (1, "open")
    assert {"vineyard", "grandfather", "grandfather-strict"} <= {info.variant for info in about.variants}
    assert await _refusal(phone.games()) == "unauthorized"
    assert await _refusal(phone.register("EVE")) == "name_taken"
    assert (await phone.login(code=(await eve.link_code()).code)).name == "Eve"
    await eve.sign_out(others=True)
    await until(lambda: not phone.account)
    await eve.set_password("a long secret")
    await eve.sign_out()
    assert (await phone.login(name="eve", password="a long secret")).has_password
    await phone.delete_account("Eve", password="a long secret")
    assert await _refusal(eve.profile("Eve")) == "not_found"


async def test_a_daily_until_its_day_closes(server, connect):
    ann, bob = await connect("Ann"), await connect("Bob")
    today, line = await ann.today(), server.line("grandfather")
    await bob.resign((await bob.start("grandfather")).game)
    game = await ann.start("grandfather")
    assert (game.ranked, game.deal, game.stock, len(game.tableau)) == (True, today.date, 32, 20)
    assert await _refusal(ann.move(game, "t1-t1")) in ("illegal_move", "bad_request")
    async with bob.subscribe("grandfather") as boards, bob.watch(game.game) as watched:
        for move in line:
            game = await ann.move(game, move)
        assert game.status == "won"
        await _first(watched, lambda seen: seen.status == "won")
        board = await _first(boards, lambda board: board.total == 2)
    assert [(row.rank, row.name, row.status) for row in board.rows] == [(1, "Ann", "won"), (2, "Bob", "lost")]
    assert (await bob.board("grandfather")).me.rank == 2
    assert str(game.moves) in await ann.share(game.game)
    assert (await bob.replay(game.game)).log == line
    assert [(each.summary.game, each.log) for each in (await ann.export()).games] == [(game.game, line)]
    assert await _refusal(bob.archive("grandfather", today.date)) == "locked"

    await server.advance(days=1, hours=2)
    for period in ("week", "month", "all"):
        assert (await ann.season("grandfather", period, today.date)).me.wins == 1
    assert sum(record.wins for record in (await bob.profile("ann")).records) == 1
    assert next(day for day in (await bob.days()).rows if day.date == today.date).closed
    assert (await bob.solution("grandfather", today.date)).status == "won"
    archive = await bob.archive("grandfather", today.date)
    assert archive.commitment == next(deal.commitment for deal in today.deals if deal.variant == "grandfather")
    assert {each.name: each.log for each in archive.games} == {"Ann": line, "Bob": []}


async def test_practice(server, connect):
    bot = await connect("Robot", bot=True)
    assert (await bot.start("vineyard", "easy")).par
    start = await bot.start("grandfather-strict", 1)
    hint = await bot.hint(start.game)
    assert hint.verdict == "winnable"
    await bot.move(start, hint.move)
    assert await _refusal(bot.move(start, "undo")) == "stale"
    assert (await bot.resume(start.game)).assisted
    assert (await bot.resign(start.game)).ending == "resigned"
    assert (await bot.review(start.game)).verdict == "winnable"
    assert sorted(row.status for row in (await bot.games()).rows) == ["lost", "playing"]


async def test_clubs(server, connect):
    cy, di = await connect("Cy"), await connect("Di")
    club = await cy.club_create("Lunch")
    assert (await di.club_join(club.code)).members == ["Cy", "Di"]
    assert [(row.name, row.size) for row in (await di.clubs()).rows] == [("Lunch", 2)]
    assert (await di.board("grandfather", club=club.club)).club == club.club
    assert (await cy.club_remove(club.club, "Di")).members == ["Cy"]
    await di.club_join((await cy.club_new_code(club.club)).code)
    await cy.club_leave(club.club)
    assert (await di.club(club.club)).owner == "Di"


async def test_a_race(server, connect):
    host, guest = await connect("Host"), await connect("Guest")
    code = (await host.race_create("grandfather-strict", minutes=5)).code
    async with host.race_join(code) as hosts_view, guest.race_join(code) as guests_view:
        await host.race_start(await _first(hosts_view, lambda race: len(race.players) == 2))
        await server.advance(seconds=6)
        race = await _first(guests_view, lambda race: race.state == "running")
        assert [(row.code, row.size) for row in (await guest.races()).rows] == [(code, 2)]
        game = await guest.resume(next(racer.game for racer in race.players if racer.name == "Guest"))
        assert (await guest.move(game, game.legal[0])).race == code
        await guest.race_leave(code)
        await server.advance(minutes=6)
        race = await _first(hosts_view, lambda race: race.state == "finished")
    assert {racer.name: racer.status for racer in race.players} == {"Host": "lost", "Guest": "lost"}, race


async def _first(feed, condition):
    async for snapshot in feed:
        if condition(snapshot):
            return snapshot
    raise AssertionError("the feed ended")


async def _refusal(call):
    try:
        await call
    except Refused as refusal:
        return refusal.code
    raise AssertionError("it wasn't refused")
