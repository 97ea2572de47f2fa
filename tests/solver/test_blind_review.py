import random

import pytest

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Game
from fairdeal_server.solver.answers import Attempt
from fairdeal_server.solver.catalogue import entries
from fairdeal_server.solver.games.grandfather.careful import careful_line
from fairdeal_server.solver.games.klondike import careful as careful_klondike
from fairdeal_server.solver.review.puzzles import judge
from fairdeal_server.solver.review.reviewing import review
from fairdeal_server.solver.search.budget import Budget
from tests.support.lines import hasty_log

GRANDFATHER = VARIANTS["grandfather"]


def split(found):
    return tuple(sum(step.cost for step in found.steps if step.unlucky == unlucky) for unlucky in (False, True))


@pytest.mark.parametrize("name", ["grandfather", "grandfather-strict"])
def test_a_careful_player_with_other_reshuffles_is_never_blamed(name):
    variant, luck = VARIANTS[name], 0
    for number in range(1, 5):
        cards = numbered_deal(number)
        log = careful_line(variant, variant.deal(cards), seed=100 + number)
        found = review(name, cards, log, None, Budget())
        assert (found.blind, found.complete, found.notes, found.risks) == (True, True, (), ())
        assert split(found) == (0, len(log) - found.par)
        luck += split(found)[1]
    assert luck or name == "grandfather-strict"


def test_playing_every_card_at_once_is_blamed_and_each_better_move_passes_its_puzzle():
    cards = numbered_deal(1)
    log = hasty_log("grandfather", cards)
    found = review("grandfather", cards, log, None, Budget())
    mistakes, luck = split(found)
    assert (mistakes + luck, sum(note.cost for note in found.notes)) == (len(log) - found.par, mistakes)
    assert mistakes > luck
    for note in found.notes[:3]:
        outcomes = [
            judge(Attempt("grandfather", cards, (*log[: note.index], move), None), Budget())
            for move in (note.better, log[note.index])
        ]
        assert outcomes == ["solved", "risky"]


def test_the_order_of_the_unseen_cards_changes_no_judgement():
    cards = numbered_deal(2)
    log = hasty_log("grandfather", cards)[:30]
    seen = 20 + log.count("draw")
    shuffled = cards[:seen] + tuple(random.Random(1).sample(cards[seen:], 52 - seen))
    first, second = (review("grandfather", each, log, None, Budget()) for each in (cards, shuffled))
    assert first.risks
    assert (first.notes, first.risks) == (second.notes, second.risks)


def test_a_move_that_is_wasted_whatever_the_stock_is_a_mistake():
    cards = numbered_deal(1)
    line = careful_line(GRANDFATHER, GRANDFATHER.deal(cards), seed=7)
    history = enumerate(Game.deal(GRANDFATHER, cards).history(line))
    index, game = next((index, game) for index, game in history if "t1-e" in game.legal)
    log = (*line[:index], "t1-e", *careful_line(GRANDFATHER, game.play("t1-e").position, seed=7))
    (note,) = review("grandfather", cards, log, None, Budget()).notes
    assert (note.index, note.kind, note.cost, note.average_cost) == (index, "slow", 1, 1.0)


def test_with_no_budget_to_reshuffle_nothing_is_blamed():
    cards = numbered_deal(1)
    log = hasty_log("grandfather", cards)
    found = review("grandfather", cards, log, None, Budget(seconds=0))
    last_draw = max(index for index, move in enumerate(log[:-1]) if move == "draw" and "draw" in log[index + 1 :])
    assert not found.complete
    assert {note.kind for note in found.notes if note.index <= last_draw} == {"unknown"}


def test_burying_an_ace_always_gets_a_note():
    found = review("grandfather", numbered_deal(1), ("draw",) * 5, None, Budget(200_000))
    assert {note.index: note.better for note in found.risks if note.index < 4} == {2: "w-f", 3: "w-f"}


def test_a_careful_klondike_player_is_not_blamed_for_what_lay_face_down():
    klondike, luck = VARIANTS["klondike"], 0
    for entry in entries("klondike", "easy")[:2]:
        cards = numbered_deal(entry.number)
        log = careful_klondike.careful_line(klondike, klondike.deal(cards), seed=100)
        found = review("klondike", cards, log, None, Budget(2_000_000))
        assert (found.blind, found.notes, found.risks) == (True, (), ())
        luck += split(found)[1]
    assert luck


def test_a_hasty_klondike_player_is_blamed_in_the_same_way_whatever_lay_face_down():
    klondike, cards = VARIANTS["klondike"], numbered_deal(4)
    game = Game.deal(klondike, cards)
    for _ in range(40):
        game = game.play(min(game.legal, key=lambda move: (not move.startswith("w-"), move != "draw")))
    unseen = game.position.unseen
    instead = dict(zip(unseen, reversed(unseen), strict=True))
    judgements = []
    for each in cards, tuple(instead.get(card, card) for card in cards):
        found = review("klondike", each, game.log, None, Budget(1_000_000))
        judgements.append({note.index: note.average_cost for note in found.notes + found.risks if note.average_cost})
    assert judgements[0]
    assert judgements[0] == judgements[1]
