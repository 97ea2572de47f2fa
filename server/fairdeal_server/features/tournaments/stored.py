"""Tournaments and their deals, as they are stored."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, insert, select, update

from fairdeal_protocol import ErrorCode
from fairdeal_rules.cards import Pile, read_cards
from fairdeal_rules.shuffles import commitment
from fairdeal_server.clock import MINUTE
from fairdeal_server.core.codes import read_code
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes
from fairdeal_server.db.tables import tournament_deals, tournaments
from fairdeal_server.features.clubs.groups import delete_empty_clubs

TOURNAMENT = "tournament"  # the contest's name, for challenges too

WAITING, RUNNING, FINISHED = "waiting", "running", "finished"


class Cancelled(StrEnum):
    """Why a tournament or a challenge was never played."""

    CALLED_OFF = "called_off"  # by its maker
    MISSED = "missed"  # the server was off all the while
    UNPLAYED = "unplayed"  # its series has stopped for lack of players
    RESULTS_LOST = "results_lost"  # by a restore
    DELETED = "deleted"  # by an organiser
    WITHDRAWN = "withdrawn"
    DECLINED = "declined"
    LAPSED = "lapsed"  # the challenge was never answered
    PLAYER_GONE = "player_gone"  # one of its two players was banned or deleted


def state_subject(code: str) -> str:
    return f"tournament:{code}"


def table_subject(code: str) -> str:
    """Apart from its state, as results come often and change no list of tournaments."""
    return f"tournament-table:{code}"


def list_subject(player_id: int | None) -> str:
    return f"tournaments-of:{player_id}"


class Tournament(NamedTuple):
    id: int
    code: str
    name: str
    maker_id: int | None  # None once their account is deleted
    is_challenge: bool
    opponent_id: int | None
    club_id: int | None
    difficulty: str
    minutes: int
    undo: bool
    state: str
    cancelled: bool
    created_ms: int
    planned_ms: int | None  # the start that was asked for, or when a challenge was accepted
    starts_ms: int | None  # these two are set as it starts
    ends_ms: int | None
    weekly_zone: str | None  # the time zone in which a weekly one keeps its hour
    first_planned_ms: int | None  # of the first of its weeks
    previous_id: int | None
    key_hash: str | None
    deleted: bool | None
    scoring: int  # see scoring/tournaments.py
    series_id: int | None  # for a weekly one, the id of its first week
    finished_ms: int | None  # when the clock ended it; None if a person did
    why_cancelled: str | None  # a `Cancelled`; None in those that an earlier release cancelled
    maker_left: bool | None  # which is why this weekly one has no next week
    cards_opened: bool | None  # someone has asked for its archive or a par line

    @property
    def window_ms(self) -> tuple[int, int] | None:
        """As it is, or as it is planned."""
        if self.starts_ms and self.ends_ms:
            return self.starts_ms, self.ends_ms
        return (self.planned_ms, self.planned_ms + self.minutes * MINUTE) if self.planned_ms else None


class Deal(NamedTuple):
    id: int
    tournament_id: int
    place: int  # among its tournament's deals, from 0
    variant: str
    seed: bytes
    # These are empty until the solver has chosen.
    candidate: int | None
    cards: Pile
    line: tuple[str, ...]
    par_proven: bool

    @property
    def par(self) -> int:
        return len(self.line)

    def label(self, code: str) -> str:
        """What stands in its hash where a daily has its date."""
        return f"{code}/{self.place + 1}"

    def commitment(self, code: str) -> str:
        return commitment(self.label(code), self.variant, self.seed, self.cards)


EVERY = select(*(tournaments.c[name] for name in Tournament._fields)).order_by(tournaments.c.id)
_BY_CODE = EVERY.where(tournaments.c.code == bindparam("code"))
_DEALS = select(*(tournament_deals.c[name] for name in Deal._fields)).order_by(tournament_deals.c.id)
_DEALS_OF = _DEALS.where(tournament_deals.c.tournament_id == bindparam("tournament_id"))


def where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Tournament]:
    """Oldest first."""
    return read(connection, EVERY.where(*conditions))


def read(connection: Connection, query: Select[*tuple[Any, ...]], **parameters: object) -> list[Tournament]:
    """Runs a query that was built on `EVERY`."""
    return [Tournament(*row) for row in connection.execute(query, parameters)]


def by_id(connection: Connection, tournament_id: int) -> Tournament:
    (found,) = where(connection, tournaments.c.id == tournament_id)
    return found


def find(connection: Connection, typed_code: str) -> Tournament | None:
    row = connection.execute(_BY_CODE, {"code": read_code(typed_code)}).first()
    return Tournament(*row) if row else None


def by_code(connection: Connection, typed_code: str) -> Tournament:
    if not (found := find(connection, typed_code)):
        raise Refusal(ErrorCode.NOT_FOUND, "No tournament has that code")
    return found


def of_deal(connection: Connection, deal_id: int) -> Tournament:
    its_id = select(tournament_deals.c.tournament_id).where(tournament_deals.c.id == deal_id).scalar_subquery()
    (found,) = where(connection, tournaments.c.id == its_id)
    return found


def change(connection: Connection, tournament: Tournament, **values: object) -> Tournament:
    connection.execute(update(tournaments).where(tournaments.c.id == tournament.id).values(values))
    changes.announce(connection, state_subject(tournament.code), changes.TOURNAMENTS)
    if values.get("state") == FINISHED:
        changes.announce(connection, changes.ENDINGS)
        if tournament.club_id:
            delete_empty_clubs(connection)
    return by_id(connection, tournament.id)


def deals_of(connection: Connection, tournament_id: int) -> list[Deal]:
    return list(map(_deal, connection.execute(_DEALS_OF, {"tournament_id": tournament_id}).all()))


def deal_at(connection: Connection, tournament: Tournament, place: int) -> Deal:
    deals = deals_of(connection, tournament.id)
    if place >= len(deals):
        raise Refusal(ErrorCode.NOT_FOUND, f"This tournament's deals have the indexes 0 to {len(deals) - 1}")
    return deals[place]


def deals_where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Deal]:
    return list(map(_deal, connection.execute(_DEALS.where(*conditions))))


def _deal(row: Row[*tuple[Any, ...]]) -> Deal:
    return Deal(*row)._replace(seed=bytes.fromhex(row.seed), cards=read_cards(row.cards), line=tuple(row.line.split()))


def add_deals(connection: Connection, tournament_id: int, variants: Sequence[str], seeds: Sequence[bytes]) -> None:
    unchosen = {"tournament_id": tournament_id, "cards": "", "line": "", "par_proven": False}
    rows = [
        unchosen | {"place": place, "variant": variant, "seed": seed.hex()}
        for place, (variant, seed) in enumerate(zip(variants, seeds, strict=True))
    ]
    connection.execute(insert(tournament_deals), rows)
