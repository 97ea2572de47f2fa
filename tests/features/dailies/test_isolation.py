"""One day or one variant that fails holds up no other."""

import pytest

from fairdeal_server.features.dailies.closing import Closing
from fairdeal_server.solver.pool import SolverFailed, SolverPool


async def test_a_variant_whose_solver_fails_keeps_no_other_from_opening(start_server, monkeypatch):
    choose = SolverPool.choose_daily

    async def choose_but_not_vineyard(pool, variant, *arguments, **options):
        if variant == "vineyard":
            raise SolverFailed("It is broken")
        return await choose(pool, variant, *arguments, **options)

    monkeypatch.setattr(SolverPool, "choose_daily", choose_but_not_vineyard)
    server = await start_server(planted=False, variants=("vineyard", "grandfather-strict"))
    deals = (await (await server.visitor()).get("today"))["deals"]
    assert [deal["variant"] for deal in deals] == ["grandfather-strict"]
    assert server.app.context.troubles.current == {
        "deals": "No deal of vineyard was found for 2026-12-25: It is broken"
    }


async def test_a_day_that_cannot_close_is_named_and_later_days_close(server, ann):
    def fail_on_the_first(connection, date):
        if date == "2026-12-25":
            raise ValueError

    await server.advance(hours=12)
    await server.app.stop_chores()
    context = server.app.context
    context.hooks.day_closed.subscribe(fail_on_the_first)
    closing = Closing(context)
    for minutes in (25 * 60, 5):
        server.clock.advance(minutes=minutes)
        with pytest.raises(ExceptionGroup) as failed:
            await closing.close_due()
        assert failed.group_contains(ValueError, match="2026-12-25")
    assert "2026-12-25 should have closed" in context.troubles.current["closing"]
    await server.stop()
    with server.database.reading() as connection:
        assert connection.exec_driver_sql("SELECT date FROM days WHERE closed").all() == [("2026-12-26",)]
