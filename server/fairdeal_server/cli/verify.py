"""`fairdeal-server verify`."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import fail
from fairdeal_server.cli.output import progress, say
from fairdeal_server.text import counted, harmless, plain_choice

if TYPE_CHECKING:
    from fairdeal_protocol.archive import ArchiveFile

_MOST_SHOWN = 20


def verify(
    file: Annotated[Path, typer.Argument(help="A file that `fairdeal archive` saved, or - for standard input.")],
    commitments: Annotated[
        list[str] | None,
        typer.Option("--commitment", metavar="HASH", help="A deal's hash as you kept it on the day. Repeatable."),
    ] = None,
) -> None:
    """Checks a day's or a tournament's archive: its deals, games and ranks."""
    from fairdeal_server.audit.archive import archive_faults
    from fairdeal_server.audit.reading import BadArchive, read_archive

    kept = ["".join(plain_choice(typed).split()) for typed in commitments or []]
    if not all(re.fullmatch("[0-9a-f]{64}", each) for each in kept):
        raise typer.BadParameter("A hash has 64 hexadecimal digits", param_hint="--commitment")
    try:
        archive = read_archive(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes())
    except OSError as error:
        fail(harmless(f"Can't read {file}: {error.strerror}"))
    except BadArchive as error:
        fail(harmless(f"{file}: {error}"))
    with progress() as report:
        faults = list(archive_faults(archive, kept, report))
    if faults:
        say(*_first_few(faults), f"FAILED: the archive has {counted(len(faults), 'fault')}.")
        raise typer.Exit(1)
    say(*_summary(archive, kept), f"Verified: the archive of {archive.date} is sound.")


def _summary(archive: "ArchiveFile", kept: Sequence[str]) -> Iterator[str]:
    from fairdeal_server.audit.deals import described

    for deal in archive.deals:
        games = counted(len(deal.games), "game")
        name = archive.key_of(deal)
        yield f"{name}: the seed deals these cards, par {len(deal.par_line)} wins, {games} replayed and ranked"
        yield f"  hash {deal.commitment}"
        if deal.commitment in kept:
            yield "  is the one that you kept"
        elif deal.commitment == archive.commitments_seen.get(name):
            yield "  is the one that whoever saved this file was shown on the day"
        else:
            yield "  was NOT compared with one from the day. If you kept that, give it with --commitment"
        for withdrawn in deal.withdrawn:
            if withdrawn in (*kept, archive.commitments_seen.get(name)):
                yield f"  the server withdrew the hash {withdrawn}, which was kept, after a wrong clock"
            else:
                yield f"  the server withdrew the hash {withdrawn}, after a wrong clock"
        if deal.rest_day:
            yield "  it was a rest day, which gave no points"
        if deal.annulled:
            yield "  the organiser annulled this day"
        unranked = [f"taken off the board by the organiser: {described(g)}" for g in deal.games if g.rank is None]
        yield from (f"  {line}" for line in _first_few(unranked))


def _first_few(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_SHOWN
    return [*lines[:_MOST_SHOWN], f"and {more:,} more"] if more > 0 else list(lines)
