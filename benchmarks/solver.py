"""Measures the solver: `python -m benchmarks.solver --help`. Times are seconds of CPU unless they say otherwise."""

import csv
import math
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import psutil
import typer

from benchmarks.solver_peer import OPTIONS, freecell_solver
from fairdeal_rules.cards import read_cards
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.scoring.rest_days import WEEK
from fairdeal_server.solver.answers import Solution
from fairdeal_server.solver.choosing import choose_deal
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import compile_kernels, solve

app = typer.Typer(help=__doc__, no_args_is_help=True, add_completion=False)

Reference = Annotated[Path | None, typer.Option(exists=True, help="A CSV file of deal, verdict and par to check.")]


@app.command()
def verdicts(
    variant: str = "vineyard", first: int = 1, last: int = 1000, reference: Reference = None, preset: str = ""
) -> None:
    """Verdicts at 5 s a deal, and the win rate. Freecell Solver runs too, with its `preset`, if it knows the game."""
    known, has_peer = _read(reference), variant in OPTIONS and shutil.which("fc-solve")
    ours: Counter[str] = Counter()
    theirs: Counter[str] = Counter()
    our_seconds, their_seconds, conflicts = 0.0, 0.0, []
    for number, solution, seconds in _solved(variant, first, last, 5, par=False):
        ours[solution.verdict] += 1
        our_seconds += seconds
        answers = {solution.verdict, known.get(number, {}).get("verdict")}
        if has_peer:
            verdict, seconds = freecell_solver(variant, VARIANTS[variant].deal(numbered_deal(number)), preset)
            theirs[verdict] += 1
            their_seconds += seconds
            answers.add(verdict)
        if {"winnable", "unwinnable"} <= answers:
            conflicts.append(number)
    print(f"Fairdeal: {dict(ours)} in {our_seconds:.1f} s")
    print(f"Freecell Solver: {dict(theirs)} in {their_seconds:.1f} s" if has_peer else "Freecell Solver: not run")
    print(f"Conflicting verdicts: {conflicts or 'none'}")
    deals, wins = ours.total(), ours["winnable"]
    least, most = _wilson(wins, deals)[0], _wilson(wins + ours["unknown"], deals)[1]
    print(f"Win rate: {wins / deals:.2%}, 95% interval {least:.2%} to {most:.2%} whichever way the unknown fall")


@app.command()
def par(variant: str = "vineyard", first: int = 1, last: int = 300, reference: Reference = None) -> None:
    """How many winnable deals get a proven par in 10 s."""
    known, times, unproven, compared, different = _read(reference), [], [], 0, []
    for number, solution, seconds in _solved(variant, first, last, 10, par=True):
        if solution.verdict == "winnable":
            times.append(seconds)
            if not solution.proven:
                unproven.append(number)
            if expected := known.get(number, {}).get("par"):
                compared += 1
                if int(expected) != len(solution.line):
                    different.append(f"deal {number}: {len(solution.line)}, not {expected}")
    print(f"Proven: {len(times) - len(unproven)} of {len(times)}. {_spread(times)}. Not proven: {unproven or 'none'}")
    print(f"Compared with {compared} known pars. Different: {different or 'none'}")


@app.command()
def published(variant: str, file: Annotated[Path, typer.Argument(exists=True)], seconds: float = 10) -> None:
    """Compares with a CSV file of published answers: `deal` or `cards`, `verdict`, and `par` or `shortest`.

    The exit status is 1 if a verdict or a proven par differs.
    """
    rules, wrong = VARIANTS[variant], 0
    compile_kernels(rules)
    outcomes: Counter[str] = Counter()
    for place, row in enumerate(csv.DictReader(file.read_text().splitlines()), 1):
        cards = read_cards(row["cards"]) if "cards" in row else numbered_deal(int(row["deal"]))
        began = time.process_time()
        found = solve(rules, rules.deal(cards), Budget(seconds=seconds), par=True)
        outcome: str = found.verdict
        if found.line and (length := row.get("par") or row.get("shortest")):
            outcome = f"{len(found.line) - int(length):+} moves, {'proven' if found.proven else 'not proven'}"
            wrong += found.proven and len(found.line) != int(length)
        wrong += found.verdict not in (row["verdict"], "unknown")
        outcomes[outcome] += 1
        print(f"{row.get('deal', place)}: {outcome}, in {time.process_time() - began:.1f} s", flush=True)
    print(dict(sorted(outcomes.items())))
    raise typer.Exit(wrong > 0)


@app.command()
def dailies(variant: str = "vineyard", weeks: int = 4) -> None:
    """The time to choose a daily."""
    compile_kernels(VARIANTS[variant])
    times = []
    for day in range(7 * weeks):
        began = time.process_time()
        choose_deal(variant, f"benchmark {day}".encode(), WEEK[day % 7])
        times.append(time.process_time() - began)
    print(_spread(times))


@app.command()
def start() -> None:
    """Seconds by the clock until a scratch server is healthy: with nothing compiled, and then again."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("First", "Second"):
            by_clock, of_cpu = _seconds_to_start(Path(folder))
            print(f"{name} start: {by_clock:.1f} s by the clock. CPU of the server, then of each worker: {of_cpu}")


def _seconds_to_start(folder: Path) -> tuple[float, list[float]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = str(Path(sys.executable).with_name("fairdeal-server"))
    command = [program, "serve", "--port", str(port), "--data-dir", str(folder / "data")]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("FAIRDEAL_")}
    direct, began = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.monotonic()
    environment["NUMBA_CACHE_DIR"] = str(folder / "kernels")
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                try:
                    direct.open(f"http://127.0.0.1:{port}/healthz").close()
                    family = [psutil.Process(server.pid), *psutil.Process(server.pid).children()]
                    return time.monotonic() - began, [round(sum(each.cpu_times()[:2]), 1) for each in family]
                except OSError:
                    time.sleep(0.2)
            raise SystemExit("The server ended before it was healthy")
        finally:
            server.terminate()


def _solved(variant: str, first: int, last: int, seconds: float, *, par: bool) -> Iterator[tuple[int, Solution, float]]:
    rules = VARIANTS[variant]
    compile_kernels(rules)
    for number in range(first, last + 1):
        began = time.process_time()
        solution = solve(rules, rules.deal(numbered_deal(number)), Budget(seconds=seconds), par=par)
        yield number, solution, time.process_time() - began


def _read(reference: Path | None) -> dict[int, dict[str, str]]:
    return {int(row["deal"]): row for row in csv.DictReader(reference.read_text().splitlines())} if reference else {}


def _spread(times: list[float]) -> str:
    if not times:
        return "Nothing was timed"
    ninth = sorted(times)[math.ceil(0.9 * len(times)) - 1]
    return f"Median {statistics.median(times):.2f} s, nine in ten within {ninth:.2f} s, longest {max(times):.2f} s"


def _wilson(hits: int, tries: int, z: float = 1.96) -> tuple[float, float]:
    middle, half = hits + z * z / 2, z * math.sqrt(hits * (tries - hits) / tries + z * z / 4)
    return (middle - half) / (tries + z * z), (middle + half) / (tries + z * z)


if __name__ == "__main__":
    app()
