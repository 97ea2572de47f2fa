"""The server's days, their deals, and the secret that those come from."""

import secrets as randomness
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Select, bindparam, delete, exists, func, insert, select, update

from fairdeal_rules.shuffles import daily_seed
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import insert_if_new
from fairdeal_server.db.tables import days, deals, games, holidays, secrets, withdrawn_deals
from fairdeal_server.features.deals import secrecy, stored_deals
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.play.record import DAILY
from fairdeal_server.scoring import rest_days
from fairdeal_server.scoring.day_bounds import Bounds, current_day
from fairdeal_server.settings import Settings


class Day(NamedTuple):
    date: str
    opens_ms: int
    ends_ms: int
    closes_ms: int
    undo: bool
    closed: bool
    annulled: bool
    dailies: dict[str, Deal]
    rest_weekdays: str = ""  # the setting that it opened with, as in "sat sun"
    divisions: bool = False  # likewise
    is_holiday: bool = False
    withdrawn: Mapping[str, tuple[str, ...]] = {}  # by variant, the hashes that a wrong clock showed for this date

    @property
    def is_rest_day(self) -> bool:
        return self.is_holiday or rest_days.is_rest_day(self.date, self.rest_weekdays.split())


class DayAndDeal(NamedTuple):
    day: Day
    daily: Deal


_WITH_VARIANT = (
    select(days.c.date).join(deals, deals.c.date == days.c.date).where(deals.c.variant == bindparam("variant"))
)
_NEIGHBOURS = select(
    _WITH_VARIANT.where(days.c.date < bindparam("date")).order_by(days.c.date.desc()).limit(1).scalar_subquery(),
    _WITH_VARIANT.where(days.c.date > bindparam("date")).order_by(days.c.date).limit(1).scalar_subquery(),
)
IS_HOLIDAY = exists().where(holidays.c.date == days.c.date).label("is_holiday")
_STORED = [days.c[name] for name in Day._fields if name in days.c]
_DAYS = select(*_STORED, IS_HOLIDAY)
_BEFORE = select(func.max(days.c.date)).where(days.c.date < bindparam("date"))
_NEXT_CLOSING = select(func.min(days.c.closes_ms)).where(~days.c.closed)
_DUE = select(days.c.date).where(~days.c.closed, days.c.closes_ms <= bindparam("now")).order_by(days.c.date)


def secret(connection: Connection) -> bytes:
    """Returns the server's secret, which is made by the first to ask."""
    connection.execute(insert_if_new(connection, secrets), {"name": "deals", "value": randomness.token_hex(32)})
    return bytes.fromhex(connection.execute(select(secrets.c.value).where(secrets.c.name == "deals")).scalar_one())


def seed_for(connection: Connection, date: str, variant: str) -> bytes:
    withdrawals = len(withdrawn_hashes(connection, date).get(variant, ()))
    return daily_seed(secret(connection), variant, date, withdrawals)


def withdrawn_hashes(connection: Connection, date: str) -> Mapping[str, tuple[str, ...]]:
    """Returns the hashes of the date's withdrawn deals, by variant."""
    return _withdrawn_by_date(connection, [date])[date]


def _withdrawn_by_date(connection: Connection, dates: Collection[str]) -> dict[str, dict[str, tuple[str, ...]]]:
    hashes: dict[str, dict[str, tuple[str, ...]]] = {date: {} for date in dates}
    query = select(withdrawn_deals).where(withdrawn_deals.c.date.in_(dates)).order_by(withdrawn_deals.c.commitment)
    for row in connection.execute(query):
        hashes[row.date][row.variant] = (*hashes[row.date].get(row.variant, ()), row.commitment)
    return hashes


def wanted_level(connection: Connection, settings: Settings, date: str) -> str:
    """Returns the level that the date's deals should have."""
    is_holiday = bool(connection.scalar(select(holidays.c.date).where(holidays.c.date == date)))
    return settings.fixed_level or rest_days.level_of(date, settings.rest_days, is_holiday=is_holiday)


def wanted_variants(connection: Connection, settings: Settings, date: str) -> Sequence[str]:
    """Returns the games that should have a deal on the date.

    An organiser's choice leaves an open day as it is. A flag, a variable or the file also adds to that.
    """
    opened_with = connection.scalar(select(days.c.variants).where(days.c.date == date))
    if opened_with is None or "variants" in settings.fixed_by:
        return settings.variants
    return [variant for variant in opened_with.split() if variant in VARIANTS]


def prepared_levels(connection: Connection, date: str) -> dict[str, str]:
    """Returns the level of each deal that is prepared for the date, by variant."""
    query = select(deals.c.variant, deals.c.difficulty).where(deals.c.date == date)
    return {row.variant: row.difficulty for row in connection.execute(query)}


