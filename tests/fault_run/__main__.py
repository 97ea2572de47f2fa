"""Real clients play through seeded faults, and then everything that they were told is checked against the database.

python -m tests.fault_run [--database sqlite|postgresql] [--faults 300] [--players 8] [--seed 1]
"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.fault_run.run import Outcome, run_faults
from tests.support.postgres import Postgres, find_binaries


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--database", choices=("sqlite", "postgresql"), help="both unless set")
    parser.add_argument("--faults", type=int, default=300)
    parser.add_argument("--players", type=int, default=8, choices=range(1, 101), metavar="1..100")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.database != "sqlite" and not find_binaries():
        sys.exit("This needs PostgreSQL (apt-get install postgresql), or --database sqlite")
    has_failed = False
    for kind in [options.database] if options.database else ["sqlite", "postgresql"]:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fairdeal-faults-")))
            postgres = stack.enter_context(closing(Postgres(durable=True))) if kind == "postgresql" else None
            outcome = asyncio.run(run_faults(folder, postgres, options.faults, options.players, options.seed, _show))
        _report(kind, outcome)
        has_failed |= bool(outcome.problems)
    sys.exit(has_failed)


def _show(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _report(kind: str, outcome: Outcome) -> None:
    print(
        f"{kind}: {outcome.faults.total()} faults: {', '.join(f'{n} {f}' for f, n in sorted(outcome.faults.items()))}"
    )
    print(f"  {outcome.moves:,} acknowledged moves in {outcome.games:,} games, {outcome.ranked:,} of them ranked")
    print(f"  {outcome.unavailable:,} replies of `unavailable`, {outcome.resends:,} moves sent more than once")
    print(f"  {outcome.lost_moves:,} moves lost by the database itself, {outcome.days_closed:,} days closed")
    for problem in outcome.problems:
        print(f"  WRONG: {problem}")
    if not outcome.problems:
        print("  every other move is stored exactly once, every log gives its result, and the tables equal a recount")


if __name__ == "__main__":
    main()
