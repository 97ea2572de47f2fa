"""Two deals that differ only in cards that a player hasn't seen give that player the same replies."""

import random

import pytest
from sqlalchemy import update

from fairdeal_rules.moves import IllegalMove, UnreadableMove
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db.tables import deals
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.play.game import Game, Undo
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import solve

PLACES = ["w", "f", "e", "c", *(f"t{pile}" for pile in range(1, 9))]
FACTS_OF_THE_DEAL = {"par", "par_proven"}
FACTS_OF_THE_SOLVERS_TIME = {"complete", "finishing"}


def walk(variant, cards, chance):
    """Returns legal and made-up moves, and the cards that they leave unseen."""
    game, tried = Game.deal(variant, cards, Undo.NOT_PAST_A_NEW_CARD), []
    for _ in range(chance.choice((15, 60, 150))):
        made_up = f"{chance.choice(PLACES)}-{chance.choice(PLACES)}{chance.choice(('', 'x2', 'x3'))}"
        move = chance.choice([*game.legal[-4:], "undo", "auto", made_up, made_up])
        try:
            after = game.play(move)
        except (IllegalMove, UnreadableMove):
            after = game
        if len(after.position.unseen) < 4 or after.is_over:
            break
        game, tried = after, [*tried, move]
    return tried, game.position.unseen


def winnable_twins(variant, chance):
    """Returns moves, and two deals with a winning line each."""
    while True:
        cards = numbered_deal(chance.randint(1, 10**6))
        moves, unseen = walk(variant, cards, chance)
        instead = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        twin = tuple(instead.get(card, card) for card in cards)
        lines = [solve(variant, variant.deal(each), Budget(20_000)).line for each in (cards, twin)]
        if twin != cards and all(lines):
            return moves, zip((cards, twin), lines, strict=True)


async def replies_on(server, player, variant, cards, line, moves):
    with server.database.writing() as connection:
        connection.execute(
            update(deals).filter_by(id=server.daily(variant).id).values(cards=" ".join(cards), line=" ".join(line))
        )
    await server.app.features[Dailies].calendar.refresh()
    replies = [game := await player.daily(variant)]
    for move in moves:
        replies.append(reply := await player.move(game, move))
        game = reply if reply["type"] == "game" else game
    for kind in ("way_back", "hint", "resume", "watch", "replay", "resign", "replay", "hint", "review"):
        replies.append(await player.ask(kind, game=game["game"]))
    replies.append(await player.ask("retry", game=game["game"], index=0))
    may_differ = FACTS_OF_THE_DEAL | FACTS_OF_THE_SOLVERS_TIME
    return [{name: value for name, value in reply.items() if name not in may_differ} for reply in replies]


@pytest.mark.parametrize("variant", ["klondike", "grandfather"])
async def test_no_reply_to_a_ranked_player_depends_on_an_unseen_card(start_server, tmp_path, variant):
    servers = [await start_server(data_dir=tmp_path / name, variants=(variant,)) for name in "ab"]
    players = [await server.player("Ann") for server in servers]
    kinds = set()
    for seed in range(4):
        moves, twins = winnable_twins(VARIANTS[variant], random.Random(seed))
        one, other = [
            await replies_on(server, player, variant, cards, line, moves)
            for server, player, (cards, line) in zip(servers, players, twins, strict=True)
        ]
        assert one == other
        kinds |= {reply.get("code") or reply["type"] for reply in one}
        for server in servers:
            await server.advance(days=1)
    assert {"game", "illegal_move", "locked", "replay", "review", "way_back"} <= kinds
