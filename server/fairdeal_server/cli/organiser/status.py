"""`fairdeal-server status`."""

from typing import TYPE_CHECKING

from fairdeal_server.cli.organiser.wiring import local_time, organising
from fairdeal_server.cli.output import say_table
from fairdeal_server.clock import DAY, HOUR, MINUTE
from fairdeal_server.text import counted

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation


@organising
def status(installation: "Installation") -> None:
    """Says whether a server is running, what it holds, and what is wrong."""
    from fairdeal_server.operations.status import read_status

    installation.database.check_file()
    found = read_status(installation.database, installation.now())
    totals, nodes = found.totals, "" if installation.database.file else f", {counted(found.servers, 'node')}"
    rows = [
        ("Database", f"{installation.database} (schema {found.schema})"),
        ("Server", f"running{nodes}" if found.servers else "not running"),
    ]
    if day := found.newest_day:
        ends = f"{'ends' if installation.now() < day.ends_ms else 'ended'} {local_time(installation, day.ends_ms)}"
        annulled = ", annulled" if day.annulled else ""
        rows.append(("Newest day", f"{day.date}, {ends} {installation.settings.time_zone}{annulled}"))
        for variant, size in found.on_the_boards.items():
            rows.append(("", f"{variant}: par {day.dailies[variant].par}, {counted(size, 'result')}"))
    rows += [
        ("Last backup", _when(installation, found.last_backup_ms)),
        ("Copied away", _when(installation, found.last_sent_ms)),
        ("Deals ready", f"up to {found.prepared_until}" if found.prepared_until else "none yet"),
        ("Players", f"{totals.players:,} ({counted(totals.bots, 'bot')}, {totals.banned:,} banned)"),
        ("Games", f"{totals.games:,} ({totals.unfinished:,} unfinished, {totals.set_aside:,} set aside)"),
        ("Flagged", f"{counted(totals.flagged, 'result')} on the boards"),
        ("Invitations", f"{found.invitations:,} open"),
    ]
    say_table([*rows, *(("TROUBLE", trouble) for trouble in found.troubles)])


def _when(installation: "Installation", moment_ms: int | None) -> str:
    if moment_ms is None:
        return "none yet"
    age = max(0, installation.now() - moment_ms)
    if age >= 2 * DAY:
        ago = counted(age // DAY, "day")
    elif age >= HOUR:
        ago = counted(age // HOUR, "hour")
    else:
        ago = counted(age // MINUTE, "minute")
    return f"{local_time(installation, moment_ms)}, {ago} ago"
