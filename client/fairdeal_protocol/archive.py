"""The file that `fairdeal archive` writes and `fairdeal-server verify` reads: JSON, in UTF-8."""

from msgspec import Struct

from fairdeal_protocol.replies import Archive, Tournament

ARCHIVE_FORMAT = 1


class ArchiveFile(Struct):
    fairdeal_archive: int  # ARCHIVE_FORMAT
    date: str
    deals: list[Archive]  # one for each variant, with all of its games
    # For each variant, the hash that this client was shown before the day closed, if it saw one.
    commitments_seen: dict[str, str] = {}
    # In a tournament's archive, its whole table. `date` is then its code, and a deal and its hash go by `CODE/NUMBER`.
    tournament: Tournament | None = None

    def key_of(self, deal: Archive) -> str:
        """Returns what tells a deal from the others, also in `commitments_seen`."""
        return deal.date if self.tournament else deal.variant
