"""`fairdeal-server days`."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import Force, confirm
from fairdeal_server.cli.organiser.wiring import group, local_time, organising
from fairdeal_server.cli.output import progress, say
from fairdeal_server.text import counted

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

app = group("Annuls a day after an outage, and withdraws days after a wrong clock.")

Date = Annotated[str, typer.Argument(help="Such as 2026-12-25, today or yesterday.")]


@app.command()
@organising
def annul(installation: "Installation", date: Date) -> None:
    """Leaves a day out of the seasons. It breaks nobody's streak."""
    say(
        f"{_set_annulled(installation, date, annulled=True)} is annulled: "
        "the seasons leave it out, and it breaks no streak."
    )


@app.command()
@organising
def restore(installation: "Installation", date: Date) -> None:
    """Makes an annulled day count again."""
    day = _set_annulled(installation, date, annulled=False)
    say(f"{day} counts for the seasons and for streaks.")


@app.command()
@organising
def withdraw(installation: "Installation", force: Force = False) -> None:
    """Takes back the days that a wrong clock opened too early."""
    from fairdeal_server.core.organiser_log import record
    from fairdeal_server.db.server_lock import running_servers
    from fairdeal_server.features.dailies.withdrawal import false_days
    from fairdeal_server.features.tournaments.clock_corrections import wrongly_timed
    from fairdeal_server.node.heartbeat import duration
    from fairdeal_server.operations.clock_correction import needed_set_back, set_clock_back

    database, is_running = installation.database, bool(running_servers(installation.database))
    with database.reading() as connection:
        if not (set_back := needed_set_back(connection, installation.now(), servers_are_running=is_running)):
            say("The server's time isn't ahead of this machine's, so there is nothing to withdraw.")
            return
        found = false_days(connection, set_back)
    action = f"back by {duration(set_back.by_ms)}, to {local_time(installation, set_back.now_ms)}"
    if not force:
        action += f", and withdrawing {counted(len(found.opened_early), 'day')}"
        confirm(f"Setting the server's time {action},", f"This is setting the server's time {action}. Go on?")
    with database.writing() as connection:
        events = wrongly_timed(connection, set_back)
        set_clock_back(connection, installation.hooks, set_back)
        withdrawn = f"by {duration(set_back.by_ms)}, withdrawing {counted(len(found.opened_early), 'day')}"
        record(connection, installation.actor, "set the server's time back", withdrawn)
    say(
        f"The server's time is set back by {duration(set_back.by_ms)}.",
        *(f"{date} is withdrawn: its games are practice, and it will get new deals." for date in found.opened_early),
        *(f"{date} closed too early. It stays closed, and is annulled." for date in found.closed_early),
        *(f"{event.name} is back as it was planned, as nobody had seen its cards." for event in events.unseen),
        *(f"{event.name} started or ended too early. It stays so, as its cards were seen." for event in events.seen),
    )


def _set_annulled(installation: "Installation", typed_date: str, annulled: bool) -> str:
    from fairdeal_server.db.database import DatabaseDown
    from fairdeal_server.features.leaderboards import annulment, recounts

    with installation.database.writing() as connection:
        date = annulment.set_annulled(connection, installation.actor, installation.hooks, typed_date, annulled)
        total = recounts.players_left(connection)
        is_unfinished = recounts.is_recounting(connection)
    try:
        with progress() as report:
            while is_unfinished:
                with installation.database.writing() as connection:
                    began = time.monotonic()
                    recounts.go_on(connection)
                    left, is_unfinished = recounts.players_left(connection), recounts.is_recounting(connection)
                report("Recounting the seasons", max(total - left, 0), max(total, 1))
                # SQLite has no queue for its lock: a writer that waits only looks again now and then.
                time.sleep(time.monotonic() - began)
    except (KeyboardInterrupt, DatabaseDown):
        typer.echo("The seasons are only partly recounted. The server finishes that by itself", err=True)
        raise
    return date
