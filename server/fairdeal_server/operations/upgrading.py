"""Makes a database ready for this version, as the server starts."""

import logging
from functools import partial

from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, DatabaseDamaged, StoreError
from fairdeal_server.operations.backups import write_checked_copy
from fairdeal_server.operations.kept_copies import KeptCopies, installation_id
from fairdeal_server.settings import Settings

log = logging.getLogger(__name__)


def upgrade(database: Database, settings: Settings) -> bool:
    """Migrates the database, and returns whether it is a new one.

    One with an older schema is backed up first, and is refused untouched if that fails.
    """
    back_up = partial(_back_up, database, settings) if settings.backup_before_upgrade else None
    return schema.migrate(database, before_upgrade=back_up) is None


def _back_up(database: Database, settings: Settings, revision: str) -> None:
    with database.reading() as connection:
        copies = KeptCopies(database, settings, installation_id(connection))
    file = copies.file_for_upgrade(revision)
    try:
        if not database.file:
            copies.make_folder()
        write_checked_copy(database, file)
    except DatabaseDamaged:
        raise
    except (OSError, StoreError) as error:
        reason = f"Can't write {file}: {error.strerror}" if isinstance(error, OSError) else error
        raise StoreError(
            f"It needs an upgrade, and is left as it is, because it couldn't be backed up first. {reason}. "
            "Mend that and start again. Or make a backup of your own, and start with --set backup_before_upgrade=false"
        ) from None
    log.info("backed up the database before migrating it", extra={"file": str(file)})
