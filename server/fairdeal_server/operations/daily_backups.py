"""The server's own backups: one each day, and one whenever an organiser asks in the console.

The folder is the only record of which exist, so a backup that has been deleted is made again. Nodes that share a data
folder take turns and make one between them. Nodes on different machines each keep a full set.
"""

import asyncio
import errno
import logging
import math
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from pathlib import Path
from threading import Event
from zoneinfo import ZoneInfo

from filelock import FileLock, Timeout
from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, console_requests, replies
from fairdeal_server import metrics
from fairdeal_server.clock import HOUR, MINUTE, SECOND, to_datetime
from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.tasks import SingleFlight
from fairdeal_server.db import backup_times
from fairdeal_server.db.database import DatabaseDamaged, DatabaseDown, StoreError
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_route
from fairdeal_server.features.dailies import days
from fairdeal_server.operations import kept_copies
from fairdeal_server.operations.backup_command import BackupCommand
from fairdeal_server.operations.backups import write_checked_copy
from fairdeal_server.operations.dumps.postgres import UnfitTool
from fairdeal_server.operations.kept_copies import KeptCopies, Occasion
from fairdeal_server.scoring.day_bounds import GRACE
from fairdeal_server.settings import Settings

log = logging.getLogger(__name__)

DUE_AFTER_MIDNIGHT = GRACE + 10 * MINUTE  # yesterday has closed by then, so the backup has its final results
LOOK_EVERY = MINUTE
RETRY_AFTER = 5 * MINUTE
OVERDUE_AFTER = HOUR
BACK_UP_COST = 20


