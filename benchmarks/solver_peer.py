"""Runs Freecell Solver (Debian's freecell-solver-bin) on a Vineyard deal."""

import resource
import subprocess

from fairdeal_rules.layout import Layout
from fairdeal_server.solver.answers import Verdict

# 01ABCDE is its complete set of moves. The default set calls some winnable deals unsolvable.
COMMAND = ["fc-solve", "--freecells-num", "0", "--stacks-num", "10", "-to", "01ABCDE", "-mi", "1000000"]


def freecell_solver(position: Layout) -> tuple[Verdict, float]:
    """Its verdict, and the seconds of CPU that it took."""
    board = "".join(" ".join(pile) + "\n" for pile in position.tableau)
    before = _seconds_of_children()
    # Without -sel it reports a spent budget as it does a lost deal.
    output = subprocess.run([*COMMAND, "-sel"], input=board, capture_output=True, text=True, check=False).stdout
    seconds = _seconds_of_children() - before
    if "This game is solveable" in output:
        return "winnable", seconds
    return "unwinnable" if "I could not solve this game" in output else "unknown", seconds


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
