"""Tries every request, in every way that could matter, and looks in every frame for what must stay secret."""

import itertools
import json
import re
from typing import get_args

import pytest

from fairdeal_protocol.requests import Request
from fairdeal_rules.cards import DECK, label
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.features.dailies import days
from tests.support.keys import make_key
from tests.support.tournaments import ON_A_TOURNAMENT

DATES = ("2026-12-25", "2026-12-26", "2026-12-27")  # ended but not closed, today, and prepared
CARD = re.compile("|".join([*(f'"{card}"' for card in DECK), *map(label, DECK)]))


@pytest.fixture
async def server(start_server):
    """With a daily of every game that the rules know."""
    return await start_server(variants=tuple(VARIANTS))


def attempts(game_ids, code, club, own_name):
    """For each request type, its fields. Those that end the session come last."""
    on_games = [{"game": game} for game in game_ids]
    on_days = [{"variant": variant, "date": date} for variant, date in itertools.product(VARIANTS, DATES)]
    return {
        **{kind: [{}] for kind in ("about", "today", "days", "games", "export", "clubs", "races", "link_code")},
        **dict.fromkeys(("resume", "watch", "replay", "hint", "review", "share", "outcome"), on_games),
        **dict.fromkeys(("game_facts", "way_back", "stakes"), on_games),
        "go_back": [game | {"version": 0, "undos": 1} for game in on_games],
        **{kind: [{}] for kind in ("standing", "champions", "away")},
        "league_record": [{"name": "Ann"}],
        "set_away": [{"first": DATES[2], "last": DATES[2]}],
        **dict.fromkeys(("board", "subscribe", "season", "solution", "archive"), on_days),
        "retry": [game | {"index": 20} for game in on_games],
        "puzzle": [game | {"index": 0, "move": "draw"} for game in on_games],
        "move": [game | {"version": 0, "move": move} for game in on_games for move in ("w-f", "undo")],
        # Starting today's deal is how its cards are rightly got.
        "start": [{"variant": variant, "deal": date} for variant in VARIANTS for date in DATES[::2]],
        "lesson": [{"variant": variant} for variant in VARIANTS],
        "streaks": [{}],
        "key_info": [{"read_key": "wrong"}],
        "winners": [{}],
        "season_chart": [*on_days, {"variant": "overall"}],
        "profile": [{"name": "Ann"}],
        "club_join": [{"code": club["code"]}],
        "club_create": [{"name": "Mine"}],
        **{
            kind: [{"club": club["club"], "name": "Ann"}]
            for kind in ("club", "club_remove", "club_new_code", "club_leave")
        },
        "race_create": [{"variant": "vineyard"}],
        **{kind: [{"code": code, "round": 1}] for kind in ("race", "race_scores", "race_join", "race_start")},
        "race_remove": [{"code": code, "name": "Bob"}],
        "code_info": [{"code": code}, {"code": club["code"]}],
        "qr_code": [{"text": code}],
        "rename": [{"name": own_name}],
        "reminder": [{}],
        "check_address": [{"challenge": code, "proof": code}],
        "become_organiser": [{"code": code}],
        # tests/features/tournaments tries these on a real one.
        **{kind: [{"code": code, "index": 0}] for kind in ON_A_TOURNAMENT},
        "tournaments": [{}],
        "tournament_create": [{"name": "Mine", "deals": ["grandfather-strict"], "minutes": 10}],
        "challenge": [{"name": "Ann", "deals": ["grandfather-strict"]}],
        "set_challenges": [{"allowed": False}],
        "honours": [{"name": "Ann"}],
        "set_password": [{"password": "secret"}],
        "login": [{"token": "wrong"}],
        "follow": [
            {"key": key, "request": {"type": kind} | day}
            for key, kind in enumerate(("today", "days", "games", "races", "board", "season"))
            for day in on_days
        ]
        + [{"key": 9, "request": {"type": kind, "code": code}} for kind in ("race", "race_scores")]
        + [{"key": 10, "request": {"type": kind, "name": "Ann"}} for kind in ("honours", "tournaments")],
        "unsubscribe": [{}],
        "resign": on_games,
        "race_leave": [{"code": code}],
        "sign_out": [{"others": True}],
        "delete_account": [{"name": own_name, "password": "secret"}],
        "register": [{"name": f"{own_name} again"}],
    }


def test_every_request_type_is_tried():
    tried = attempts([1], "", {"code": "", "club": 1}, "")
    tags = {kind.__struct_config__.tag for kind in get_args(Request)}
    assert set(tried) == {tag for tag in tags if not tag.startswith("console_")}  # tests/features/console has those