class DailyBackups(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        self._context = context
        self._database = context.store.database
        self._copies: KeptCopies | None = None  # known once the database has been read
        self._thread = ThreadPoolExecutor(1, "backups")  # so one is made at a time
        self._stop = Event()
        self._runs: SingleFlight[None] = SingleFlight()
        self._failures: dict[Occasion, str] = {}  # since the last backup that was made
        self._busy_since_ms: int | None = None  # by the monotonic clock
        self._daily = Chore(self._back_up_if_due)
        self._backup_command = BackupCommand(context, self._kept_copies)
        self.chores = [self._daily, self._backup_command.chore, Chore(self.watch, longest_sleep_seconds=60)]
        self.routes = [
            console_route(context, console_requests.BackUp, self.back_up_now, cost=BACK_UP_COST, is_slow=True)
        ]

    async def back_up_now(self, organiser: Organiser, _: console_requests.BackUp) -> replies.Ok:
        """Makes a backup. Whoever asks while one is being made, as a resend does, gets that one's outcome."""
        await self._runs.join("manual", lambda: self._back_up_for(organiser))
        return replies.Ok()

    async def watch(self) -> None:
        """Keeps the metric of the last backup's age, and reports a backup that hangs."""
        clock = self._context.now
        if self._busy_since_ms is not None and clock.monotonic() - self._busy_since_ms >= OVERDUE_AFTER:
            self._context.troubles.note("backup", "A backup began over an hour ago, and hasn't finished")
        made_ms = await self._context.store.read(backup_times.newest)
        metrics.BACKUP_AGE.set(math.inf if made_ms is None else max(0, clock() - made_ms) / SECOND)

    async def close(self) -> None:
        self._stop.set()
        await self._runs.cancel_all()
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)

    async def _back_up_if_due(self) -> int:
        """Makes the day's backup unless the folder has it, and returns when to look again."""
        clock = self._context.now
        with suppress(Timeout):  # another node is making it
            await self._runs.join("daily", lambda: self._run("daily", clock.trusted(), actor=None))
        return clock() + (RETRY_AFTER if "daily" in self._failures else LOOK_EVERY)

    async def _back_up_for(self, organiser: Organiser) -> None:
        clock = self._context.now
        try:
            await self._run("manual", clock.trusted(), actor=Actor(organiser.player.id, clock()))
        except Timeout:
            raise Refusal(ErrorCode.UNAVAILABLE, "Another node is making a backup. Try again shortly", 2000) from None
        if failure := self._failures.get("manual"):
            raise Refusal(ErrorCode.INTERNAL, failure)
        self._daily.wake()  # a daily one that has failed should work now

    async def _run(self, occasion: Occasion, now: int, *, actor: Actor | None) -> None:
        """Makes the backup if it is wanted, and keeps the trouble up to date. Raises `Timeout` if a node is at it."""
        copies, loop = await self._kept_copies(), asyncio.get_running_loop()
        self._busy_since_ms = self._context.now.monotonic()
        file = None
        try:
            file = await loop.run_in_executor(self._thread, self._back_up_and_prune, copies, occasion, now)
        except Timeout:  # which is an OSError, and no failure
            raise
        except (OSError, StoreError) as error:
            log.error("a backup failed", extra={"folder": str(copies.folder), "reason": str(error)})
            self._failures[occasion] = f"No backup could be made. {_reason(error, self._context.settings)}"
        else:
            self._failures.pop(occasion, None)
        finally:
            self._busy_since_ms = None
        if file:
            self._failures.clear()
        self._context.troubles.note("backup", next(iter(self._failures.values()), None))
        if file:
            log.info("backed up the database", extra={"file": str(file)})
            with suppress(DatabaseDown):  # a backup matters most when the database can't be written to
                await self._context.store.write(_note_backup, now, actor)
            self._backup_command.on_backup()

    async def _kept_copies(self) -> KeptCopies:
        store = self._context.store
        if not self._copies:
            if not await store.read(kept_copies.has_secret):  # a new database, whose id isn't settled yet
                await store.write(days.secret)
            own_id = await store.read(kept_copies.installation_id)
            self._copies = KeptCopies(self._database, self._context.settings, own_id)
        return self._copies

    def _back_up_and_prune(self, copies: KeptCopies, occasion: Occasion, now: int) -> Path | None:
        """Runs in the thread. Returns the new file, if one was wanted."""
        days_kept = self._context.settings.backup_days
        _prune(copies, days_kept, now)  # first too, as that may free the room that is needed
        if not self._is_wanted(copies, occasion, now):
            return None
        copies.make_folder()
        with FileLock(self._context.settings.data_dir / "backups.lock", timeout=0):
            if not self._is_wanted(copies, occasion, now):  # another node has just made it
                return None
            _warn_of_other_backups(copies)
            self._database.check_file(self._stop.is_set)  # a damaged file may yield a copy that looks sound
            self._check_room(copies)
            file = copies.file_for_backup(occasion, now)
            write_checked_copy(self._database, file, self._stop)
        _prune(copies, days_kept, now)
        return file

    def _is_wanted(self, copies: KeptCopies, occasion: Occasion, now: int) -> bool:
        if occasion == "manual":
            return True
        if not self._context.settings.backup_days:
            return False
        # After a move to PostgreSQL, the day's SQLite file is of no use to `restore`.
        usable = [each for each in copies.backups("daily") if each.file.suffix == kept_copies.suffix(self._database)]
        return self._day_of(now) not in {self._day_of(backup.made_ms) for backup in usable}

    def _check_room(self, copies: KeptCopies) -> None:
        """Refuses a backup that would fill the disk, and so stop play. As much again as its size must stay free."""
        alike = [self._database.file] if self._database.file else [each.file for each in copies.backups("daily")[-1:]]
        needed = 2 * sum(file.stat().st_size for file in alike)
        if shutil.disk_usage(copies.folder).free <= needed:
            raise OSError(errno.ENOSPC, f"The disk needs over {needed:,} bytes free")

    def _day_of(self, ms: int) -> date:
        """Returns the day whose backup one made at this time is."""
        return to_datetime(ms - DUE_AFTER_MIDNIGHT).astimezone(ZoneInfo(self._context.settings.time_zone)).date()


def _note_backup(connection: Connection, made_ms: int, actor: Actor | None) -> None:
    backup_times.note(connection, made_ms)
    if actor:
        record(connection, actor, "made a backup")


def _prune(copies: KeptCopies, days_kept: int, now: int) -> None:
    """Deletes outdated copies. A file that can't be deleted is no reason to go without a backup."""
    try:
        copies.prune(days_kept, now)
    except OSError as error:
        log.warning("an old copy of the database can't be deleted", extra={"reason": str(error)})


def _warn_of_other_backups(copies: KeptCopies) -> None:
    others = copies.backups_of_others()
    if others and not copies.backups("daily"):
        log.warning(
            "The backups folder holds another database's backups, which are left alone. If this database is new by "
            "mistake, stop the server and run `fairdeal-server restore FILE --force`",
            extra={"file": str(others[-1].file)},
        )


def _reason(error: OSError | StoreError, settings: Settings) -> str:
    """Words a failure for the console, which is shown no path and no address."""
    if isinstance(error, UnfitTool):
        return str(error)
    if isinstance(error, DatabaseDamaged):
        return "The database is damaged"
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The server's disk is too full. Make room on it, or lower `backup_days`"
    if isinstance(error, OSError):
        folder = "the folder in `backup_dir`" if settings.backup_dir else "`backups` in its data folder"
        return f"The server can't write to {folder} ({error.strerror})"
    return "Check that the server's disk has room, and read its log, which has the reason"
