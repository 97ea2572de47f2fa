"""Checks that dailies are what their levels promise: `python -m benchmarks.solver_levels --help`.

All players are simulated. Times are seconds of CPU. The exit status is 1 if a promise is broken.
"""

import math
import random
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

import typer

from benchmarks.suspects.honest import HONEST
from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Game
from fairdeal_server.scoring.points import points_for_a_win
from fairdeal_server.scoring.rest_days import WEEK
from fairdeal_server.solver.answers import BANDS, DIFFICULTIES, ChosenDeal
from fairdeal_server.solver.choosing import choose_deal, find_winnable
from fairdeal_server.solver.games.freecell import crowd as freecell
from fairdeal_server.solver.games.grandfather.careful import careful_line
from fairdeal_server.solver.games.grandfather.levels import CAREFUL_LEAD, THOUGHTLESS_OVER_PAR
from fairdeal_server.solver.games.grandfather.simple_rules import SIMPLE_RULES, draw_everything, moves_by
from fairdeal_server.solver.games.klondike import crowd as klondike
from fairdeal_server.solver.games.klondike import player_kernels as klondike_player
from fairdeal_server.solver.games.vineyard import crowd as vineyard
from fairdeal_server.solver.games.vineyard import crowd_kernels as player

app = typer.Typer(help=__doc__, no_args_is_help=True, add_completion=False)

GRANDFATHER = cast(Grandfather, VARIANTS["grandfather"])
SECONDS_TO_CHOOSE = {"vineyard": 10, "grandfather": 10, "freecell": 20, "klondike": 20}

# Not the raters' tastes: these mind four things where the raters mind six, and in other proportions.
JUDGES = {
    player.IN_PLAY: (20, 60),
    player.PILES: (10, 80),
    player.ABOVE_LOWER: (5, 30),
    player.ON_LOWER: (0, 0),
    player.ABOVE_OWN_SUIT: (0, 0),
    player.COVER: (2, 15),
    player.SIGHT: (100, 100),
    player.PATIENCE: (4, 4),
}


# These care nothing for a pile's depth or a card's rank, and never split a run unless that frees a card.
KLONDIKE_JUDGES = {
    **klondike.TASTES,
    klondike_player.TURN_UP: (60, 100),
    klondike_player.DEPTH: (0, 0),
    klondike_player.SEND_HOME: (20, 70),
    klondike_player.BUILD_RANK: (0, 0),
    klondike_player.SPLIT: (-20, 0),
}


@app.command()
def judged(variant: str = "vineyard", dailies: int = 100, judges: int = 40) -> None:
    """Each level's dailies, played by a crowd that had no say in choosing them."""
    rules, kept = VARIANTS[variant], []
    play: Callable[[Variant, Layout], Iterable[bool]]
    if variant == "klondike":
        play = partial(klondike.outcomes, crowd=klondike.draw_crowd("judges", judges, KLONDIKE_JUDGES))
    else:
        crowd = vineyard.draw_crowd("judges", judges, JUDGES)
        play = partial({"vineyard": vineyard.outcomes, "freecell": freecell.outcomes}[variant], crowd=crowd)
    for level in DIFFICULTIES:
        deals, seconds = _chosen(variant, level, dailies)
        wins = [list(play(rules, rules.deal(deal.cards))) for deal in deals]
        by_deal = [100 * statistics.mean(row) for row in wins]
        by_judge = [100 * statistics.mean(column) for column in zip(*wins, strict=True)]
        band, mean = BANDS[level], statistics.mean(by_deal)
        print(
            f"{level}: predicted {statistics.mean(deal.win_rate or 0 for deal in deals):.0f}%, "
            f"judged {mean:.1f}% ± {statistics.stdev(by_deal) / math.sqrt(dailies):.1f}. "
            f"{sum(int(rate) in band for rate in by_judge)} of {judges} judges are inside the band on their own, "
            f"from {min(by_judge):.0f}% to {max(by_judge):.0f}%. "
            f"Mean par {statistics.mean(len(deal.line) for deal in deals):.0f}. Chosen: {_spread(seconds)}",
            flush=True,
        )
        kept += [int(mean) in band, _nine_in_ten(seconds) <= SECONDS_TO_CHOOSE[variant]]
    _conclude(kept)


