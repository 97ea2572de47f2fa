"""What the commands share: the flags that find an installation, asking before an action, and giving up."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from fairdeal_server.settings import Settings
from fairdeal_server.settings.config import ConfigError, load_settings
from fairdeal_server.text import harmless, without_passwords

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


Force = Annotated[bool, typer.Option("--force", help="Don't ask first.")]


def confirm(action: str, question: str) -> None:
    """Asks before an action that can't be undone. Off a terminal there is nobody to ask, so it refuses."""
    if not sys.stdin.isatty():
        fail(harmless(f"{action} can't be undone. To do it, add --force"))
    typer.confirm(harmless(question), abort=True)


def group_that_hides(without_secrets: Callable[[str], str]) -> type[TyperGroup]:
    """Returns a group of commands whose complaints about an argument don't quote a secret in it."""

    class Commands(TyperGroup):
        def invoke(self, ctx: Any) -> Any:
            try:
                return super().invoke(ctx)
            except Exception as error:
                if isinstance(message := vars(error).get("message"), str):
                    vars(error)["message"] = without_secrets(message)
                raise

    return Commands
