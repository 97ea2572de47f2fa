"""What is stored with each entry of a log, so that the newest entry can speak for the whole game.

Its *seal* is a checksum of the deal and of every entry so far. That finds damage, and tells apart two logs of one
length. It is no defence against forgery. Its *progress* is what a list of games shows.
"""

from typing import Protocol, get_args
from zlib import crc32

from fairdeal_rules.cards import DECK, Pile
from fairdeal_server.play.game import Game, Status
from fairdeal_server.play.record import Result

_FITS_AN_INTEGER_COLUMN = 2**31 - 1
_STATUSES: tuple[Status, ...] = get_args(Status)
_HOMES = len(DECK) + 1


class Deal(Protocol):
    @property
    def variant(self) -> str: ...

    @property
    def cards(self) -> Pile: ...


def seal_of_deal(deal: Deal) -> int:
    return next_seal(0, " ".join((deal.variant, *deal.cards)))


def next_seal(seal: int, entry: str) -> int:
    return crc32(entry.encode(), seal) & _FITS_AN_INTEGER_COLUMN


def packed_progress(game: Game) -> int:
    return _packed(game.status, game.moves, game.position.home)


def packed(progress: Result) -> int:
    return _packed(progress.status, progress.moves, progress.home)


def _packed(status: Status, moves: int, home: int) -> int:
    return (moves * _HOMES + home) * len(_STATUSES) + _STATUSES.index(status)


def unpacked_progress(progress: int, time_ms: int) -> Result:
    counts, status = divmod(progress, len(_STATUSES))
    moves, home = divmod(counts, _HOMES)
    return Result(_STATUSES[status], moves, home, time_ms)
