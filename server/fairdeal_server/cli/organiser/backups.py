"""`fairdeal-server backup`, `restore` and `move-to-postgres`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import fail
from fairdeal_server.cli.organiser.wiring import organising_any_schema
from fairdeal_server.cli.output import progress, say
from fairdeal_server.text import counted, harmless

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation
    from fairdeal_server.operations.carrying_over import CarriedOver


@organising_any_schema
def backup(
    installation: "Installation",
    file: Annotated[str, typer.Argument(help="The file to write, or a folder for one that is named by the time.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Saves the whole database to a file, also during play."""
    from fairdeal_server.operations.backups import back_up

    if file.endswith(("/", os.sep)) and not Path(file).is_dir():  # a Path drops the slash, and would name a file
        fail(harmless(f"There is no folder {file}"))
    written = back_up(installation.database, Path(file), installation.now(), force=force)
    say(f"Saved {installation.database} in {written} ({counted(written.stat().st_size, 'byte')}).")
    say("It holds the secret behind every future deal, so keep it private.")


@organising_any_schema
def restore(
    installation: "Installation",
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the data that is there.")] = False,
    as_it_was: Annotated[
        bool,
        typer.Option(
            "--as-it-was", help="Keep the backup's accounts, invitations and keys: for a move, or to undo a deletion."
        ),
    ] = False,
) -> None:
    """Checks a backup, and puts it in a stopped server. Bans, deletions and revocations since then still hold."""
    from fairdeal_server.operations import restoring

    copy, carried_over = restoring.restore(
        installation.database,
        file,
        installation.settings,
        installation.hooks,
        installation.now(),
        force=force,
        as_it_was=as_it_was,
    )
    say(f"Restored {file} into {installation.database}.")
    if copy:
        say(f"What was there is kept as {copy}")
    if as_it_was:
        say("Accounts, sign-ins, invitations and keys are as they were in the backup.")
    else:
        _tell_of_revocations(carried_over)
    if carried_over.cancelled:
        say(f"Cancelled, as results were lost: {', '.join(carried_over.cancelled)}.")
    if carried_over.annulled:
        say(f"Annulled, as results were lost: {', '.join(carried_over.annulled)}.")
    elif not carried_over.has_read_replaced:
        say("If anyone played today's deals after this backup, annul the day, as they could play them again.")


def _tell_of_revocations(carried_over: "CarriedOver") -> None:
    codes = counted(carried_over.revoked, "code")
    if not carried_over.has_read_replaced:
        say(
            f"There was no later database of this server to read, so every invitation and key is revoked ({codes}).",
            "Repeat any ban, deletion or reset of a sign-in that came after the backup.",
        )
        return
    accounts = f"{counted(carried_over.banned, 'ban')}, {counted(carried_over.deleted, 'deleted account')}"
    say(f"Carried over: {accounts}, and the end of {counted(carried_over.signed_out, 'sign-in')} and {codes}.")
    if carried_over.locked_out:
        say(f"These players need their sign-in reset: {', '.join(carried_over.locked_out)}.")


@organising_any_schema
def move_to_postgres(
    installation: "Installation",
    url: Annotated[str, typer.Argument(help="An empty database: postgresql://user@host/name.")],
) -> None:
    """Copies SQLite into PostgreSQL, and compares them."""
    from fairdeal_server.operations import backups

    with progress(in_logs=True) as report:
        sizes = backups.move_to_postgres(
            installation.database, url, installation.settings.data_dir, installation.now(), report
        )
    copied = ", ".join(counted(sizes[f"{noun}s"], noun) for noun in ("player", "game"))
    say(
        f"Copied {copied}: {counted(sum(sizes.values()), 'row')} in all, each the same in both databases.",
        f"Set `database` to the PostgreSQL URL, and start the server. {installation.database} is left as it was.",
    )