async def test_every_request_type_has_a_route(server):
    assert set(server.app.routes) == set(get_args(Request))


@pytest.mark.parametrize("who", ["signed out", "bystander", "late member", "in mid-game"])
async def test_no_request_shows_a_locked_card(server, ann, bob, who):
    ids = []
    for hours in (12, 0):
        for variant in VARIANTS:
            ids += [(await ann.lose(variant, after=30))["game"], (await ann.daily(variant))["game"]]
            ids += [(await bob.play(await bob.daily(variant), server.line(variant)[:30]))["game"]]
        await server.advance(hours=hours)
    club, room = await ann.get("club_create", name="Club"), await ann.get("race_create", variant="grandfather")
    await bob.get("race_join", code=room["code"])
    spy = await server.visitor() if who == "signed out" else await server.player("Spy")
    own = {}  # for each of the spy's games, the cards that lie open in it
    if who == "in mid-game":
        await spy.get("race_join", code=room["code"])
        for game in [await spy.daily(variant) for variant in VARIANTS]:
            own[game["game"]] = set(CARD.findall(json.dumps(game)))
    race = await ann.get("race_start", code=room["code"], round=0)
    if who == "late member":
        await spy.get("race_join", code=room["code"])
    ids += [*own, *(racer["game"] for racer in race["players"])]
    if who == "in mid-game":  # for the others the race stays in its countdown: once it runs, a bystander may watch
        await server.advance(seconds=5)
        game = await spy.get("resume", game=ids[-1])
        own[game["game"]] = set(CARD.findall(json.dumps(game)))
        await bob.get("resign", game=ids[-2])

    for kind, ways in attempts(ids, room["code"], club, "Spy").items():
        for fields in ways:
            assert (await spy.ask(kind, **fields)).get("code") not in ("bad_request", "unavailable", "internal"), (
                kind,
                fields,
            )

    with server.database.reading() as connection:
        secret = [daily for date in DATES[:2] for daily in days.find(connection, date).dailies.values()]
    for frame in spy.heard:
        if json.loads(frame)["type"] == "lesson":
            continue  # its cards are fixed, and belong to no deal
        assert set(CARD.findall(frame)) <= own.get(json.loads(frame).get("game"), set()), frame
        assert not [daily for daily in secret if daily.seed.hex() in frame]
        assert json.loads(frame)["type"] not in ("replay", "hint", "review", "puzzle", "archive")


async def test_a_read_only_key_opens_tables_and_nothing_else(start_server):
    server = await start_server(variants=tuple(VARIANTS), public_boards=False)
    ann = await server.player("Ann")
    ids = [(await ann.lose(variant, after=30))["game"] for variant in VARIANTS]
    await server.advance(hours=14)  # that day has closed, so only the server's privacy guards its games
    ids += [(await ann.daily(variant))["game"] for variant in VARIANTS]
    club, room = await ann.get("club_create", name="Club"), await ann.get("race_create", variant="grandfather")
    tries = attempts(ids, room["code"], club, "Spy")
    del tries["register"]

    async def granted(**added):
        spy, kinds = await server.visitor(), set()
        for kind, ways in tries.items():
            for fields in ways:
                inner = {"request": fields["request"] | added} if kind == "follow" else {}
                reply = await spy.ask(kind, **fields | added | inner)
                kinds.add(reply.get("reply", reply)["type"])
        assert not CARD.search("".join(frame for frame in spy.heard if json.loads(frame)["type"] != "lesson"))
        return kinds

    for_anyone = await granted()
    for club_id in (None, club["club"]):
        opened = await granted(club=club_id, read_key=make_key(server, club_id).secret)
        assert opened - for_anyone == {"today", "board", "season", "season_chart", "key_info"}


async def test_finishing_opens_other_games_but_not_the_stock_the_seed_or_hints(server, ann, bob):
    theirs = await bob.lose("grandfather", after=8)
    await ann.lose("grandfather")
    practice, day = await ann.daily("grandfather"), {"variant": "grandfather", "date": "2026-12-25"}
    for hours in (0, 12):
        await server.advance(hours=hours)
        assert (await ann.get("replay", game=theirs["game"]))["cards"] is None
        assert [game["cards"] for game in (await ann.get("export"))["games"]] == [None, None]
        assert await ann.refused("hint", game=practice["game"]) == "locked"
        assert await ann.refused("solution", **day) == await ann.refused("archive", **day) == "locked"
    assert set(CARD.findall("".join(ann.heard))).isdisjoint(f'"{card}"' for card in numbered_deal(1)[21:])
    await server.advance(hours=1)
    assert (await ann.get("hint", game=practice["game"]))["verdict"] == "winnable"
