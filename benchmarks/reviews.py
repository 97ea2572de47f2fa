"""Measures reviews, on the games of simulated players: `python -m benchmarks.reviews --help`. Times are of CPU."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import typer

from benchmarks.solver_games import hasty_game, simulated_games
from fairdeal_rules.cards import Pile
from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.answers import Line, Review
from fairdeal_server.solver.games.grandfather import careful as grandfather
from fairdeal_server.solver.games.klondike import careful as klondike
from fairdeal_server.solver.review.reviewing import review
from fairdeal_server.solver.search.best_first import SeenStates
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.sizing import size_for
from fairdeal_server.solver.solving import compile_kernels
from fairdeal_server.solver.worker.jobs import REVIEW_SECONDS, THOROUGH_REVIEW_SECONDS

app = typer.Typer(help=__doc__, no_args_is_help=True, add_completion=False)


@app.command()
def complete(variant: str = "vineyard", games: int = 100, dailies: bool = True, memory_mb: int = 4096) -> None:
    """The share that is complete at once, and within a minute. Only a daily's review starts with a par line."""
    SeenStates.most = size_for(memory_mb).most_states
    compile_kernels(VARIANTS[variant])
    times, over_par, at_once, in_the_end = [], [], 0, 0
    for number, (cards, par_line, game) in enumerate(simulated_games(VARIANTS[variant], games, dailies=dailies)):
        found, seconds = _timed(variant, cards, game.log, par_line, REVIEW_SECONDS)
        at_once += found.complete
        if not found.complete:
            found, more_seconds = _timed(variant, cards, game.log, par_line, THOROUGH_REVIEW_SECONDS)
            seconds += more_seconds
            outcome = "complete" if found.complete else "given up"
            print(f"Game {number}, {game.status} after {game.moves} moves: {outcome} in {seconds:.0f} s", flush=True)
        in_the_end += found.complete
        times.append(seconds)
        if game.status == "won" and found.par:
            over_par.append(game.moves - found.par)
    print(f"{games} games, {len(over_par)} of them won, by {statistics.mean(over_par):.0f} over par on average")
    print(f"Complete at once: {at_once}. Within a minute: {in_the_end}. {_spread(times)}")


@app.command()
def blind(variant: str = "grandfather", games: int = 40) -> None:
    """The time for a blind review, and what it blames a careful and a hasty player for."""
    rules = VARIANTS[variant]
    if not rules.hides_cards:
        raise typer.BadParameter("Only a game with hidden cards is reviewed blind")
    careful_line = (
        partial(grandfather.careful_line, rules)
        if isinstance(rules, Grandfather)
        else partial(klondike.careful_line, rules)
    )
    compile_kernels(rules)
    players: dict[str, Callable[[int, Pile], Line | None]] = {
        "Careful": lambda number, cards: careful_line(rules.deal(cards), seed=100 + number),
        "Hasty": lambda _, cards: hasty_game(rules, cards).log,
    }
    careful_line(rules.deal(numbered_deal(1)), shuffles=1)  # compiles its kernel
    for name, play in players.items():
        reviews, times = [], []
        for number in range(1, games + 1):
            cards = numbered_deal(number)
            found, seconds = _timed(variant, cards, play(number, cards) or (), None, REVIEW_SECONDS)
            reviews.append(found)
            times.append(seconds)
        steps = [step for found in reviews for step in found.steps]
        mistakes, luck = (sum(step.cost or 0 for step in steps if step.unlucky == kind) for kind in (False, True))
        blamed = sum(len(found.notes) + len(found.risks) for found in reviews)
        print(f"{name}: {sum(found.complete for found in reviews)} of {games} complete. {_spread(times)}")
        print(f"  {blamed} of {len(steps)} moves called poor")
        print(f"  Over par, a game: {mistakes / games:.1f} from mistakes and {luck / games:.1f} from luck")


def _timed(variant: str, cards: Pile, log: Line, par_line: Line | None, seconds: float) -> tuple[Review, float]:
    began = time.process_time()
    return review(variant, cards, log, par_line, Budget(seconds=seconds)), time.process_time() - began


def _spread(times: list[float]) -> str:
    return f"Median {statistics.median(times):.2f} s, longest {max(times):.2f} s"


if __name__ == "__main__":
    app()
