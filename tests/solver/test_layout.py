from itertools import islice, zip_longest

import pytest
from msgspec import structs

from fairdeal_protocol.text_files import decode
from fairdeal_rules.cards import RANKS, label
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Game
from fairdeal_server.solver.layouts.reading import read_layout
from fairdeal_server.solver.layouts.typed_cards import BadLayout
from tests.support.lines import winning_line

VINEYARD, GRANDFATHER = VARIANTS["vineyard"], VARIANTS["grandfather"]
CARDS = numbered_deal(1)
PILES = [" ".join(pile) for pile in VINEYARD.deal(CARDS).tableau]
PLAIN = "\n".join(PILES) + "\n"


def board(position):
    home = " ".join(f"{suit}-{('0' + RANKS)[rank]}" for suit, rank in zip("CDHS", position.foundations, strict=True))
    piles = "".join(f": {' '.join(pile)}\n" for pile in position.tableau)
    talon = f"Stock: {' '.join(position.stock)}\nWaste: {' '.join(position.waste)}\n" if position.stock else ""
    return f"Foundations: {home}\nFreecells:\n{piles}{talon}"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.lower().replace("t", "10").encode(),
        PLAIN.replace(" ", ", ").replace("\n", ",\r\n\r\n").encode("utf-8-sig"),
        PLAIN.replace(" ", "\t").replace("\n", "\r").encode("utf-16"),
        PLAIN.replace(" ", "\xa0").encode(),
        f"Vineyard, deal 1\n{PLAIN}".encode(),
        PLAIN.replace(" ", "").encode(),
        "\n".join(" ".join(label(card) + "\ufe0f" for card in pile.split()) for pile in PILES).encode(),
        "\n".join(["# deal 1", *(f"Pile {number}: {pile}" for number, pile in enumerate(PILES, 1))]).encode(),
        board(VINEYARD.deal(CARDS)).encode(),
        f"```text\n{PLAIN}```".replace("JD", "\x1b[1;31mJD\x1b[0m").encode(),
        f"sep=;\n{PLAIN}".replace(" ", ";").encode(),
        " ".join(CARDS).encode(),
        "\n".join(" ".join(CARDS[row : row + 10]) for row in range(0, 52, 10)).encode(),
    ],
)
def test_a_deal_is_read_however_it_is_typed(data):
    assert read_layout(VINEYARD, decode(data)) == VINEYARD.deal(CARDS)


@pytest.mark.parametrize(
    "text",
    [
        " ".join(CARDS),
        f"{' '.join(CARDS[:10])}\n{' '.join(CARDS[10:20])}\nStock: {' '.join(CARDS[20:40])}\n{' '.join(CARDS[40:])}",
        f"Talon: {' '.join(CARDS[20:])}\n" + "\n".join(CARDS[:20]),
    ],
)
def test_a_stock_is_read_in_the_order_drawn(text):
    assert read_layout(GRANDFATHER, text) == GRANDFATHER.deal(CARDS)


