"""Remembers the lines that hints came from, so that a player who follows them is led along one line to the win."""

from collections import OrderedDict

from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import read_move
from fairdeal_server.solver.answers import Hint, Line
from fairdeal_server.solver.pool.hint_reasons import reason_for

MOST_POSITIONS = 2000


class HintedLines:
    """Two searches may each lead to where the other began. Here, the line left after a hint is always shorter."""

    def __init__(self) -> None:
        self._lines: OrderedDict[tuple[str, Layout], Line] = OrderedDict()

    def get(self, variant: str, position: Layout) -> Line | None:
        return self._lines.get((variant, position))

    def follow(self, variant: str, position: Layout, line: Line) -> Hint:
        """The first move of this line, or of a shorter one known already."""
        line = self._keep(variant, position, line)
        self._keep(variant, position.after(read_move(line[0])), line[1:])
        return Hint("winnable", line[0], reason_for(position, line))

    def _keep(self, variant: str, position: Layout, line: Line) -> Line:
        line = min(self._lines.pop((variant, position), line), line, key=len)
        self._lines[variant, position] = line
        if len(self._lines) > MOST_POSITIONS:
            self._lines.popitem(last=False)
        return line
