import pytest

from fairdeal_rules.cards import DECK
from fairdeal_rules.moves import IllegalMove, UnreadableMove
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Game
from tests.fuzz.mangling import mangled_text
from tests.support.positions import cards_in_play

PLACES = ["w", "f", "e", "c", "c0", "c1", "c4", "c5", *(f"t{number}" for number in range(22))]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_any_text_is_played_or_refused_with_a_reason(variant, random):
    outcomes = set()
    for number in range(1, 11):
        game = Game.deal(variant, numbered_deal(number))
        for _ in range(500):
            good = random.choice([*game.legal, "undo", "auto"])
            made_up = f"{random.choice(PLACES)}-{random.choice(PLACES)}{random.choice(('', '', 'x1', 'x2', 'x13'))}"
            try:
                game, reason = game.play(random.choice((good, made_up, mangled_text(random, good)))), None
            except (IllegalMove, UnreadableMove) as error:
                reason = error
            outcomes.add(type(reason))
            assert 0 < len(str(reason)) < 300
            assert str(reason).isprintable()
            in_play = cards_in_play(game.position)
            assert len(set(in_play)) == len(in_play) == len(DECK) - game.position.home
    assert outcomes == {type(None), IllegalMove, UnreadableMove}
