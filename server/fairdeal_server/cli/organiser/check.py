"""`fairdeal-server check`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import fail
from fairdeal_server.cli.organiser.wiring import organising
from fairdeal_server.cli.output import progress, say
from fairdeal_server.text import counted

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation
    from fairdeal_server.operations.checking import Finding, Kind

SetAside = Annotated[bool, typer.Option("--set-aside", help="Also set aside the games whose records are damaged.")]
Force = Annotated[
    bool, typer.Option("--force", help="With --set-aside: also sound games that this release can't replay.")
]
Restore = Annotated[bool, typer.Option("--restore", help="Also bring back the games that were set aside, and replay.")]


@organising
def check(
    installation: "Installation", set_aside: SetAside = False, force: Force = False, restore: Restore = False
) -> None:
    """Replays every game, and recounts boards and seasons."""
    from fairdeal_server.operations.checking import Kind, findings

    if force and not set_aside:
        fail("--force only works together with --set-aside")
    kinds: Counter[Kind] = Counter()
    with progress(in_logs=True) as report:
        for finding in findings(installation.database, report):
            if (set_aside and finding.kind is Kind.DAMAGED) or (force and finding.kind is Kind.UNPLAYABLE):
                finding = _set_aside(installation, finding)
            elif restore and finding.kind is Kind.RESTORABLE:
                finding = _restore(installation, finding)
            say(finding.text)
            kinds[finding.kind] += 1
    _sum_up(kinds)


def _set_aside(installation: "Installation", finding: "Finding") -> "Finding":
    from fairdeal_server.core.organiser_log import record
    from fairdeal_server.features.games.set_aside import set_aside
    from fairdeal_server.operations.checking import Kind

    assert finding.game
    with installation.database.writing() as connection:
        set_aside(connection, installation.hooks, finding.game, finding.reason, installation.now())
        record(connection, installation.actor, "set a damaged game aside", f"game {finding.game.id}")
    return finding._replace(text=f"{finding.text}. It is now set aside", kind=Kind.SET_ASIDE)


def _restore(installation: "Installation", finding: "Finding") -> "Finding":
    from fairdeal_server.core.organiser_log import record
    from fairdeal_server.operations.checking import Kind
    from fairdeal_server.operations.restoring_games import restore

    game = finding.game
    assert game
    with installation.database.writing() as connection:
        if not restore(connection, installation.hooks, game.id, installation.now()):
            return finding
        record(connection, installation.actor, "brought back a game that was set aside", f"game {game.id}")
    return finding._replace(text=f"game {game.id} ({game.name}) replays, and counts again", kind=Kind.RESTORED)


def _sum_up(kinds: "Counter[Kind]") -> None:
    """Says how it went and what to do next, and exits with 1 if anything differs."""
    from fairdeal_server.operations.checking import Kind

    differences = kinds[Kind.DIFFERENCE] + kinds[Kind.DAMAGED] + kinds[Kind.UNPLAYABLE]
    aside = kinds[Kind.SET_ASIDE] + kinds[Kind.RESTORABLE]
    if kinds[Kind.RESTORED]:
        say(f"Restored {counted(kinds[Kind.RESTORED], 'game')}.")
    if differences:
        say(f"FAILED: {counted(differences, 'difference')}.")
    elif aside:
        say(f"Nothing differs, apart from {counted(aside, 'game')} set aside.")
    else:
        say("Nothing differs.")
    if kinds[Kind.UNPLAYABLE]:
        say("Where a game's checksums hold, this release is at fault. Go back to the one that it was played with.")
    if kinds[Kind.DAMAGED]:
        say("`fairdeal-server check --set-aside` takes the damaged games off the boards.")
    if kinds[Kind.RESTORABLE]:
        say("`fairdeal-server check --restore` brings back the games that replay.")
    if differences:
        raise typer.Exit(1)
