"""The line that a player kept, without the moves that made no difference to it.

Moves name cards and not piles, so lines compare equal whichever empty piles they use.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from fairdeal_rules.cards import Card
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import CELLS, FOUNDATION, STOCK, read_move
from fairdeal_rules.variant import Variant

HOME, EMPTY, WASTE, CELL = "home", "empty", "waste", "cell"  # the places that aren't cards


class CardMove(NamedTuple):
    card: Card  # of a run, the lowest-lying one
    onto: str  # a card, or one of the places above. A draw goes onto the waste
    entry: int  # its index in the log
    before: Layout

    @property
    def is_detour(self) -> bool:
        return self.onto not in (HOME, WASTE)


def card_moves(start: Layout, moves: Iterable[tuple[int, str]]) -> list[CardMove]:
    """Converts moves, with their indexes, to moves of cards. Whatever led back to an earlier position is left out."""
    line: list[CardMove] = []
    position, lengths = start, {start.with_sorted_piles(): 0}
    for entry, text in moves:
        step = position.step(read_move(text))
        if step.source == STOCK or step.target == FOUNDATION:
            onto = WASTE if step.source == STOCK else HOME
        elif step.target in CELLS:
            onto = CELL
        else:
            onto = (position.tableau[step.target] or (EMPTY,))[-1]
        line.append(CardMove(step.cards[0], onto, entry, position))
        position = position.after_step(step)
        length = lengths.setdefault(position.with_sorted_piles(), len(line))
        while len(line) > length:
            line.pop()
            if len(line) > length:
                lengths.popitem()
    return line


def without_padding(variant: Variant, start: Layout, line: list[CardMove]) -> list[CardMove]:
    """Leaves out each move from pile to pile that the rest of the line can do without.

    A move off the waste stays, needed or not, as only hindsight can tell.
    """
    while True:
        length = len(line)
        for place in reversed(range(length)):
            if place < len(line) and line[place].is_detour and line[place].card not in line[place].before.waste:
                line = _replayed(variant, start, line[:place] + line[place + 1 :]) or line
        if len(line) == length:
            return line


def _replayed(variant: Variant, start: Layout, line: Sequence[CardMove]) -> list[CardMove] | None:
    """Replays a line, or returns None if a card is covered or has no room.

    A move to where its card lies already is dropped.

    The moves were legal once, so suits and ranks fit. That makes this far quicker than asking the rules again.
    """
    stacks = [down + up for down, up in zip_longest(start.face_down, start.tableau, fillvalue=())]
    under = {card: below for pile in stacks for card, below in zip(pile, (EMPTY, *pile), strict=False)}
    under |= {card: CELL for card in start.cells if card}
    tops, in_cells = {pile[-1] for pile in stacks if pile}, len(start.cells) - start.cells.count(None)
    face_down = {card for pile in start.face_down for card in pile}
    lifts_runs = variant.moves_runs and not start.cells  # With cells, a line has a run's cards one by one.
    played = []
    for move in line:
        card, onto = move.card, move.onto
        below = under.get(card, WASTE)
        if onto != WASTE:
            if onto == below:
                continue
            if below in (WASTE, CELL):
                tops.add(card)
            elif card in face_down or (card not in tops and (onto in (HOME, CELL) or not lifts_runs)):
                return None
            if below not in (EMPTY, WASTE, CELL):
                tops.add(below)
                face_down.discard(below)
            in_cells += (onto == CELL) - (below == CELL)
            if onto != EMPTY:
                covered = card if onto in (HOME, CELL) else onto
                if covered not in tops:
                    return None
                tops.remove(covered)
            if len(tops) > len(start.tableau) or in_cells > len(start.cells):
                return None
            under[card] = onto
        played.append(move)
    return played
