"""One deal's solution as `solve` prints it: for people, as JSON, or as a row of the catalogue."""

import json
import textwrap
from dataclasses import dataclass
from functools import cached_property

from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import Solution
from fairdeal_server.solver.games.levels import Rating
from fairdeal_server.solver.games.registry import SOLVERS

CSV_HEADER = "deal,par,proven,difficulty"
CSV_HEADER_WITH_WIN_RATE = f"{CSV_HEADER},win_rate"


@dataclass(frozen=True)
class Report:
    variant: Variant
    deal: int | None  # None for a layout
    position: Layout
    solution: Solution
    with_par: bool
    with_win_rate: bool = False

    @property
    def par(self) -> int | None:
        return len(self.solution.line) if self.with_par and self.solution.verdict == "winnable" else None

    @property
    def difficulty(self) -> str | None:
        """Only for numbered deals: a layout may be half played."""
        if self.par is None or self.deal is None:
            return None
        return self._rating.difficulty

    @property
    def win_rate(self) -> int | None:
        return self._rating.win_rate if self.with_win_rate and self.solution.verdict == "winnable" else None

    @cached_property
    def _rating(self) -> Rating:
        return SOLVERS[self.variant.name].levels.rate(self.variant, self.position, self.solution.line)

    def text(self, *, with_line: bool) -> str:
        verdict, line = self.solution.verdict, self.solution.line
        parts = [f"Deal {self.deal}: {verdict}" if self.deal else verdict.capitalize()]
        if self.par is not None:
            parts.append(f"par {self.par} ({'proven' if self.solution.proven else 'not proven'})")
        elif verdict == "winnable":
            parts.append(f"a line of {len(line)} moves")
        elif verdict == "unknown":
            parts.append("as the budget ran out")
        if self.difficulty:
            parts.append(self.difficulty)
        if self.win_rate is not None:
            parts.append(f"won by {self.win_rate}% of simulated players")
        moves = textwrap.wrap(" ".join(line), 80, break_on_hyphens=False) if with_line else []
        return "\n".join([", ".join(parts), *moves])

    def json(self) -> str:
        solution = self.solution
        fields: dict[str, object] = {"deal": self.deal, "verdict": solution.verdict, "line": solution.line}
        fields |= {"par": self.par, "proven": solution.proven, "difficulty": self.difficulty}
        return json.dumps(fields | {"win_rate": self.win_rate} if self.with_win_rate else fields)

    def csv(self) -> str | None:
        if self.par is None:
            return None
        row = f"{self.deal},{self.par},{str(self.solution.proven).lower()},{self.difficulty}"
        return f"{row},{'' if self.win_rate is None else self.win_rate}" if self.with_win_rate else row
