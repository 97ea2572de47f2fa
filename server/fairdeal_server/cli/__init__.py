"""The `fairdeal-server` command. Each command imports what it needs when it runs, so that `--help` is quick."""

from typing import Annotated

import typer

from fairdeal_server.cli.options import group_that_hides
from fairdeal_server.cli.organiser import (
    backups,
    clubs,
    days,
    holidays,
    invitations,
    keys,
    organisers,
    players,
    results,
    settings,
    tournaments,
    webhooks,
)
from fairdeal_server.cli.organiser.check import check
from fairdeal_server.cli.organiser.log import log
from fairdeal_server.cli.organiser.status import status
from fairdeal_server.cli.serve import serve
from fairdeal_server.cli.solve import solve
from fairdeal_server.cli.verify import verify
from fairdeal_server.text import without_passwords

app = typer.Typer(
    cls=group_that_hides(without_passwords),  # of a database's URL
    help="Runs and looks after a Fairdeal server.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, status, log, check, backups.backup, backups.restore, backups.move_to_postgres, verify, solve):
    app.command()(command)
app.add_typer(organisers.app, name="organisers")
app.add_typer(settings.app, name="settings")
app.add_typer(invitations.app, name="invitations")
app.add_typer(players.app, name="players")
app.add_typer(results.app, name="results")
app.add_typer(days.app, name="days")
app.add_typer(holidays.app, name="holidays")
app.add_typer(webhooks.app, name="webhooks")
app.add_typer(keys.app, name="keys")
app.add_typer(clubs.app, name="clubs")
app.add_typer(tournaments.app, name="tournaments")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"fairdeal-server {version('fairdeal')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Takes the options that come before a command."""


def main() -> None:
    app(prog_name="fairdeal-server")
