"""Reads a position from a layout file: a pile a line, from bottom to top, as in Freecell Solver's boards."""

from itertools import pairwise, zip_longest

from fairdeal_rules.cards import DECK, SUITS, Card
from fairdeal_rules.layout import Foundations, Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.layouts.checks import check_deck, check_face_down, check_game_has, check_runs, dealt_sizes
from fairdeal_server.solver.layouts.rows import Row, cards_of, read_rows
from fairdeal_server.solver.layouts.typed_cards import BadLayout, cards_in, words


def read_layout(variant: Variant, text: str) -> Layout:
    """Raises `BadLayout` unless the text is a whole deck, laid out as this game can have it."""
    if text.lstrip().startswith("{"):
        raise BadLayout("This is JSON, such as Solvitaire's. Write a pile a line, as in Freecell Solver's boards")
    rows, fresh = read_rows(text), variant.deal(DECK)
    if not rows:
        raise BadLayout("The layout has no cards")
    for row in rows:
        check_game_has(variant, row)
    check_deck(rows, fresh)
    piles = [row for row in rows if row.part == "pile"]
    home, stock, waste, parked = (cards_of(rows, part) for part in ("foundations", "stock", "waste", "freecells"))
    is_unplayed = not (home or waste or parked)
    # In a game with face-down cards, the rows of a fresh deal begin further and further right.
    if is_unplayed and (variant.has_face_down or not _has_gaps(piles)) and _is_in_dealt_order(piles, fresh):
        return variant.deal(cards_of(rows, "pile") + stock)
    if _could_be_rows_as_seen(piles, fresh):
        piles = _columns(piles, variant.piles)
    if len(piles) != variant.piles:
        raise BadLayout(
            f"{variant.title} has {variant.piles} piles, and the layout has {len(piles)}. "
            "Give each pile a line, and write an empty one as a colon"
        )
    is_as_dealt = is_unplayed and [len(row.cards) for row in piles] == dealt_sizes(fresh)
    if variant.has_face_down and is_as_dealt and not any(row.face_down for row in piles):
        piles = [row._replace(face_down=len(row.cards) - 1) for row in piles]
    for row, under in zip(piles, fresh.face_down, strict=False):
        check_face_down(row, most=len(under))
    if all(len(pile) == 1 for pile in fresh.tableau):
        check_runs(variant, piles)
    if len(stock) + len(waste) > len(fresh.stock):
        raise BadLayout(f"The stock and the waste can't hold more than {len(fresh.stock)} cards between them")
    return Layout(
        tuple(tuple(row.cards[row.face_down :]) for row in piles),
        _foundations(home),
        stock,
        waste,
        cells=_cells(rows, variant.cells),
        face_down=tuple(tuple(row.cards[: row.face_down]) for row in piles) if variant.has_face_down else (),
    )


def _cells(rows: list[Row], count: int) -> tuple[Card | None, ...]:
    """Returns what each cell holds. A dash stands for a free one."""
    cells: list[Card | None] = []
    for row in rows:
        if row.part == "freecells":
            for word in words(row.bare_text):
                cells += cards_in(word, row.line) if word.strip("-–—.") else [None]
            if any(cells[count:]):
                raise BadLayout(f"Line {row.line}: this game has only {count} cells")
    return (*cells, *[None] * count)[:count]


def _foundations(home: tuple[Card, ...]) -> Foundations:
    return tuple(sum(card[1] == suit for card in home) for suit in SUITS)


def _is_in_dealt_order(piles: list[Row], fresh: Layout) -> bool:
    """Returns whether the lines aren't piles but a fresh deal: the deck in one line, or the table's rows as they are
    seen.
    """
    sizes, lengths = dealt_sizes(fresh), [len(row.cards) for row in piles]
    if sum(lengths) not in (len(DECK), sum(sizes)) or any(row.face_down for row in piles):
        return False
    if max(sizes) == 1:  # Then the lines may break anywhere.
        return len(piles) != len(sizes)
    return len(piles) == 1 or lengths == [sum(size > row for size in sizes) for row in range(max(sizes))]


def _could_be_rows_as_seen(piles: list[Row], fresh: Layout) -> bool:
    """Returns whether the lines could be the table's rows, with the piles in columns.

    Then no line is longer than the last.
    """
    lengths, width = [len(row.cards) for row in piles], len(fresh.tableau)
    if not piles or fresh.face_down or not all(row.bare_text for row in piles) or lengths == dealt_sizes(fresh):
        return False
    if lengths != sorted(lengths, reverse=True) or lengths[0] > width or lengths[0] == lengths[-1] == 1:
        return False
    return lengths[0] == width or any("\t" in row.bare_text.strip() for row in piles) or _has_gaps(piles)


def _has_gaps(piles: list[Row]) -> bool:
    """Returns whether tabs leave a cell empty before a card, which only the table's rows can have."""
    indents = {len(row.bare_text) - len(row.bare_text.lstrip("\t")) for row in piles}
    return len(indents) > 1 or any("\t\t" in row.bare_text.strip() for row in piles)


def _columns(rows: list[Row], width: int) -> list[Row]:
    """Reads the piles from columns. Only tabs say for certain which column a card is in."""
    table = [[cards_in(cell, row.line) for cell in row.bare_text.rstrip().split("\t")] for row in rows]
    columns = [list(column) for column in zip_longest(*table, fillvalue=[])]
    while len(columns) > width and not any(columns[0]):
        del columns[0]
    is_table = all(len(cell) <= 1 for cells in table for cell in cells) and len(columns) <= width
    has_hole = any(below and not above for column in columns for above, below in pairwise(column))
    if not is_table or has_hole or (len(rows) == width and not _has_gaps(rows)):
        raise BadLayout(
            "It isn't clear whether the lines are piles, or the table's rows as they are seen. "
            "Write a pile a line, and begin each with a colon"
        )
    columns += [[]] * (width - len(columns))
    return [Row(rows[0].line, "pile", [card for cell in column for card in cell]) for column in columns]
