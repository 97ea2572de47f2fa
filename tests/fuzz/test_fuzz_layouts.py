import pytest

from fairdeal_protocol.text_files import decode
from fairdeal_rules.cards import DECK
from fairdeal_rules.moves import read_move
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.layouts.reading import read_layout
from fairdeal_server.solver.layouts.typed_cards import BadLayout
from tests.fuzz.mangling import mangled_bytes
from tests.support.lines import winning_line


def written(position):
    home = " ".join(f"{suit}-{'0A23456789TJQK'[rank]}" for suit, rank in zip("CDHS", position.foundations, strict=True))
    piles = [f"{number}: {' '.join(pile)}" for number, pile in enumerate(position.tableau, 1)]
    return "\n".join([f"Foundations: {home}", *piles, f"Stock: {' '.join(position.stock)}", "Waste:"]).encode()


@pytest.mark.parametrize("variant", [VARIANTS["vineyard"], VARIANTS["grandfather"]], ids=lambda variant: variant.name)
def test_any_file_is_a_whole_deck_or_a_bad_layout(variant, random):
    dealt = variant.deal(numbered_deal(3))
    good = [
        written(dealt),
        written(dealt.after(read_move(winning_line(variant.name, 3)[0]))),
        " ".join(numbered_deal(3)).encode(),
    ]
    assert read_layout(variant, decode(good[0])) == dealt
    accepted, reasons = 0, set()
    for _ in range(400):
        try:
            position = read_layout(variant, decode(mangled_bytes(random, random.choice(good))))
        except (BadLayout, UnicodeDecodeError) as error:
            reasons.add(str(error))
            continue
        accepted += 1
        cards = [card for pile in (*position.tableau, position.stock, position.waste) for card in pile]
        assert len(set(cards)) == len(cards) == len(DECK) - position.home
        assert len(position.tableau) == len(dealt.tableau)
    assert accepted
    assert reasons
    assert [reason for reason in reasons if not (reason.isprintable() and 0 < len(reason) < 400)] == []
