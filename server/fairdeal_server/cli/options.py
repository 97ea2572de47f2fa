"""What the commands share: the flags that find an installation, and how they give up."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from fairdeal_server.settings import Settings
from fairdeal_server.settings.config import ConfigError, load_settings
from fairdeal_server.text import without_passwords

DataDir = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder for the database and fairdeal.toml.")]
DatabaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="postgresql://… or sqlite:///…")]
ConfigFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of settings.")]


def fail(message: object) -> NoReturn:
    typer.echo(f"fairdeal-server: {without_passwords(str(message))}", err=True)
    raise typer.Exit(1)


def assignments(typed: Iterable[str], taken_by: str, example: str) -> dict[str, str]:
    values = {}
    for assignment in typed:
        key, equals, value = assignment.partition("=")
        if not equals:
            fail(f"{taken_by} takes KEY=VALUE, as in {taken_by} {example}, and not {assignment!r}")
        values[key] = value
    return values


def settings_from(config: Path | None, /, **flags: object) -> Settings:
    try:
        return load_settings(flags, os.environ, config)
    except ConfigError as error:
        fail(error)
