"""What holds after any moves at all."""

import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairdeal_rules.cards import DECK, card_of
from fairdeal_rules.moves import CELLS, EMPTY_PILE, FOUNDATION, FREE_CELL, WASTE, IllegalMove, read_move, spell
from fairdeal_rules.shuffles import LAST_NUMBER, numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.dead_end import is_dead_end
from fairdeal_server.play.game import Game, Undo
from tests.support.positions import cards_in_play, game_at


@st.composite
def walks(draw, variants=tuple(VARIANTS)):
    """A dealt game, and the game after each of some random moves."""
    variant, number = VARIANTS[draw(st.sampled_from(variants))], draw(st.integers(1, LAST_NUMBER))
    chance, games = random.Random(number), [Game.deal(variant, numbered_deal(number), draw(st.sampled_from(Undo)))]
    while len(games) < 120 and not (game := games[-1]).is_over:
        moves = [move for move in game.legal if "-e" not in move or chance.random() < 0.1] or game.legal
        moves = (
            moves + ["auto"] * game.can_auto + ["undo"] * (bool(game.undoable) and (not moves or chance.random() < 0.3))
        )
        games.append(game.play(chance.choice(moves)))
    return games


@given(walks())
def test_there_are_always_52_cards(games):
    for position in (game.position for game in games):
        home = [card_of(rank + 1, suit) for suit, top in enumerate(position.foundations) for rank in range(top)]
        assert sorted([*home, *cards_in_play(position)]) == sorted(DECK)


@settings(max_examples=25)
@given(walks())
def test_every_listed_move_is_accepted_and_no_other(games):
    for game in (game for game in games[::17] if not game.is_over):
        tableau, accepted = game.position.tableau, set()
        piles, lengths = range(len(tableau)), range(1, max(map(len, tableau)) + 2)
        targets = [*piles, FOUNDATION, EMPTY_PILE, FREE_CELL, *CELLS]
        sources = [WASTE, *piles, *CELLS]
        for text in ["draw", *(spell(s, t, n) for s in sources for t in targets for n in lengths if n <= 13)]:
            try:
                game.play(text)
            except IllegalMove:
                continue
            source, target, length = read_move(text)
            target = FREE_CELL if target in CELLS else target
            accepted.add(spell(source, EMPTY_PILE if target >= 0 and not tableau[target] else target, length))
        assert sorted(accepted) == sorted(game.legal)


@given(walks())
def test_replaying_the_log_gives_the_state(games):
    assert games[0].replay(games[-1].log) == games[-1]


@given(walks())
def test_undo_returns_to_the_position_before_and_the_count_only_rises(games):
    kept = [games[0].position]
    for before, after in pairwise(games):
        assert after.moves > before.moves
        if after.log[-1] == "undo":
            kept.pop()
            assert after.position == kept[-1]
        else:
            kept.append(after.position)


@pytest.mark.parametrize(
    ("piles", "is_dead"),
    [
        ("AC 8S 7H | AD 8C", True),
        ("AC 8S 7H | AD 8C | AH 6S", False),  # the six can leave a card that it doesn't belong on
        ("AC 8S 7H | AD 8C | AH 2C 7D", False),
        ("AC 8S 7H | AD 8C |", False),
        ("AC 8S 7H | AD 8C | AH 9D 9H", False),  # only after the seven has moved over
        ("AC 5H | AD 9H", False),  # no move at all is `stuck` or `lost`
    ],
)
def test_dead_ends(piles, is_dead):
    game = game_at("vineyard", piles)
    assert is_dead_end(game.variant, game.position, game.legal) == is_dead


@pytest.mark.parametrize(
    ("name", "deals", "moves"), [("vineyard", 200, 40), ("freecell", 200, 40), ("klondike", 60, 400)]
)
def test_no_card_ever_gets_home_from_a_dead_end(name, deals, moves):
    found, variant = 0, VARIANTS[name]
    for number in range(1, deals):
        game, chance = Game.deal(variant, numbered_deal(number)), random.Random(number)
        while game.legal and game.version < moves and not is_dead_end(variant, game.position, game.legal):
            game = game.play(chance.choice(game.legal))
        if not is_dead_end(variant, game.position, game.legal):
            continue
        found += 1
        reached, waiting = {game.position}, [game.position]
        while waiting:
            position = waiting.pop()
            assert (position.home, position.face_down) == (game.position.home, game.position.face_down)
            onward = {position.after(read_move(text)) for text in variant.legal(position)} - reached
            reached |= onward
            waiting += onward
    assert found > deals // 10
