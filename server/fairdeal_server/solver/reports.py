"""One deal's solution as `solve` prints it: for people, as JSON, or as a row of the catalogue."""

import json
import textwrap
from dataclasses import dataclass

from fairdeal_server.rules.position import Position
from fairdeal_server.rules.variant import Variant
from fairdeal_server.solver.answers import Solution
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.search.lines import detours

CSV_HEADER = "deal,par,proven,difficulty"


@dataclass(frozen=True)
class Report:
    variant: Variant
    deal: int | None  # None for a layout
    position: Position
    solution: Solution
    with_par: bool

    @property
    def par(self) -> int | None:
        return len(self.solution.line) if self.with_par and self.solution.verdict == "winnable" else None

    @property
    def difficulty(self) -> str | None:
        """Only for numbered deals: a layout may be half played."""
        if self.par is None or self.deal is None:
            return None
        return SOLVERS[self.variant.name].levels.difficulty(detours(self.position, self.solution.line))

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
        moves = textwrap.wrap(" ".join(line), 80, break_on_hyphens=False) if with_line else []
        return "\n".join([", ".join(parts), *moves])

    def json(self) -> str:
        solution = self.solution
        fields = {"deal": self.deal, "verdict": solution.verdict, "line": solution.line}
        return json.dumps(fields | {"par": self.par, "proven": solution.proven, "difficulty": self.difficulty})

    def csv(self) -> str | None:
        if self.par is None:
            return None
        return f"{self.deal},{self.par},{str(self.solution.proven).lower()},{self.difficulty}"
