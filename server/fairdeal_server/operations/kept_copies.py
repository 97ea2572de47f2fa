"""The copies of the database that Fairdeal makes unasked: what they are called, and when they are deleted.

A copy is deleted only when newer ones have taken its place, and never for its age. So neither a wrong clock nor a run
of failed backups can empty the folder. Only a file with one of the exact names below is ever deleted.
"""

import errno
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from fairdeal_server.clock import to_datetime, to_ms
from fairdeal_server.db.database import Database
from fairdeal_server.db.tables import secrets
from fairdeal_server.operations.dumps.files import sweep_drafts
from fairdeal_server.operations.dumps.sqlite import SIDE_FILES
from fairdeal_server.settings import Settings

_SECRET = select(secrets.c.value).where(secrets.c.name == "deals")


def has_secret(connection: Connection) -> bool:
    return connection.scalar(_SECRET) is not None


def installation_id(connection: Connection) -> str:
    """Returns eight hex digits that outlast restores, upgrades and a move to PostgreSQL.

    They are a hash of the secret behind the deals, which every schema has, and they give nothing of it away.
    """
    return sha256(f"installation {connection.scalar(_SECRET)}".encode()).hexdigest()[:8]


Occasion = Literal["daily", "manual"]

MOST_SAFETY_COPIES = 3  # from upgrades, and as many from restores

_STAMP_FORMAT = "%Y-%m-%d-%H%M%S"
_STAMP = r"\d{4}-\d\d-\d\d-\d{6}"
_BACKUP = re.compile(rf"fairdeal-({_STAMP})-(daily|manual)-([0-9a-f]{{8}})\.(db|dump)")


class Backup(NamedTuple):
    made_ms: int
    occasion: str
    installation_id: str
    file: Path


def stamp(now: int) -> str:
    return to_datetime(now).strftime(_STAMP_FORMAT)


def suffix(database: Database) -> str:
    return ".db" if database.file else ".dump"


class KeptCopies:
    """The copies of one installation.

    A backup's name has the installation's id. So a database that is new by mistake never pushes out the real one's.
    """

    def __init__(self, database: Database, settings: Settings, installation_id: str) -> None:
        self.folder = settings.backup_folder
        self._settings = settings
        self._database = database
        self._installation_id = installation_id

    def make_folder(self) -> None:
        """Makes the usual folder, but never a `backup_dir`.

        If that is missing, so is its disk, and a new folder would lie on the wrong one without anybody noticing.
        """
        self._settings.data_dir.mkdir(0o700, parents=True, exist_ok=True)
        if not self._settings.backup_dir:
            self.folder.mkdir(0o700, exist_ok=True)
        elif not self.folder.is_dir():
            raise FileNotFoundError(errno.ENOENT, "It doesn't exist. Is its disk mounted?")

    def file_for_backup(self, occasion: Occasion, now: int) -> Path:
        return self.folder / f"fairdeal-{stamp(now)}-{occasion}-{self._installation_id}{suffix(self._database)}"

    def file_for_upgrade(self, revision: str) -> Path:
        if file := self._database.file:
            return file.with_name(f"{file.name}.schema-{revision}.bak")
        return self.folder / f"fairdeal-{self._installation_id}.schema-{revision}.dump"

    def file_for_replaced_dump(self, now: int) -> Path:
        return _unused(self.folder / f"fairdeal-{self._installation_id}.replaced-{stamp(now)}", ".dump")

    def backups(self, occasion: Occasion) -> list[Backup]:
        """Returns this installation's backups, oldest first."""
        own = [backup for backup in _backups_in(self.folder) if backup.installation_id == self._installation_id]
        return [backup for backup in own if backup.occasion == occasion]

    def newest_backup(self, now: int) -> Backup | None:
        """Returns this installation's newest backup, leaving out any that a wrong clock has dated ahead."""
        return max(
            (each for each in self.backups("daily") + self.backups("manual") if each.made_ms <= now), default=None
        )

    def backups_of_others(self) -> list[Backup]:
        """Returns other installations' backups, oldest first."""
        return [backup for backup in _backups_in(self.folder) if backup.installation_id != self._installation_id]

    def prune(self, days: int, now: int) -> None:
        """Keeps the daily backups of so many days, and deletes what those have outlived. With 0, all backups stay."""
        sweep_drafts(self.folder)
        oldest_kept = self._prune_backups(days, now) if days else None
        outlived_before = oldest_kept.file.stat().st_mtime if oldest_kept else 0
        for occasion in (r"schema-\d{4}", rf"replaced-{_STAMP}(-\d+)?"):
            dumps = _matching(self.folder, rf"fairdeal-{self._installation_id}\.{occasion}\.dump")
            _prune_safety_copies(dumps, outlived_before)
        if self._database.file:
            prune_beside(self._database.file, outlived_before)

    def _prune_backups(self, days: int, now: int) -> Backup | None:
        """Returns the oldest daily backup that stays, once there is a full set of them."""
        daily, manual = self.backups("daily"), self.backups("manual")
        # One that a wrong clock has dated ahead takes no place among the kept. It goes when they are a full set.
        kept_daily = [backup for backup in daily if backup.made_ms <= now][-days:]
        kept_manual = [backup for backup in manual if backup.made_ms <= now][-1:]
        if len(kept_daily) == days:
            kept = kept_daily + [backup for backup in kept_manual if backup.made_ms >= kept_daily[0].made_ms]
        else:
            kept = daily + kept_manual + [backup for backup in manual if backup.made_ms > now]
        for backup in daily + manual:
            if backup not in kept:
                backup.file.unlink(missing_ok=True)
        return kept_daily[0] if len(kept_daily) == days else None


