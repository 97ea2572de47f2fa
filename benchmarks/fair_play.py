"""How soon cheats are flagged, and how rarely honest players are: `python -m benchmarks.fair_play --help`.

All players are simulated. They play dailies as a server chooses them, and the server's code examines and weighs their
games. The exit status is 1 if 1 in 100 of the honest players of a game are flagged in a month.
"""

import pickle
import random
import statistics
import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar, cast

import typer
from msgspec import structs

from benchmarks.suspects.cheats import CHEATS, OUTSIDE
from benchmarks.suspects.honest import HONEST, Player
from fairdeal_rules.shuffles import daily_seed
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.scoring import plausibility
from fairdeal_server.scoring.findings import Findings, is_worth_examining
from fairdeal_server.scoring.rest_days import WEEK
from fairdeal_server.scoring.weighing import RECENT_GAMES, flagged
from fairdeal_server.solver.answers import ChosenDeal
from fairdeal_server.solver.choosing import choose_deal
from fairdeal_server.solver.evidence.examining import examine
from fairdeal_server.solver.review.game_tree import GameTree

Kept = TypeVar("Kept")

FIRST_DAY = date(2027, 1, 4)
MONTH = 30
# Seconds before a usual move and before a hard choice, on average.
PACES = {"quick": (0.8, 0.8), "steady": (5, 5), "thoughtful": (2.5, 15)}


class Played(NamedTuple):
    deal: ChosenDeal
    moves: int | None  # None for a loss
    entries: int = 0
    findings: Findings | None = None
    seconds: float = 0  # of CPU, to examine it


def main(
    variants: Annotated[list[str] | None, typer.Argument(help="The games. All of them, if none is named.")] = None,
    secret: Annotated[str, typer.Option(help="The server's secret, which the dailies come from.")] = "report",
    days: Annotated[int, typer.Option(min=MONTH)] = 42,
    games: Annotated[int, typer.Option(min=1, help="For each kind of honest player on each deal.")] = 3,
    months: Annotated[int, typer.Option(min=1, help="Drawn from those games, for each kind and pace.")] = 600,
    cache: Annotated[Path | None, typer.Option(help="Keeps deals and games. Empty it when the code changes.")] = None,
) -> None:
    worst = 0.0
    for variant in variants or HONEST:
        dates = [FIRST_DAY + timedelta(days=day) for day in range(days)]
        deals = [_kept(cache, f"deal-{secret}-{variant}-{day}", partial(_daily, secret, variant, day)) for day in dates]
        play = partial(_play_all, cache, f"{secret}-{variant}", variant, deals)
        print(f"\n{variant}, {days} dailies. Honest: games, won, at par unpadded, flagged in a month at each pace")
        shares = [
            _report_honest(variant, name, play(name, one, games), months) for name, one in HONEST[variant].items()
        ]
        print(f"  together {statistics.mean(shares):.1%}")
        worst = max(worst, statistics.mean(shares))
        print("Cheats: mean over par, flagged within 3, 5 and 10 games at each pace")
        for name, player in CHEATS[variant].items():
            _report_cheat(variant, name, play(name, player, 1), months)
        # An outside search mostly finds the server's own moves again, so this shows what is left without that sign.
        if outside := CHEATS[variant].get(OUTSIDE):
            others = [[_as_another_line(played) for played in day] for day in play(OUTSIDE, outside, 1)]
            _report_cheat(variant, "if never the solver's own moves", others, months)
    raise typer.Exit(worst >= 0.01)


def _report_honest(variant: str, name: str, by_day: Sequence[Sequence[Played]], months: int) -> float:
    chance, shares = random.Random(name), []
    for pace in PACES:
        timed = [[_timed(played, pace, chance) for played in day] for day in by_day]
        shares.append(statistics.mean(_is_flagged(variant, _drawn(timed, MONTH, chance)) for _ in range(months)))
    every = [played for day in by_day for played in day]
    won = statistics.mean(played.moves is not None for played in every)
    at_par = statistics.mean(bool(played.findings and not played.findings.over_par) for played in every)
    seconds = [played.seconds for played in every if played.findings]
    print(
        f"  {name:38} {len(every)}  {won:4.0%} {at_par:4.0%} ",
        *(f"{pace} {share:.1%} " for pace, share in zip(PACES, shares, strict=True)),
        f"examined in {statistics.median(seconds) * 1000:.0f} ms, at most {max(seconds):.1f} s",
    )
    return max(shares)


