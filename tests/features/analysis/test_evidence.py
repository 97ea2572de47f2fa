"""Ranked wins are examined and weighed by a running server."""

import asyncio

import pytest
from sqlalchemy import select

from fairdeal_server.db.tables import evidence
from fairdeal_server.features.analysis.feature import Analysis
from fairdeal_server.features.dailies import closing, days
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.leaderboards import judging
from fairdeal_server.scoring.findings import Findings
from fairdeal_server.scoring.reasons import LIKE_A_SOLVER
from fairdeal_server.solver.pool import SolverFailed, SolverPool
from tests.support.damage import alter, forget_games
from tests.support.tournaments import running_tournament, use_known_deals, win_deal

only_sqlite = pytest.mark.parametrize("database", [""], ids=["sqlite"])

AT_PAR = Findings(0, 2, False, (2, 3, 3, 4, 6, None), ())  # three are flagged, and two aren't


def flagged(server):
    with server.database.reading() as connection:
        return [result.game for result in judging.flagged_or_voided(connection) if result.flag]


def is_closed(server, date):
    with server.database.reading() as connection:
        return days.find(connection, date).closed


@pytest.fixture
def solver(monkeypatch):
    """Finds every game to be at par, unless `trouble` holds something else to do for the next ones."""

    class Solver:
        def __init__(self):
            self.examined, self.trouble = 0, []

        async def examine(self, *game):
            if self.trouble:
                await self.trouble.pop(0)()
            self.examined += 1
            return AT_PAR

    stand_in = Solver()
    monkeypatch.setattr(SolverPool, "examine", stand_in.examine)
    return stand_in


async def win_a_day(server, *players):
    """Gives the first player's game, once its day has closed."""
    alter(server, "UPDATE deals SET par_proven = true")
    await server.app.features[Dailies].calendar.refresh()
    games = [await player.win(wasted=1, seconds=300) for player in players]
    await server.advance(days=1)
    return games[0]["game"]


@only_sqlite
async def test_the_par_line_with_a_move_and_its_undo_is_flagged_as_the_day_closes(start_server, organiser, monkeypatch):
    monkeypatch.setattr(days, "secret", lambda connection: b"a fixed secret")
    monkeypatch.setattr(closing, "PATIENCE_SECONDS", 300)  # a busy machine may still be compiling
    server = await start_server(planted=False, variants=("vineyard",), solver_workers=1)
    cheat, bot, olga = await server.player("Cheat"), await server.player("Bot", bot=True), await server.player("Olga")
    await organiser.does("organisers", "add", "Olga")
    games = []
    for _ in range(3):
        await bot.win(wasted=2)
        await olga.lose(after=5)
        games.append((await cheat.win(wasted=1, seconds=400))["game"])
        await server.advance(days=1)

    assert is_closed(server, "2026-12-27")
    assert flagged(server) == games
    listed = await organiser.does("results", "list", "--reasons")
    assert listed.count(LIKE_A_SOLVER) == listed.count("In this game, 2 moves made no difference") == 3
    assert "3 ranked games in a row were won 0, 0, 0 moves over par" in listed
    assert "3 results on the boards" in await organiser.does("status")
    shown = await olga.get("console_result", game=games[0])
    assert (shown["row"]["flag"], "the solver's own" in shown["row"]["reason"]) == (LIKE_A_SOLVER, True)


async def test_flags_follow_what_becomes_of_games(server, start_server, organiser, shared_clock, ann, solver):
    if not server.database.file:
        await start_server(clock=server.clock)  # a second node
    games = [await win_a_day(server, ann) for _ in range(2)]
    assert flagged(server) == []
    await organiser.does("results", "void", games[0])
    games.append(await win_a_day(server, ann))
    assert (flagged(server), solver.examined) == (games, 3)

    await organiser.does("days", "annul", "2026-12-26")
    assert flagged(server) == []
    await organiser.does("days", "restore", "2026-12-26")
    assert flagged(server) == games

    alter(server, "UPDATE moves SET entry = 't1-t1' WHERE game_id = :game AND version = 3", game=games[1])
    forget_games(server)
    await ann.ask("replay", game=games[1])
    assert flagged(server) == []

    games[1:] = [games[2], await win_a_day(server, ann)]
    assert flagged(server) == games
    with server.database.writing() as connection:
        server.app.context.hooks.day_withdrawn.run(connection, "2026-12-28")
    assert flagged(server) == []

    await organiser.does("players", "delete", "Ann", "--force")
    await server.advance(seconds=1)
    with server.database.reading() as connection:
        assert connection.scalars(select(evidence.c.game_id)).all() == []


@only_sqlite
async def test_a_day_closes_whatever_its_games_do_to_the_solver(server, ann, bob, solver, monkeypatch):
    async def die():
        raise SolverFailed("A worker died")

    solver.trouble = [die, die]
    await win_a_day(server, ann)
    assert (is_closed(server, "2026-12-25"), solver.examined) == (True, 0)
    await win_a_day(server, bob)  # by now the first is due again
    assert solver.examined == 2

    monkeypatch.setattr(closing, "PATIENCE_SECONDS", 0.05)
    solver.trouble = [asyncio.Event().wait]
    await win_a_day(server, ann)
    assert (is_closed(server, "2026-12-27"), solver.examined) == (True, 2)


@only_sqlite
async def test_a_tournaments_games_are_weighed_too(server, ann, bob, solver):
    use_known_deals(server)
    code = await running_tournament(server, ann, bob, deals=["vineyard"] * 3)
    alter(server, "UPDATE deals SET par_proven = true")
    games = [(await win_deal(ann, code, index))["game"] for index in range(3)]
    await server.advance()
    await server.app.features[Analysis].examiner.examine_due()
    assert flagged(server) == games