def file_for_replaced(file: Path, now: int) -> Path:
    """Returns an unused name for the copy of a SQLite database that a restore replaces."""
    return _unused(Path(f"{file.resolve()}.replaced-{stamp(now)}"), "")


def _unused(stem: Path, ending: str) -> Path:
    names = (f"{stem}-{number}{ending}" if number else f"{stem}{ending}" for number in count())
    return next(path for path in map(Path, names) if not path.exists())


def prune_beside(file: Path, outlived_before: float = 0) -> None:
    """Prunes what upgrades and restores have left beside a SQLite database."""
    real = file.resolve()
    sweep_drafts(real.parent)
    upgrade = rf"{re.escape(file.name)}\.schema-\d{{4}}"
    for draft in _matching(file.parent, rf"{upgrade}\.partial(-journal)?"):  # of a release before 0.3.0
        draft.unlink(missing_ok=True)
    _prune_safety_copies(_matching(file.parent, rf"{upgrade}\.bak"), outlived_before)
    _prune_safety_copies(_matching(real.parent, rf"{re.escape(real.name)}\.replaced-{_STAMP}(-\d+)?"), outlived_before)


def _prune_safety_copies(files: Sequence[Path], outlived_before: float) -> None:
    """Keeps the newest copy, then the first of each of the latest days, and then the newest others.

    When an organiser tries one backup after another, the first copy of that day is the one with the real data.
    """
    written = {file: file.stat().st_mtime for file in files}
    oldest_first = sorted(files, key=lambda file: (written[file], file.name))
    first_of_day: dict[date, Path] = {}
    for file in oldest_first:
        first_of_day.setdefault(datetime.fromtimestamp(written[file], UTC).date(), file)
    wanted = [file for file in oldest_first if file in first_of_day.values() or file == oldest_first[-1]]
    others = [file for file in oldest_first if file not in wanted]
    kept = [*others, *wanted][-MOST_SAFETY_COPIES:]
    for file in files:
        if file not in kept or written[file] < outlived_before:
            for side in (*SIDE_FILES, ""):
                Path(f"{file}{side}").unlink(missing_ok=True)


def _backups_in(folder: Path) -> list[Backup]:
    backups = []
    for file in folder.glob("fairdeal-*"):
        if (found := _BACKUP.fullmatch(file.name)) and file.is_file():
            with suppress(ValueError):  # no such date, so the file is not one of ours
                made = datetime.strptime(found[1], _STAMP_FORMAT).replace(tzinfo=UTC)
                backups.append(Backup(made_ms=to_ms(made), occasion=found[2], installation_id=found[3], file=file))
    return sorted(backups)


def _matching(folder: Path, pattern: str) -> list[Path]:
    return [file for file in folder.glob("*") if re.fullmatch(pattern, file.name) and file.is_file()]
