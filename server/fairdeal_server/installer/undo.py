"""The record from which a switch of releases is undone, also by a later run if this one is killed.

It is written only during a trial (see service.py), and is gone before that ends. So whatever has been written to the
database since its copy was made, no player wrote it.
"""

from pathlib import Path

import msgspec

from fairdeal_server.installer import data, service
from fairdeal_server.installer.machine import (
    CONFIG,
    CURRENT,
    RELEASES,
    USER,
    as_server_user,
    point_to,
    remove_file,
    write_file,
)
from fairdeal_server.settings.config import load_settings

_FILE = RELEASES / "undo.json"
_INSTALLED_BY_HAND = RELEASES / "installed-by-hand"


class Undo(msgspec.Struct):
    release: str | None
    unit: bytes | None
    config: bytes | None
    may_have_changed_database: bool = False
    database_copy: str | None = None  # None if there was no database

    @classmethod
    def begin(cls) -> "Undo":
        """Records the installation as it is."""
        release = None
        if CURRENT.exists():
            release = str(CURRENT.readlink() if CURRENT.is_symlink() else _INSTALLED_BY_HAND)
        unit, config = (file.read_bytes() if file.exists() else None for file in (service.UNIT, CONFIG))
        undo = cls(release=release, unit=unit, config=config)
        undo._save()
        return undo

    @classmethod
    def left_over(cls) -> "Undo | None":
        """Returns the record of a run that was killed. If its trial was ended by hand, players may have played on."""
        if not service.is_on_trial():
            remove_file(_FILE)
        return msgspec.json.decode(_FILE.read_bytes(), type=cls) if _FILE.exists() else None

    def note_database(self, copy: Path | None) -> None:
        self.may_have_changed_database = True
        self.database_copy = str(copy) if copy else None
        self._save()

    def set_old_release_aside(self) -> None:
        """Moves an environment that was made by hand. It works again once the link leads to it."""
        if CURRENT.exists() and not CURRENT.is_symlink():
            CURRENT.rename(_INSTALLED_BY_HAND)

    def go_back(self) -> None:
        """Puts everything back, and leaves the server stopped. It can be interrupted, and run again."""
        service.stop()
        if self.may_have_changed_database:
            copy = Path(self.database_copy) if self.database_copy else None
            as_server_user(data.put_back, load_settings({}, {}, CONFIG), copy)
            self.may_have_changed_database = False
            self._save()
        if not self.release:
            CURRENT.unlink(missing_ok=True)
        elif Path(self.release).exists():
            point_to(Path(self.release))
        if self.unit is None:
            service.disable()
            service.UNIT.unlink(missing_ok=True)
        else:
            write_file(service.UNIT, self.unit)
        if self.config is None:
            CONFIG.unlink(missing_ok=True)
        else:
            write_file(CONFIG, self.config, mode=0o640, group=USER)
        self.discard()

    def discard(self) -> None:
        """Makes the present state final, and lets players in from the next start."""
        remove_file(_FILE)
        service.end_trial()

    def _save(self) -> None:
        write_file(_FILE, msgspec.json.encode(self), mode=0o600)  # The settings may hold a password.
