"""The server's days, their deals, and the secret that those come from."""

import secrets as randomness
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, delete, exists, func, insert, select, update

from fairdeal_rules.cards import Pile, read_cards
from fairdeal_rules.shuffles import commitment, daily_seed
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import insert_if_new
from fairdeal_server.db.tables import dailies, days, games, secrets, withdrawn_deals
from fairdeal_server.scoring import rest_days


class Daily(NamedTuple):
    date: str
    variant: str
    seed: bytes
    candidate: int
    cards: Pile
    line: tuple[str, ...]
    par_proven: bool
    difficulty: str
    win_rate: int | None = None  # the percentage of a simulated crowd that won it
    careful: int | None = None  # the moves of a simulated player who can't see the stock
    id: int = 0
    withdrawn: tuple[str, ...] = ()  # the hashes of the deals that a wrong clock showed for this date before

    @property
    def par(self) -> int:
        return len(self.line)

    @property
    def commitment(self) -> str:
        return commitment(self.date, self.variant, self.seed, self.cards)


class Day(NamedTuple):
    date: str
    opens_ms: int
    ends_ms: int
    closes_ms: int
    undo: bool
    closed: bool
    annulled: bool
    dailies: dict[str, Daily]
    rest_weekdays: str = ""  # the setting that it opened with, as in "sat sun"

    @property
    def is_rest_day(self) -> bool:
        return rest_days.is_rest_day(self.date, self.rest_weekdays.split())


class DayAndDeal(NamedTuple):
    day: Day
    daily: Daily


_WITH_VARIANT = (
    select(days.c.date).join(dailies, dailies.c.date == days.c.date).where(dailies.c.variant == bindparam("variant"))
)
_NEIGHBOURS = select(
    _WITH_VARIANT.where(days.c.date < bindparam("date")).order_by(days.c.date.desc()).limit(1).scalar_subquery(),
    _WITH_VARIANT.where(days.c.date > bindparam("date")).order_by(days.c.date).limit(1).scalar_subquery(),
)
_DAYS = select(*(days.c[name] for name in Day._fields if name != "dailies"))
_BEFORE = select(func.max(days.c.date)).where(days.c.date < bindparam("date"))
_DUE = select(days.c.date).where(~days.c.closed, days.c.closes_ms <= bindparam("now")).order_by(days.c.date)


def secret(connection: Connection) -> bytes:
    """The server's secret, which is made by the first to ask."""
    connection.execute(insert_if_new(connection, secrets), {"name": "deals", "value": randomness.token_hex(32)})
    return bytes.fromhex(connection.execute(select(secrets.c.value).where(secrets.c.name == "deals")).scalar_one())


def seed_for(connection: Connection, date: str, variant: str) -> bytes:
    withdrawals = len(withdrawn_hashes(connection, [date])[date, variant])
    return daily_seed(secret(connection), variant, date, withdrawals)


def withdrawn_hashes(connection: Connection, dates: Collection[str]) -> dict[tuple[str, str], tuple[str, ...]]:
    """By date and variant."""
    hashes: dict[tuple[str, str], tuple[str, ...]] = defaultdict(tuple)
    query = select(withdrawn_deals).where(withdrawn_deals.c.date.in_(dates)).order_by(withdrawn_deals.c.commitment)
    for row in connection.execute(query):
        hashes[row.date, row.variant] += (row.commitment,)
    return hashes


def prepared_levels(connection: Connection, date: str) -> dict[str, str]:
    """By variant."""
    query = select(dailies.c.variant, dailies.c.difficulty).where(dailies.c.date == date)
    return {row.variant: row.difficulty for row in connection.execute(query)}


