"""What the installer does to the database. The server is stopped meanwhile."""

import os
import pwd
import shutil
from contextlib import closing
from pathlib import Path

from sqlalchemy import inspect, select

from fairdeal_server.db import nodes, schema, server_lock
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.db.tables import players
from fairdeal_server.installer.machine import USER, InstallError, say
from fairdeal_server.operations.backups import write_checked_copy
from fairdeal_server.operations.dumps import postgres, sqlite
from fairdeal_server.operations.dumps.files import drafted
from fairdeal_server.operations.kept_copies import suffix
from fairdeal_server.settings import PRIVACY, Settings, stored_settings
from fairdeal_server.settings.config import load_settings

_USUAL_FOLDER = ".local/share/fairdeal"  # in a home folder


def _opened(settings: Settings) -> closing[Database]:
    return closing(server_lock.for_command(database_url(settings.database, settings.data_dir)))


def has_database(settings: Settings) -> bool:
    with _opened(settings) as database:
        if database.file:
            return database.file.exists()
        with database.reading() as connection:
            return inspect(connection).has_table("alembic_version")


def has_players(settings: Settings) -> bool:
    with _opened(settings) as database, database.reading() as connection:
        return inspect(connection).has_table("players") and connection.scalar(select(players.c.id).limit(1)) is not None


def save_copy(settings: Settings) -> Path:
    """Backs the database up, in place of the copy from the last upgrade. Refuses while another node is running."""
    with _opened(settings) as database, server_lock.without_servers(database):
        copy = settings.data_dir / f"before-upgrade{suffix(database)}"
        write_checked_copy(database, copy)
    return copy


def put_back(settings: Settings, copy: Path | None) -> None:
    """Makes the database just as the copy has it, schema and all. With no copy, it removes a new SQLite file."""
    with _opened(settings) as database:
        if database.file:
            sqlite.put_back(copy, database.file)
        elif copy:
            with database.writing() as connection:
                postgres.replace_tables(copy, connection)


def find_club(given: Path | None) -> Settings | None:
    """Returns the settings of the club to bring along: the given folder's, or that of whoever ran sudo."""
    folder = given or Path(pwd.getpwnam(os.environ.get("SUDO_USER", "root")).pw_dir) / _USUAL_FOLDER
    club = load_settings({"data_dir": folder}, {})
    with _opened(club) as database:
        if not database.file:
            raise InstallError(
                f"The club in {folder} is on PostgreSQL. Copy its `database` setting into /etc/fairdeal.toml, with "
                'the line data_dir = "/var/lib/fairdeal", and run this again.'
            )
        if not database.file.exists():
            if given:
                raise InstallError(f"{folder} holds no club. Give the folder that `scripts/serve` names as it starts.")
            say(f"There is no club in {folder} to bring along. For one elsewhere, run this again with --from FOLDER.")
            return None
        if server_lock.running_servers(database):
            raise InstallError(f"The club in {folder} is running. Stop it, and run this again to bring it along.")
    return club


def copy_club(club: Settings, settings: Settings) -> None:
    """Copies the club's database, as root. The original stays as it is."""
    with _opened(club) as source, _opened(settings) as target:
        assert target.file
        sqlite.put_back(None, target.file)  # An installation without players may be there.
        with drafted(target.file) as draft:
            write_checked_copy(source, draft)
            shutil.chown(draft, USER, USER)


def adopt_club(settings: Settings) -> str | None:
    """Makes a copied club ready for its new place, and returns the address that it had.

    What its flags had set becomes the organiser's choice. It turns private, as it may now be on the internet.
    """
    with _opened(settings) as database:
        schema.migrate(database)
        with database.writing() as connection:
            stored_settings.keep_fixed(connection)
            stored_settings.tighten(connection, {key: values[1] for key, values in PRIVACY.items()})
            return nodes.last_address(connection)
