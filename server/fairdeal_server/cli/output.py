"""Printing for a terminal: players' words stay text, columns line up, and long work shows progress."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from fairdeal_server.text import harmless


def say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(harmless(line).encode(encoding, "backslashreplace").decode(encoding))


def say_table(rows: Sequence[Sequence[object]]) -> None:
    """Prints rows in columns.

    Free text belongs in the last column, where its width and direction can't shift the others.
    """
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    say(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


@contextmanager
def progress(*, in_logs: bool = False) -> Iterator[Callable[[str, int, int], None]]:
    """Shows a bar for each stage, on standard error. Off a terminal, `in_logs` prints a line at every tenth instead."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    is_watched = sys.stderr.isatty()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bars = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    tasks: dict[str, TaskID] = {}
    tenths: set[tuple[str, int]] = set()

    def report(stage: str, done: int, total: int) -> None:
        if is_watched:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total)
                bars.start()
            bars.update(tasks[stage], completed=done)
        elif in_logs and (tenth := (stage, 10 * done // total)) not in tenths:
            tenths.add(tenth)
            print(f"{stage}: {done:,} of {total:,}", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if tasks:
            bars.stop()