def add_daily(connection: Connection, daily: Daily) -> None:
    """If another node has prepared this deal, that one stands. One that has been withdrawn meanwhile is dropped.

    Until its day opens nobody has seen a deal or its hash, so one of another level gives way.
    """
    if daily.commitment in withdrawn_hashes(connection, [daily.date])[daily.date, daily.variant]:
        return
    values = daily._asdict() | {"seed": daily.seed.hex(), "cards": " ".join(daily.cards), "line": " ".join(daily.line)}
    del values["id"], values["withdrawn"]
    same_place = delete(dailies).where(dailies.c.date == daily.date, dailies.c.variant == daily.variant)
    connection.execute(
        same_place.where(dailies.c.difficulty != daily.difficulty, ~exists().where(days.c.date == daily.date))
    )
    connection.execute(insert_if_new(connection, dailies), values)
    changes.announce(connection, changes.DAYS)


def open_day(connection: Connection, day: Day, variants: Collection[str]) -> bool:
    """Opens the day, unless another node has, with those of its prepared deals that are still wanted."""
    if connection.scalar(select(days.c.date).where(days.c.date >= day.date).limit(1)):
        return False
    connection.execute(
        insert(days).values({column.name: getattr(day, column.name) for column in _DAYS.selected_columns})
    )
    connection.execute(delete(dailies).where(dailies.c.date == day.date, dailies.c.variant.not_in(variants)))
    changes.announce(connection, changes.DAYS, changes.BOARDS)
    return True


def due(connection: Connection, now: int) -> Sequence[str]:
    """The open days whose time to close has come, oldest first."""
    return connection.scalars(_DUE, {"now": now}).all()


def close(connection: Connection, hooks: Hooks, date: str, now: int) -> bool:
    """False if another node has closed it, or if its games haven't all been ended yet."""
    unfinished = exists().where(
        games.c.status.is_(None), games.c.closes_ms == days.c.closes_ms, games.c.daily_id.is_not(None)
    )
    closable = update(days).where(days.c.date == date, days.c.closes_ms <= now, ~days.c.closed, ~unfinished)
    if not connection.execute(closable.values(closed=True, closed_ms=now)).rowcount:
        return False
    hooks.day_closed.run(connection, date)
    changes.announce(connection, changes.DAYS)
    return True


def find(connection: Connection, date: str) -> Day | None:
    """A day that has opened. Deals that are only prepared are never found."""
    return next(iter(_with_dailies(connection, _DAYS.where(days.c.date == date))), None)


def latest(connection: Connection) -> Day | None:
    return next(iter(newest_first(connection, 1, 0)), None)


def newest_first(connection: Connection, limit: int, offset: int, until: str | None = None) -> list[Day]:
    query = _DAYS.where(days.c.date <= until) if until else _DAYS
    return _with_dailies(connection, query.order_by(days.c.date.desc()).limit(limit).offset(offset))


def count(connection: Connection, until: str | None = None) -> int:
    query = select(func.count()).select_from(days)
    return connection.execute(query.where(days.c.date <= until) if until else query).scalar_one()


def before(connection: Connection, date: str) -> str | None:
    """The last day that opened before the date."""
    found: str | None = connection.scalar(_BEFORE, {"date": date})
    return found


def neighbours(connection: Connection, variant: str, date: str) -> tuple[str | None, str | None]:
    """The nearest days before and after the date that had a deal of the variant."""
    earlier, later = connection.execute(_NEIGHBOURS, {"variant": variant, "date": date}).one()
    return earlier, later


def _with_dailies(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Day]:
    found = {row.date: Day(**row._asdict(), dailies={}) for row in connection.execute(query)}
    # After a rollback, a day may have a deal of a variant that this release lacks. That deal stays, and isn't shown.
    playable = select(dailies).where(dailies.c.date.in_(found), dailies.c.variant.in_(list(VARIANTS)))
    rows = connection.execute(playable).all()
    withdrawn = withdrawn_hashes(connection, found)
    for row in sorted(rows, key=lambda row: list(VARIANTS).index(row.variant)):
        found[row.date].dailies[row.variant] = Daily(**row._asdict())._replace(
            seed=bytes.fromhex(row.seed),
            cards=read_cards(row.cards),
            line=tuple(row.line.split()),
            withdrawn=withdrawn[row.date, row.variant],
        )
    return list(found.values())
