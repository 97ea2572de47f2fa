"""Runs Freecell Solver (Debian's freecell-solver-bin) on a deal of Vineyard or FreeCell."""

import resource
import subprocess

from fairdeal_rules.layout import Layout
from fairdeal_server.solver.answers import Verdict

# For Vineyard, 01ABCDE is its complete set of moves: the default set calls some winnable deals unsolvable.
OPTIONS = {"vineyard": ["--freecells-num", "0", "--stacks-num", "10", "-to", "01ABCDE"], "freecell": []}


def freecell_solver(variant: str, position: Layout, preset: str = "") -> tuple[Verdict, float]:
    """Its verdict, and the seconds of CPU that it took."""
    # Without -sel it reports a spent budget as it does a lost deal.
    command = ["fc-solve", *OPTIONS[variant], *(["-l", preset] if preset else []), "-mi", "1000000", "-sel"]
    board = "".join(" ".join(pile) + "\n" for pile in position.tableau)
    before = _seconds_of_children()
    output = subprocess.run(command, input=board, capture_output=True, text=True, check=False).stdout
    seconds = _seconds_of_children() - before
    if "This game is solveable" in output:
        return "winnable", seconds
    return "unwinnable" if "I could not solve this game" in output else "unknown", seconds


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
