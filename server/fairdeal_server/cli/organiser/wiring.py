"""Finds the installation that an organiser's command is for, and turns what goes wrong into one line."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from fairdeal_server.cli.options import ConfigFile, DatabaseUrl, DataDir, fail, settings_from
from fairdeal_server.clock import system_clock, to_datetime
from fairdeal_server.text import harmless

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

Command = Callable[..., None]

_FLAGS = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
    for name, kind in {"data_dir": DataDir, "database": DatabaseUrl, "config": ConfigFile}.items()
]


def group(summary: str) -> typer.Typer:
    return typer.Typer(help=summary, no_args_is_help=True, rich_markup_mode=None)


def organising(command: Command) -> Command:
    """Decorates a command whose first parameter is an `Installation`. Its database has this version's schema."""
    return _with_installation(command, is_checked=True)


def organising_any_schema(command: Command) -> Command:
    """Decorates a command that decides for itself which databases it takes."""
    return _with_installation(command, is_checked=False)


def local_time(installation: "Installation", ms: int) -> str:
    from zoneinfo import ZoneInfo

    return f"{to_datetime(ms).astimezone(ZoneInfo(installation.settings.time_zone)):%Y-%m-%d %H:%M}"


def _with_installation(command: Command, *, is_checked: bool) -> Command:
    @wraps(command)
    def run(*, data_dir: Path | None, database: str | None, config: Path | None, **arguments: Any) -> None:
        with _installation(data_dir, database, config, is_checked) as installation:
            command(installation, **{name: _storable(value) for name, value in arguments.items()})

    parameters = [*list(inspect.signature(command).parameters.values())[1:], *_FLAGS]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _storable(argument: object) -> object:
    """Bytes that the locale can't read arrive as lone surrogates, which no database takes."""
    if isinstance(argument, str) and any("\ud800" <= letter <= "\udfff" for letter in argument):
        fail(f"'{harmless(argument[:40])}' isn't valid text. Is this terminal set to UTF-8?")
    return argument


@contextmanager
def _installation(
    data_dir: Path | None, url: str | None, config: Path | None, is_checked: bool
) -> Iterator["Installation"]:
    from fairdeal_server.app import subscribed_hooks
    from fairdeal_server.cli.organiser.installation import Installation
    from fairdeal_server.core.refusal import Refusal
    from fairdeal_server.db import server_lock
    from fairdeal_server.db.database import StoreError, database_url
    from fairdeal_server.settings import stored_settings

    settings = settings_from(config, data_dir=data_dir, database=url)
    database = None
    try:
        with closing(server_lock.for_command(database_url(settings.database, settings.data_dir))) as database:
            if is_checked:
                server_lock.check_is_current(database)
                with database.reading() as connection:
                    settings = stored_settings.in_force(connection, settings)
            yield Installation(settings, database, subscribed_hooks(), system_clock)
    except Refusal as error:
        fail(harmless(str(error)))
    except StoreError as error:
        fail(harmless(f"Can't use the database {database}. {error}" if database else str(error)))
    except BrokenPipeError:
        raise  # as in `players list | head`. Typer ends quietly on it
    except OSError as error:
        fail(harmless(f"Can't use {error.filename or database}: {error.strerror}"))