@app.command()
def grandfather(dailies: int = 34) -> None:
    """Moves over par on each level's dailies: by each simple rule, and by the careful player on other reshuffles."""
    kept = []
    for level in DIFFICULTIES:
        deals, seconds = _chosen(GRANDFATHER.name, level, dailies)
        games = [_over_par(deal, GRANDFATHER.deal(deal.cards)) for deal in deals]
        means = ", ".join(f"{name} {statistics.mean(game[name] for game in games):.1f}" for name in games[0])
        thoughtless = min(game[draw_everything.__name__] for game in games)
        lead = min(game[rule.__name__] - game["careful"] for game in games for rule in SIMPLE_RULES)
        print(
            f"{level}: {means}. At the least, drawing everything is {thoughtless} over par and the careful player "
            f"leads by {lead}. Chosen: {_spread(seconds)}",
            flush=True,
        )
        kept += [thoughtless >= THOUGHTLESS_OVER_PAR, lead >= CAREFUL_LEAD]
        kept.append(_nine_in_ten(seconds) <= SECONDS_TO_CHOOSE[GRANDFATHER.name])
    _conclude(kept)


@app.command()
def steps(variant: str = "freecell", dailies: int = 21) -> None:
    """How far over par the simulated winners are, and the points that this gives them at the game's step."""
    rules, over_par = VARIANTS[variant], []
    for day in range(dailies):
        deal = choose_deal(variant, f"benchmark {day}".encode(), WEEK[day % 7])
        logs = [play(deal, random.Random(day)) for play in HONEST[variant].values()]
        moves = [Game.deal(rules, deal.cards).replay(log).moves for log in logs if log]
        if variant == "klondike":  # Its other players are all careful, so some who go by rules of thumb join them.
            moves += [int(each) for each in klondike.moves_to_win(rules.deal(deal.cards))[:12] if each >= 0]
        over_par += [each - len(deal.line) for each in moves]
    worth = [points_for_a_win(over, rules.points_step) for over in over_par]
    print(f"{len(worth)} wins. Moves over par, by tenths:", *map(round, statistics.quantiles(over_par, n=10)))
    print(f"Points at a step of {rules.points_step}, by tenths:", *map(round, statistics.quantiles(worth, n=10)))


@app.command()
def races(variant: str = "vineyard", rounds: int = 10) -> None:
    """The time to find a race's deal."""
    find_winnable(variant, b"compiling", "medium")
    for level in (None, *DIFFICULTIES):
        seconds = []
        for number in range(rounds):
            began = time.process_time()
            find_winnable(variant, f"race {number}".encode(), level)
            seconds.append(time.process_time() - began)
        print(f"{level or 'any level'}: {_spread(seconds)}", flush=True)


def _chosen(variant: str, level: str, dailies: int) -> tuple[list[ChosenDeal], list[float]]:
    choose_deal(variant, b"compiling", level)
    deals, seconds = [], []
    for day in range(dailies):
        began = time.process_time()
        deals.append(choose_deal(variant, f"benchmark {level} {day}".encode(), level))
        seconds.append(time.process_time() - began)
    return deals, seconds


def _over_par(deal: ChosenDeal, start: Layout) -> dict[str, float]:
    """A game that gets stuck is infinitely far over par."""
    again = careful_line(GRANDFATHER, start, seed=1)
    moves = {"careful": deal.careful, "careful_again": again and len(again)}
    moves |= {rule.__name__: moves_by(rule, GRANDFATHER, start) for rule in SIMPLE_RULES}
    return {name: count - len(deal.line) if count else math.inf for name, count in moves.items()}


def _nine_in_ten(seconds: list[float]) -> float:
    return sorted(seconds)[math.ceil(0.9 * len(seconds)) - 1]


def _spread(seconds: list[float]) -> str:
    middle, ninth = statistics.median(seconds), _nine_in_ten(seconds)
    return f"median {middle:.2f} s, nine in ten within {ninth:.2f} s, longest {max(seconds):.2f} s"


def _conclude(kept: list[bool]) -> None:
    print("Every promise is kept" if all(kept) else "A promise is broken")
    raise typer.Exit(not all(kept))


if __name__ == "__main__":
    app()
