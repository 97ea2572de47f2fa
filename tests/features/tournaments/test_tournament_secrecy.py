"""Tries every request that could show a tournament's cards, as each kind of visitor."""

import json
import re

import pytest

from fairdeal_rules.cards import DECK, label
from fairdeal_server.db.tables import deals
from tests.support.tournaments import ON_A_TOURNAMENT, line_of, lose_deal, running_tournament

CARD = re.compile("|".join([*(f'"{card}"' for card in DECK), *map(label, DECK)]))
ON_A_GAME = ("resume", "watch", "replay", "review", "hint", "retry", "puzzle", "share", "outcome", "game_facts")


@pytest.mark.parametrize("who", ["signed out", "stranger", "entrant", "rival in mid-game"])
async def test_no_request_shows_a_card_of_a_deal_that_you_have_not_finished(server, ann, bob, who):
    code = await running_tournament(server, ann, bob)
    waiting = await running_tournament(server, ann, starts_at="2026-12-26T12:00")
    ids = [(await lose_deal(ann, code, index, after=30))["game"] for index in (0, 1)]
    ids.append((await bob.get("tournament_play", code=code, index=1))["game"])
    ids.append((await ann.get("retry", game=ids[1], index=5))["game"])
    spy, own = await server.visitor() if who == "signed out" else await server.player("Spy"), {}
    if who in ("entrant", "rival in mid-game"):
        await spy.get("tournament_join", code=code)
    for index in (0, 1) if who == "rival in mid-game" else ():
        game = await spy.get("tournament_play", code=code, index=index)
        own[game["game"]] = set(CARD.findall(json.dumps(game)))

    # Joining and then playing is how the cards are rightly got.
    rightly = {(code, "tournament_play" if who == "entrant" else "tournament_join")}
    tries = [
        (kind, {"code": each, "index": 1})
        for each in (code, waiting)
        for kind in ON_A_TOURNAMENT
        if (each, kind) not in rightly
    ]
    tries += [(kind, {"game": game, "index": 0, "move": "draw"}) for kind in ON_A_GAME for game in (*ids, *own)]
    tries += [(kind, {"name": "Ann"}) for kind in ("tournaments", "games", "export", "honours", "profile")]
    followed = [{"type": "tournament", "code": each} for each in (code, waiting)]
    followed += [{"type": "tournaments"}, {"type": "honours", "name": "Ann"}]
    followed += [{"type": "game_facts", "game": game} for game in ids]
    tries += [("follow", {"key": key, "request": request}) for key, request in enumerate(followed)]
    for kind, fields in tries:
        assert (await spy.ask(kind, **fields)).get("code") not in ("unavailable", "internal"), kind
    with server.database.reading() as connection:
        seeds = [deal.seed for deal in connection.execute(deals.select())]
    for frame in spy.heard:
        assert set(CARD.findall(frame)) <= own.get(json.loads(frame).get("game"), set()), frame
        assert not [seed for seed in seeds if seed in frame]
        assert json.loads(frame)["type"] not in ("replay", "hint", "review", "archive", "puzzle")


async def test_finishing_a_deal_opens_its_games_but_not_the_stock_or_hints(server, ann, bob):
    code = await running_tournament(server, ann, bob)
    theirs = await bob.play(await bob.get("tournament_play", code=code, index=1), line_of("grandfather")[:8])
    other_deal = await lose_deal(bob, code, 0)
    mine = await lose_deal(ann, code, 1, after=3)
    assert (await ann.get("watch", game=theirs["game"]))["tournament"] is None
    assert await ann.refused("replay", game=other_deal["game"]) == "locked"
    assert (await ann.get("replay", game=mine["game"]))["cards"] is None
    retry = await ann.get("retry", game=mine["game"], index=1)
    assert (retry["ranked"], retry["tournament"]) == (False, None)
    assert await ann.refused("hint", game=retry["game"]) == "locked"
    await ann.get("resign", game=retry["game"])
    assert (await ann.get("tournament", code=code))["me"]["games"][1]["game"] == mine["game"]
    await server.advance(minutes=60)
    assert len((await ann.get("replay", game=other_deal["game"]))["cards"]) == 52
