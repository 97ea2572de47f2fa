"""Finished games to review, from simulated players: one who strays from a known win, and one who has no plan."""

import random
from collections.abc import Iterator
from itertools import count, islice

from fairdeal_rules.cards import Pile
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variant import Variant
from fairdeal_server.play.game import Game
from fairdeal_server.scoring.rest_days import WEEK
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.choosing import choose_deal
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import solve

_STRAYS = (0.02, 0.06, 0.12)  # shares of the moves; each game takes one
_GAMES_A_DAILY = 5  # choosing one takes longer than most reviews


def simulated_games(variant: Variant, games: int, *, dailies: bool) -> Iterator[tuple[Pile, Line | None, Game]]:
    """Each deal's cards, its par line if it is a daily, and a game on it."""
    for index, (cards, par_line) in enumerate(islice(_dailies(variant) if dailies else _numbered(variant), games)):
        play = _play_without_a_plan if index % 3 == 2 else _play
        yield cards, par_line, play(Game.deal(variant, cards), random.Random(index))


def hasty_game(variant: Variant, cards: Pile) -> Game:
    """A newcomer's game with a stock: every card goes home, or leaves the waste, as soon as it can."""
    game = Game.deal(variant, cards)
    seen = {game.position}
    while True:
        useful = [move for move in game.legal if move.startswith("w-") or "-e" not in move or variant.has_face_down]
        useful.sort(key=lambda move: (not move.endswith("-f"), not move.startswith("w-")))
        fresh = (each for each in map(game.play, useful) if each.position.with_sorted_piles() not in seen)
        if not (reached := next(fresh, None)):
            return game
        game = reached
        seen.add(game.position.with_sorted_piles())


def _dailies(variant: Variant) -> Iterator[tuple[Pile, Line | None]]:
    for day in count():
        deal = choose_deal(variant.name, f"benchmark {day}".encode(), WEEK[day * 3 % 7])  # each level comes up early
        yield from [(deal.cards, deal.line)] * _GAMES_A_DAILY


def _numbered(variant: Variant) -> Iterator[tuple[Pile, Line | None]]:
    for cards in map(numbered_deal, count(1)):
        if _any_win(Game.deal(variant, cards)):
            yield cards, None


def _play(game: Game, chance: random.Random) -> Game:
    """After a stray move that loses, the player undoes it or, as often, plays on at random and gives up."""
    plan, strays = _any_win(game), chance.choice(_STRAYS)
    while plan:
        if chance.random() > strays:
            game, plan = game.play(plan[0]), plan[1:]
            continue
        game = game.play(chance.choice(game.legal))
        if game.is_over or (new_plan := _any_win(game)):
            plan = () if game.is_over else new_plan
        elif chance.random() < 0.5:
            game = game.play("undo")
        else:
            for _ in range(15):
                game = game.play(chance.choice(game.legal)) if game.legal else game
            break
    return game


def _play_without_a_plan(game: Game, chance: random.Random) -> Game:
    """Sends home what can go, and else makes any move to a new position. Undoes a few times, then gives up."""
    seen, undos = {game.position}, 5
    while not game.is_over and game.version < 200:
        fresh = [move for move in game.legal if game.play(move).position not in seen]
        if fresh:
            game = game.play(chance.choice([move for move in fresh if move.endswith("-f")] or fresh))
            seen.add(game.position)
        elif undos and game.undoable:
            game, undos = game.play("undo"), undos - 1
        else:
            break
    return game


def _any_win(game: Game) -> Line:
    return solve(game.variant, game.position, Budget(100_000)).line