@pytest.mark.parametrize(("variant", "number"), [(VINEYARD, 3), (GRANDFATHER, 1)])
def test_every_position_of_a_game_is_read_back(variant, number):
    for game in Game.deal(variant, numbered_deal(number)).history(winning_line(variant.name, number)):
        if game.position.stock or not game.position.waste:
            assert read_layout(variant, board(game.position)) == game.position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "no cards"),
        (PLAIN.replace("9H", "JD"), "Line 3: J♦ is here and on line 1. 9♥ is missing"),
        (PLAIN.replace("9H", "9H 9H"), "Line 3: 9♥ is twice"),
        ("\n" + PLAIN.replace("9H", ""), "9♥ is missing. Line 4 has 4 cards, where a deal has 5"),
        (PLAIN.replace("9H", "1H"), "Line 3: '1H' isn't a card"),
        (PLAIN.replace("\n", " ", 1), "10 piles, and the layout has 9"),
        ("Foundations: H-A\n" + PLAIN, "A♥ is here and on line 1"),
        ("Freecells: 9H\n" + PLAIN.replace("9H", ""), "Line 1: Vineyard has no freecells"),
        (PLAIN.replace("9H", "") + "Stock: 9H", "Line 11: Vineyard has no stock"),
        ("2: " + PLAIN, "Line 1: this is pile 1, but it is numbered 2"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(BadLayout) as error:
        read_layout(VINEYARD, text)
    assert message in str(error.value)


def test_a_pile_that_no_game_could_build_is_refused():
    text = "\n".join(CARDS[:20]) + f" {CARDS[20]}\nStock: {' '.join(CARDS[21:])}"
    with pytest.raises(BadLayout, match=r"Line 20: .* can't lie on"):
        read_layout(GRANDFATHER, text)


def as_seen(piles):
    return "\n".join("\t".join(row) for row in zip_longest(*piles, fillvalue=""))


def piles_of(*heights):
    cards = iter(CARDS)
    return tuple(tuple(islice(cards, height)) for height in heights)


def test_rows_as_they_are_seen_are_read_by_columns_or_refused_and_never_taken_for_piles():
    piles = piles_of(4, 10, 5, 3, 6, 5, 5, 4, 5, 5)
    assert read_layout(VINEYARD, as_seen(piles)).tableau == piles
    nearly_fresh = piles_of(5, 6, 6, 5, 5, 5, 5, 5, 5, 5)
    assert read_layout(VINEYARD, as_seen(nearly_fresh)).tableau == nearly_fresh
    with pytest.raises(BadLayout, match="isn't clear"):
        read_layout(VINEYARD, as_seen(piles_of(10, 10, 8, 6, 5, 5, 4, 4, 0, 0)))
    for unclear in (as_seen(piles).replace("\t", "  "), as_seen(piles_of(10, 6, 5, 5, 5, 5, 4, 4, 4, 4))):
        with pytest.raises(BadLayout, match="isn't clear"):
            read_layout(VINEYARD, unclear)


def test_another_solvers_json_is_named():
    with pytest.raises(BadLayout, match="JSON, such as Solvitaire's"):
        read_layout(VINEYARD, '{"tableau piles": [["AS"]]}')


FREECELL, KLONDIKE = VARIANTS["freecell"], VARIANTS["klondike"]


def board_with_cells_and_marks(position):
    home = " ".join(f"{suit}-{('0' + RANKS)[rank]}" for suit, rank in zip("CDHS", position.foundations, strict=True))
    lines = [f"Foundations: {home}", f"Freecells: {' '.join(card or '-' for card in position.cells)}"]
    lines += [f"Talon: {' '.join(position.stock)}", f"Waste: {' '.join(position.waste)}"]
    for pile, under in zip_longest(position.tableau, position.face_down, fillvalue=()):
        lines.append(f": {' '.join([*(f'<{card}>' for card in under), *pile])}")
    return "\n".join(lines)


@pytest.mark.parametrize("variant", [FREECELL, KLONDIKE], ids=str)
def test_every_position_of_a_game_with_cells_or_face_down_cards_is_read_back(variant):
    for game in Game.deal(variant, numbered_deal(4)).history(winning_line(variant.name, 4)):
        expected = structs.replace(game.position, is_stock_known=False)
        assert read_layout(variant, board_with_cells_and_marks(game.position)) == expected


def test_a_fresh_klondike_deal_needs_no_marks_as_piles_rows_or_one_line():
    start = KLONDIKE.deal(CARDS)
    piles = [under + pile for under, pile in zip(start.face_down, start.tableau, strict=True)]
    rows = ["\t".join(pile[row] if row < len(pile) else "" for pile in piles) for row in range(7)]
    for lines in [" ".join(pile) for pile in piles], rows, [row.strip() for row in rows]:
        assert read_layout(KLONDIKE, "\n".join([f"Talon: {' '.join(start.stock)}", *lines])) == start
    assert read_layout(KLONDIKE, " ".join(CARDS)) == start


def test_a_fresh_freecell_deal_is_read_as_piles_or_as_rows():
    start = FREECELL.deal(CARDS)
    assert read_layout(FREECELL, "\n".join(map(" ".join, start.tableau))) == start
    assert read_layout(FREECELL, "\n".join(" ".join(CARDS[row : row + 8]) for row in range(0, 52, 8))) == start


@pytest.mark.parametrize(
    ("variant", "old", "new", "message"),
    [
        (KLONDIKE, "<2D> 5H", "2D 5H", "face down like <4D>"),
        (KLONDIKE, "<2D> 5H", "<2D> <5H>", "dealt only 1"),
        (KLONDIKE, "<2D> 5H", "2D <5H>", "come first"),
        (FREECELL, ": JD", ": <JD>", "no face-down cards"),
        (FREECELL, "- - - -\nTalon: \nWaste: \n: JD", "- - - - JD\n:", "only 4 cells"),
    ],
)
def test_a_wrong_mark_or_cell_is_named(variant, old, new, message):
    text = board_with_cells_and_marks(variant.deal(CARDS))
    assert old in text
    with pytest.raises(BadLayout, match=message):
        read_layout(variant, text.replace(old, new))
