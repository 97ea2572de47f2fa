"""`fairdeal_rules` as docs/rules-library.md shows it."""

import pickle
import re
import runpy
import sys
from pathlib import Path
from random import Random

import pytest

from fairdeal_client import Client
from fairdeal_rules import IllegalMove, Position, UnknownVariant
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver import catalogue
from tests.client.command import run

EXAMPLE, BOT = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/rules-library.md").read_text(), re.S
)


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    return tmp_path / "bot.py"


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_position_keeps_in_step_with_the_server(ann, variant):
    game, position, random = await ann.get("start", variant=variant, deal=3), Position.deal(variant, 3), Random(1)
    while game["legal"] and game["version"] < 80:
        guessed = Position.from_game(game, random)
        assert position.legal() == guessed.legal() == game["legal"]
        assert (position.safe(), position.foundations) == (game["safe"], game["foundations"])
        assert (guessed.tableau, guessed.waste, guessed.cells) == (position.tableau, position.waste, position.cells)
        guessed_cards, true_cards = (sum(each.face_down, each.stock) for each in (guessed, position))
        assert sorted(guessed_cards) == sorted(true_cards)
        assert guessed.stock == position.stock or not game["known_stock"]
        move = random.choice(game["legal"])
        game, position = await ann.move(game, move), position.after(move)


async def test_unseen_cards_follow_the_generator_and_the_clients_reply_serves_too(server):
    async with Client(server.url) as client:
        await client.register("Ann")
        game = await client.start("grandfather", 1)
    first, again, other = (Position.from_game(game, Random(seed)) for seed in (1, 1, 2))
    assert len({first, again, other, pickle.loads(pickle.dumps(first))}) == 2


def test_each_mistake_has_its_error():
    position = Position.deal("vineyard", 3)
    for move, reason in {"draw": "no stock", "t1-t1": "already", "t99-f": "isn't a move", "undo": "no undo"}.items():
        with pytest.raises(IllegalMove, match=reason):
            position.after(move)
    with pytest.raises(UnknownVariant, match="The games are vineyard"):
        Position.deal("spider", 1)
    with pytest.raises(ValueError, match="numbered from 1"):
        Position.deal("vineyard", 0)
    with pytest.raises(ValueError, match="missing required field"):
        Position.from_game({"type": "error"})
    with pytest.raises(ValueError, match="one deck"):
        Position.from_game({"variant": "vineyard", "tableau": [["AS"]], "foundations": {}, "stock": 0, "waste": []})


def test_the_first_example_runs(capsys):
    exec(EXAMPLE, {})
    assert capsys.readouterr().out.count("False") == len(Position.deal("vineyard", 3).legal()) > 0


def test_the_bot_wins_easy_deals(bot):
    search = runpy.run_path(str(bot))["search"]
    for entry in catalogue.entries("vineyard", "easy")[:20]:
        position = Position.deal("vineyard", entry.number)
        for move in search(position):
            position = position.after(move)
        assert position.is_won, entry.number


async def test_the_bot_runs_as_it_is_printed(server, bot):
    outcome = await run(sys.executable, bot, server.http_url)
    assert re.fullmatch(r"won after \d+ moves\n", outcome.out)
