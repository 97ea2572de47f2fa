"""`fairdeal-server serve`."""

from typing import Annotated

import typer

from fairdeal_server.cli.options import ConfigFile, DatabaseUrl, DataDir, assignments, settings_from
from fairdeal_server.logs import configure_logging


def serve(
    host: Annotated[str | None, typer.Option(help="127.0.0.1 unless set. 0.0.0.0 lets other machines in.")] = None,
    port: Annotated[int | None, typer.Option(help="8765 unless set.")] = None,
    data_dir: DataDir = None,
    database: DatabaseUrl = None,
    config: ConfigFile = None,
    name: Annotated[str | None, typer.Option(help="The name that players see.")] = None,
    time_zone: Annotated[str | None, typer.Option(help="Whose midnight brings new deals: Europe/Oslo.")] = None,
    registration: Annotated[str | None, typer.Option(help="open, invitation or closed.")] = None,
    rest_days: Annotated[str | None, typer.Option(help="Days without points that break no streak: sat,sun.")] = None,
    others: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Any setting in docs/settings.md.")
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Lifts the limits, for tests and benchmarks.")
    ] = False,
) -> None:
    """Runs the server until Ctrl-C or SIGTERM."""
    configure_logging()
    flags: dict[str, object] = {**assignments(others or [], "--set", "undo=false")}
    named = {
        "host": host,
        "port": port,
        "data_dir": data_dir,
        "database": database,
        "name": name,
        "rest_days": rest_days,
    }
    named |= {"time_zone": time_zone, "registration": registration, "rate_limits": False if no_rate_limits else None}
    settings = settings_from(config, **flags | {key: value for key, value in named.items() if value is not None})
    configure_logging(settings.log_format)

    from fairdeal_server.cli.process import run_server

    # An organiser's command needs the same ones to find this server's database.
    place = {
        "--config": config,
        "--data-dir": flags.get("data_dir", data_dir),
        "--database": flags.get("database", database),
    }
    run_server(settings, [str(word) for flag, value in place.items() if value for word in (flag, value)])
