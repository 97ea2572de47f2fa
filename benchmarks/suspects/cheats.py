"""Simulated cheats, who have a shortest line and hide it in one way or another."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from benchmarks.suspects.honest import (
    FREECELL,
    GRANDFATHER,
    KLONDIKE,
    VINEYARD,
    Log,
    Player,
    blind_move,
    careful_at_klondike,
)
from fairdeal_rules.cards import DECK, RANK, SUIT, card_of
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import CELLS, EMPTY_PILE, FOUNDATION, FREE_CELL, WASTE, IllegalMove, read_move, spell
from fairdeal_rules.variant import Variant
from fairdeal_server.play.game import Game
from fairdeal_server.solver.answers import ChosenDeal, Line
from fairdeal_server.solver.evidence import kept_line
from fairdeal_server.solver.evidence.kept_line import CELL, EMPTY, HOME, card_moves
from fairdeal_server.solver.search.best_first import SHORTEST_WIN, Order, Search
from fairdeal_server.solver.search.best_known import best_known
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import floor
from fairdeal_server.solver.search.space import Aim
from fairdeal_server.solver.solving import solve, space_from

Plan = list[tuple[str, str]]  # each move as a card and what it goes onto
Source = Callable[[Variant, ChosenDeal], Line]


def par_line(variant: Variant, deal: ChosenDeal) -> Line:
    return deal.line


@cache
def outside_line(variant: Variant, deal: ChosenDeal) -> Line:
    """As short, from a search that meets the moves in another order, as it sees the suits swapped."""
    start = variant.deal(tuple(card_of(RANK[card], 3 - SUIT[card]) for card in deal.cards))
    line = Search(space_from(variant, start), SHORTEST_WIN).run(start, Budget())
    assert line
    return line


def hasty_solvers_line(variant: Variant, deal: ChosenDeal) -> Line:
    """From a solver that doesn't look for the very shortest line."""
    start = variant.deal(deal.cards)
    line = Search(space_from(variant, start), Order(1, 2, Aim.SHORT_WIN)).run(start, Budget())
    assert line
    return line


def briefly_shortened_line(variant: Variant, deal: ChosenDeal) -> Line:
    """From a solver that stops improving its first win after a moment."""
    start = variant.deal(deal.cards)
    return best_known(space_from(variant, start), start, solve(variant, start, Budget()).line, Budget(2000))


def discreet_line(variant: Variant, deal: ChosenDeal) -> Line:
    """Plays as the careful player does, except where knowing the stock saves a move."""
    position, rest, line = variant.deal(deal.cards), deal.line, []
    space = space_from(variant, position)
    while rest:
        if (move := blind_move(position, 1)) != rest[0]:
            after = position.after(read_move(move))
            if finish := Search(space, SHORTEST_WIN).run(after, Budget(), limit=len(rest) - floor(after)):
                rest = (move, *finish)
        line.append(rest[0])
        position, rest = position.after(read_move(rest[0])), rest[1:]
    return tuple(line)


def best_of_three_accounts(deal: ChosenDeal, chance: random.Random) -> Log:
    """Has no solver. It plays Klondike carefully in other accounts, and repeats the best of three wins."""
    tries = (careful_at_klondike(deal, chance, shuffles=32) for _ in range(20))
    return min(islice(filter(None, tries), 3), key=len, default=list(deal.line))


def cheat(
    variant: Variant,
    source: Source,
    deal: ChosenDeal,
    chance: random.Random,
    *,
    undos: int = 0,
    needless: int = 0,
    lifts: int = 0,
    shuffled: bool = False,
) -> Log:
    """`needless` moves go from pile to pile, and come back some moves later if they must. `lifts` leave the waste."""
    start = variant.deal(deal.cards)
    plan = [(move.card, move.onto) for move in card_moves(start, enumerate(source(variant, deal)))]
    for change in [_swapped] * 25 * shuffled + [_with_needless_move] * needless + [_with_early_lift] * lifts:
        plan = next((new for new in change(variant, start, plan, chance) if _positions(start, new, variant)), plan)
    game = Game.deal(variant, deal.cards)
    log: Log = []
    while plan:
        others = (
            [move for move in game.legal if not game.position.step(read_move(move)).shows_new_card] if undos else []
        )
        if others and chance.random() < 0.2:
            log, undos = [*log, chance.choice(others), "undo"], undos - 1
        move, rest = _spelled(game.position, *plan[0], chance if shuffled else None), plan[1:]
        if shuffled and game.can_auto:
            home = {(step.cards[0], HOME) for step in game.play("auto").last_steps}
            if home == set(plan[: len(home)]):
                move, rest = "auto", plan[len(home) :]
        game, plan = game.play(move), rest
        log.append(move)
    return log


