"""`fairdeal-server solve`: verdicts and par for numbered deals, or for a layout in a file."""

import math
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from fairdeal_protocol import text_files
from fairdeal_rules.layout import Layout
from fairdeal_rules.shuffles import LAST_NUMBER, numbered_deal
from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import VARIANTS, UnknownVariant, find_variant
from fairdeal_server.cli.options import fail
from fairdeal_server.text import plain

_NUMBERS = re.compile(r"\s*#?(-?[0-9]{1,30})\s*(?:(?:-|–|\.\.)\s*([0-9]{1,30})\s*)?")
_LARGEST_LAYOUT = 1 << 16


def solve(
    variant: Annotated[str, typer.Argument(help=f"One of {', '.join(VARIANTS)}.")],
    deals: Annotated[str, typer.Argument(help="FIRST[-LAST], a layout file, or - for a layout on standard input.")],
    par: Annotated[bool, typer.Option("--par", help="Look for the shortest line, and prove it.")] = False,
    seconds: Annotated[float, typer.Option(help="The budget for each deal, in seconds of CPU.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each deal.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a catalogue: each winnable deal, with par.")] = False,
    win_rate: Annotated[bool, typer.Option("--win-rate", help="Add how many simulated players win.")] = False,
) -> None:
    """Says whether deals can be won, how, and in how few moves."""
    try:
        rules = find_variant(variant)
    except UnknownVariant as error:
        raise typer.BadParameter(str(error), param_hint="VARIANT") from None
    if not 0 < seconds < math.inf:
        raise typer.BadParameter("It must be a number above 0", param_hint="--seconds")
    numbers = _numbers(deals)
    if as_csv and (as_json or not numbers):
        raise typer.BadParameter("It is for numbered deals, and can't be combined with --json", param_hint="--csv")
    layout = None if numbers else _layout(rules, deals)

    from fairdeal_server.solver import reports, solving
    from fairdeal_server.solver.search.budget import Budget

    if as_csv:
        print(reports.CSV_HEADER_WITH_WIN_RATE if win_rate else reports.CSV_HEADER)
    for number in _with_progress(numbers or [0]):
        solving.compile_kernels(rules)
        position = layout or rules.deal(numbered_deal(number))
        solution = solving.solve(rules, position, Budget(seconds=seconds), par=par or as_csv)
        report = reports.Report(
            rules, number or None, position, solution, with_par=par or as_csv, with_win_rate=win_rate
        )
        if as_csv:
            text = report.csv()
        elif as_json:
            text = report.json()
        else:
            text = report.text(with_line=len(numbers) <= 1)
        if text:
            print(text, flush=True)


def _numbers(typed: str) -> range:
    """Reads a range of numbers. It is empty if the text is none, and so names a file."""
    match = _NUMBERS.fullmatch(plain(typed))
    if not match:
        return range(0)
    first, last = int(match[1]), int(match[2] or match[1])
    if not 1 <= first <= last <= LAST_NUMBER:
        raise typer.BadParameter(f"Deals go from 1 to {LAST_NUMBER}, with the lower number first", param_hint="DEALS")
    return range(first, last + 1)


def _layout(variant: Variant, name: str) -> Layout:
    from fairdeal_server.solver.layouts.reading import read_layout
    from fairdeal_server.solver.layouts.typed_cards import BadLayout

    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(_LARGEST_LAYOUT + 1)
        if len(data) > _LARGEST_LAYOUT:
            raise BadLayout("This is far too long to be a layout")
        return read_layout(variant, text_files.decode(data))
    except OSError as error:
        problem = f"{name!r} is no deal number, range such as 1-100, or readable file ({error.strerror})"
        raise typer.BadParameter(problem, param_hint="DEALS") from None
    except UnicodeDecodeError:
        fail(f"{'standard input' if name == '-' else name} {text_files.NOT_TEXT}")
    except BadLayout as error:
        fail(f"{'standard input' if name == '-' else name}: {error}")


def _with_progress(numbers: Sequence[int]) -> Iterable[int]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # Rich keeps results above the bar by sending them to its own stream, which is wrong when they go to a file.
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    ) as progress:
        task = progress.add_task("Solving", total=len(numbers))
        for number in numbers:
            yield number
            progress.advance(task)
