import pytest

from fairdeal_rules.moves import DRAW, EMPTY_PILE, FOUNDATION, WASTE, Move, UnreadableMove, read_move, spell
from fairdeal_rules.variants import UnknownVariant, find_variant


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("draw", DRAW),
        ("t3-f", Move(2, FOUNDATION)),
        ("w-t12", Move(WASTE, 11)),
        ("t4-t9x3", Move(3, 8, 3)),
        ("t20-ex13", Move(19, EMPTY_PILE, 13)),
    ],
)
def test_notation_goes_both_ways(text, move):
    assert (read_move(text), spell(*move)) == (move, text)


@pytest.mark.parametrize(
    "text", ["", "t0-f", "t21-f", "t01-f", "f-t1", "t1-w", "t1-t2x1", "t1-t2x14", "t1-f\n", "t١-f", "resigned", "e-t1"]
)
def test_other_texts_are_unreadable(text):
    with pytest.raises(UnreadableMove):
        read_move(text)


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" VINEYARD ", "vineyard"), ("Grandfather_Strict", "grandfather-strict"), ("tvete’s grandfather", "grandfather")],
)
def test_variants_are_found_as_people_type_them(typed, name):
    assert find_variant(typed).name == name


def test_an_unknown_variant_lists_the_known():
    with pytest.raises(UnknownVariant, match="vineyard, grandfather, grandfather-strict"):
        find_variant("spider")