def _swapped(variant: Variant, start: Layout, plan: Plan, chance: random.Random) -> Iterator[Plan]:
    at = chance.randrange(len(plan) - 1)
    yield [*plan[:at], plan[at + 1], plan[at], *plan[at + 2 :]]


def _with_needless_move(variant: Variant, start: Layout, plan: Plan, chance: random.Random) -> Iterator[Plan]:
    for at, position in _in_any_order(variant, start, plan, chance):
        for move in map(read_move, variant.legal(position)):
            if move.source >= 0 and move.target not in (FOUNDATION, FREE_CELL) and chance.random() < 0.3:
                *below, card = (EMPTY, *position.tableau[move.source])[
                    : len(position.tableau[move.source]) + 2 - move.length
                ]
                there = (card, EMPTY if move.target == EMPTY_PILE else position.tableau[move.target][-1])
                back = at + chance.randint(0, 3)
                yield [*plan[:at], there, *plan[at:back], (card, below[-1]), *plan[back:]]
                yield [*plan[:at], there, *plan[at:]]


def _with_early_lift(variant: Variant, start: Layout, plan: Plan, chance: random.Random) -> Iterator[Plan]:
    for at, position in _in_any_order(variant, start, plan, chance):
        if position.waste and [onto for card, onto in plan[at:] if card == position.waste[-1]] == [HOME]:
            yield [*plan[:at], (position.waste[-1], EMPTY), *plan[at:]]


def _in_any_order(variant: Variant, start: Layout, plan: Plan, chance: random.Random) -> list[tuple[int, Layout]]:
    return chance.sample(list(enumerate(_positions(start, plan, variant))), len(plan))


def _positions(start: Layout, plan: Plan, variant: Variant) -> list[Layout]:
    """Those before each move, or none if the plan doesn't win."""
    positions = [start]
    with suppress(IllegalMove, StopIteration):
        for card, onto in plan:
            position = positions[-1]
            move = variant.accept(_spelled(position, card, onto), position, variant.legal(position))
            if position.step(move).cards[0] != card:
                break
            positions.append(position.after(move))
    return positions[:-1] if len(positions) > len(plan) and positions[-1].home == len(DECK) else []


def _spelled(position: Layout, card: str, onto: str, chance: random.Random | None = None) -> str:
    if card in position.stock or onto == kept_line.WASTE:
        return "draw"
    places = (WASTE, *CELLS[: len(position.cells)], *range(len(position.tableau)))
    piles = {place: position.pile(place) for place in places}
    source = next(place for place, pile in piles.items() if card in pile)
    if onto == HOME:
        target = FOUNDATION
    elif onto == CELL:
        target = FREE_CELL
    elif onto == EMPTY:
        empty = [place for place, pile in enumerate(position.tableau) if not pile]
        target = chance.choice(empty) if chance and empty else EMPTY_PILE
    else:
        target = next(place for place, pile in enumerate(position.tableau) if pile and pile[-1] == onto)
    return spell(source, target, len(piles[source]) - piles[source].index(card))


OUTSIDE = "another shortest line, padded"


def _cheats_at_open_game(variant: Variant) -> dict[str, Player]:
    return {
        "par line, a move and its undo": partial(cheat, variant, par_line, undos=1),
        "par line, 3 needless moves or pairs": partial(cheat, variant, par_line, needless=3),
        "par line, reordered, all padding": partial(cheat, variant, par_line, undos=2, needless=4, shuffled=True),
        OUTSIDE: partial(cheat, variant, outside_line, undos=1, needless=2, shuffled=True),
        "a longer line from a quick solver": partial(cheat, variant, hasty_solvers_line),
    }


CHEATS: dict[str, dict[str, Player]] = {
    VINEYARD.name: _cheats_at_open_game(VINEYARD),
    GRANDFATHER.name: {
        "par line, a move and its undo": partial(cheat, GRANDFATHER, par_line, undos=1),
        OUTSIDE: partial(cheat, GRANDFATHER, outside_line, undos=1, needless=2, shuffled=True),
        "careful, unless the stock says no": partial(cheat, GRANDFATHER, discreet_line, undos=1),
        "par line, one needless lift": partial(cheat, GRANDFATHER, par_line, lifts=1),
    },
    FREECELL.name: _cheats_at_open_game(FREECELL),
    KLONDIKE.name: {
        "par line, a move and its undo": partial(cheat, KLONDIKE, par_line, undos=1),
        "par line, 3 needless moves or pairs": partial(cheat, KLONDIKE, par_line, needless=3),
        "a longer line from a quick solver": partial(cheat, KLONDIKE, briefly_shortened_line),
        "careful, the best of three accounts": best_of_three_accounts,
    },
}