def add_daily(connection: Connection, daily: Deal) -> None:
    """Stores a prepared deal, unless another node was first, or it has been withdrawn meanwhile.

    Until its day opens nobody has seen a deal or its hash, so one of another level gives way.
    """
    if daily.commitment in withdrawn_hashes(connection, daily.label).get(daily.variant, ()):
        return
    has_opened = exists().where(days.c.date == daily.date)
    same_place = delete(deals).where(deals.c.date == daily.date, deals.c.variant == daily.variant)
    connection.execute(same_place.where(deals.c.difficulty != daily.difficulty, ~has_opened))
    connection.execute(insert_if_new(connection, deals), daily.columns())
    stored_deals.fix_steps(connection, (deals.c.date == daily.date) & has_opened)
    changes.announce(connection, changes.DAYS)


def open_day(connection: Connection, day: Day, variants: Collection[str]) -> bool:
    """Opens the day, unless another node has, with those of its prepared deals that are still wanted."""
    if connection.scalar(select(days.c.date).where(days.c.date >= day.date).limit(1)):
        return False
    columns = {column.name: getattr(day, column.name) for column in _STORED}
    connection.execute(insert(days).values(**columns, variants=" ".join(variants)))
    connection.execute(delete(deals).where(deals.c.date == day.date, deals.c.variant.not_in(variants)))
    stored_deals.fix_steps(connection, deals.c.date == day.date)
    changes.announce(connection, changes.DAYS, changes.BOARDS)
    return True


def due(connection: Connection, now: int) -> Sequence[str]:
    """Returns the open days whose time to close has come, oldest first."""
    return connection.scalars(_DUE, {"now": now}).all()


def next_closing_ms(connection: Connection) -> int | None:
    closes_ms: int | None = connection.scalar(_NEXT_CLOSING)
    return closes_ms


def close(connection: Connection, hooks: Hooks, date: str, now: int) -> bool:
    """Closes the day. Returns false if another node has, or if its games haven't all been ended yet."""
    unfinished = exists().where(
        games.c.status.is_(None), games.c.closes_ms == days.c.closes_ms, games.c.contest == DAILY
    )
    closable = update(days).where(days.c.date == date, days.c.closes_ms <= now, ~days.c.closed, ~unfinished)
    if not connection.execute(closable.values(closed=True, closed_ms=now)).rowcount:
        return False
    secrecy.set_secret(connection, deals.c.date == date, is_secret=False)
    hooks.day_closed.run(connection, date)
    changes.announce(connection, changes.DAYS)
    return True


def find(connection: Connection, date: str) -> Day | None:
    """Returns a day that has opened. Deals that are only prepared are never found."""
    return next(iter(_with_dailies(connection, _DAYS.where(days.c.date == date))), None)


def latest(connection: Connection) -> Day | None:
    return next(iter(newest_first(connection, 1, 0)), None)


def date_at(connection: Connection, settings: Settings, now: int) -> str:
    """Returns the server's date at that time, whether or not the day has opened."""
    last = latest(connection)
    bounds = Bounds(last.date, last.opens_ms, last.ends_ms) if last else None
    return current_day(bounds, ZoneInfo(settings.time_zone), now).date


def newest_first(connection: Connection, limit: int, offset: int, until: str | None = None) -> list[Day]:
    query = _DAYS.where(days.c.date <= until) if until else _DAYS
    return _with_dailies(connection, query.order_by(days.c.date.desc()).limit(limit).offset(offset))


def count(connection: Connection, until: str | None = None) -> int:
    query = select(func.count()).select_from(days)
    return connection.execute(query.where(days.c.date <= until) if until else query).scalar_one()


def before(connection: Connection, date: str) -> str | None:
    """Returns the last day that opened before the date."""
    found: str | None = connection.scalar(_BEFORE, {"date": date})
    return found


def neighbours(connection: Connection, variant: str, date: str) -> tuple[str | None, str | None]:
    """Returns the nearest days before and after the date that had a deal of the variant."""
    earlier, later = connection.execute(_NEIGHBOURS, {"variant": variant, "date": date}).one()
    return earlier, later


def _with_dailies(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Day]:
    rows = connection.execute(query).all()
    dates = [row.date for row in rows]
    withdrawn = _withdrawn_by_date(connection, dates)
    found = {row.date: Day(**row._asdict(), dailies={}, withdrawn=withdrawn[row.date]) for row in rows}
    # After a rollback, a day may have a deal of a variant that this release lacks. That deal stays, and isn't shown.
    playable = stored_deals.where(connection, deals.c.date.in_(dates), deals.c.variant.in_(list(VARIANTS)))
    for daily in sorted(playable, key=lambda daily: list(VARIANTS).index(daily.variant)):
        found[daily.date].dailies[daily.variant] = daily
    return list(found.values())
