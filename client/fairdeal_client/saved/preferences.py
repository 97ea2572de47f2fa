"""How the player likes to play. It is a file of its own, as 0.1.0 refuses a settings.json with new fields."""

from pathlib import Path

import msgspec

from fairdeal_client.saved.json_file import JsonFile, Saved
from fairdeal_protocol.rows import Announcement


class Chosen(Saved):
    safe_cards_home: bool = False
    only_place: bool = False
    azerty: bool = False
    level: str = "easy"  # of the last practice deal
    dismissed: dict[str, Announcement] = msgspec.field(default_factory=dict)  # the last one, by server


class Preferences:
    def __init__(self, folder: Path) -> None:
        self._file = JsonFile(folder / "preferences.json", Chosen)
        self.chosen = self._file.read()

    def choose(self, name: str, value: object) -> None:
        """It holds for this run even if it can't be saved."""
        setattr(self.chosen, name, value)
        with self._file.edit() as saved:
            setattr(saved, name, value)
