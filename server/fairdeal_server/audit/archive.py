"""Checks a whole archive, against the hashes that were published on its day."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from fairdeal_protocol.archive import ArchiveFile
from fairdeal_server.audit.deals import Report, deal_faults
from fairdeal_server.audit.tournaments import table_faults
from fairdeal_server.scoring.day_bounds import GRACE


def archive_faults(archive: ArchiveFile, kept_hashes: Sequence[str], report: Report) -> Iterator[str]:
    """Yields everything that is wrong with the archive. `kept_hashes` are the checker's own, for any of the deals."""
    hashes = {archive.key_of(deal): deal.commitment for deal in archive.deals}
    withdrawn = {archive.key_of(deal): deal.withdrawn for deal in archive.deals}
    grace_ms = 0 if archive.tournament else GRACE
    for variant, seen in archive.commitments_seen.items():
        if variant not in hashes:
            yield f"{variant[:40]}: a hash was published for it, but the archive has no such deal"
        elif seen not in (hashes[variant], *withdrawn[variant]):
            yield f"{variant[:40]}: the hash isn't the one that was published on the day, {seen[:64]}"
    for kept in kept_hashes:
        if kept not in chain(hashes.values(), *withdrawn.values()):
            yield f"no deal has the hash {kept}"
    for variant, deals in Counter(map(archive.key_of, archive.deals)).items():
        if deals > 1:
            yield f"{variant[:40]}: a day has one deal of a game, but the archive has {deals}"
    for deal in archive.deals:
        if deal.date.partition("/")[0] != archive.date:
            yield f"{deal.variant[:40]}: the deal is of {deal.date[:40]}, but the archive of {archive.date[:40]}"
        yield from (f"{archive.key_of(deal)[:40]}: {fault}" for fault in deal_faults(deal, grace_ms, report))
    if archive.tournament:
        yield from table_faults(archive.tournament, archive.deals)