def _report_cheat(variant: str, name: str, by_day: Sequence[Sequence[Played]], runs: int) -> None:
    chance, cells = random.Random(name), []
    for pace in PACES:
        timed = [[_timed(played, pace, chance) for played in day] for day in by_day]
        drawn = [_drawn(timed, RECENT_GAMES, chance) for _ in range(runs)]
        shares = [statistics.mean(_is_flagged(variant, run[:most]) for run in drawn) for most in (3, 5, RECENT_GAMES)]
        cells.append(f"{pace} {'/'.join(f'{share:.0%}' for share in shares)} ")
    over = statistics.mean((played.moves or 0) - len(played.deal.line) for day in by_day for played in day)
    print(f"  {name:38} {over:4.1f} ", *cells)


def _drawn(by_day: Sequence[Sequence[Played]], days: int, chance: random.Random) -> list[Played]:
    """Days running from any weekday, each with any game of any deal of its weekday, as levels go by the weekday."""
    first = chance.randrange(7)
    return [chance.choice(chance.choice(by_day[day % 7 :: 7])) for day in range(first, first + days)]


def _is_flagged(variant: str, games: Sequence[Played]) -> bool:
    """By weighing, or for wins at par running. No pace here is too fast for hands."""
    results = [
        plausibility.ParResult("won" if moves else "lost", moves or 0, len(deal.line), deal.careful)
        for deal, moves, *_ in games
    ]
    runs = (results[end - plausibility.PERFECT_DAYS : end] for end in range(plausibility.PERFECT_DAYS, len(games) + 1))
    is_too_perfect = any(plausibility.is_too_perfect(variant, run) for run in runs)
    return is_too_perfect or bool(flagged(VARIANTS[variant], [played.findings for played in games]))


def _timed(played: Played, pace: str, chance: random.Random) -> Played:
    if not (findings := played.findings):
        return played
    means = (PACES[pace][entry in findings.hard_choices] for entry in range(played.entries))
    times_ms = list(accumulate(round(1000 * mean * chance.uniform(0.5, 1.5)) for mean in means))
    return played._replace(findings=findings.timed(times_ms))


def _as_another_line(played: Played) -> Played:
    assert played.findings
    return played._replace(findings=structs.replace(played.findings, is_solvers_line=False))


def _daily(secret: str, variant: str, day: date) -> ChosenDeal:
    return choose_deal(variant, daily_seed(secret.encode(), variant, str(day), 0), WEEK[day.weekday()])


def _play_all(
    cache: Path | None, label: str, variant: str, deals: Sequence[ChosenDeal], name: str, player: Player, games: int
) -> list[list[Played]]:
    def played(day: int, game: int) -> Played:
        key = f"game-{label}-{name}-{day}-{game}"
        return Played._make(_kept(cache, key, lambda: tuple(_play(variant, deals[day], player, random.Random(key)))))

    return [[played(day, game) for game in range(games)] for day in range(len(deals))]


def _play(variant: str, deal: ChosenDeal, player: Player, chance: random.Random) -> Played:
    if not (log := player(deal, chance)):
        return Played(deal, None)
    tree = GameTree(VARIANTS[variant], deal.cards, tuple(log))
    assert not any(tree.end.tableau)
    if not is_worth_examining(variant, "won", tree.moves, len(deal.line)):
        return Played(deal, tree.moves)
    began = time.process_time()
    findings = examine(variant, deal.cards, tuple(log), deal.line)
    return Played(deal, tree.moves, len(log), findings, time.process_time() - began)


def _kept(cache: Path | None, key: str, make: Callable[[], Kept]) -> Kept:
    if not cache:
        return make()
    if not (file := cache / f"{key}.pickle").exists():
        cache.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(make()))
    return cast(Kept, pickle.loads(file.read_bytes()))


if __name__ == "__main__":
    typer.run(main)
