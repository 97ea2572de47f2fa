"""Real dailies take a while to choose, so one server shows all that is stored and told of them."""

import pytest

from fairdeal_server.solver.answers import BANDS


@pytest.mark.parametrize("database", [""])
async def test_a_fixed_level_overrules_the_weekday_and_the_simulated_scores_are_kept(start_server):
    server = await start_server(planted=False, level="easy", days_ahead=0)  # on a Friday
    visitor = await server.visitor()
    vineyard, grandfather = deals = (await visitor.get("today"))["deals"]
    assert [(deal["difficulty"], deal["par_proven"]) for deal in deals] == [("easy", True)] * 2
    assert server.daily("vineyard").win_rate in BANDS["easy"]
    assert vineyard["careful"] is None
    assert grandfather["par"] <= grandfather["careful"] == server.daily("grandfather").careful
    assert (await visitor.get("days"))["rows"][0]["deals"] == deals
    assert (await visitor.get("board", variant="grandfather"))["careful"] == grandfather["careful"]
