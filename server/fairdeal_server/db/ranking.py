"""Ranking that costs the same for fifty rows and for fifty thousand.

Boards and season tables are both rows in order of score. Beside them, `tallies` counts the rows in each bucket
of scores. A rank is then a sum of tallies plus a count within one bucket, and a deep page starts at its bucket.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    RowMapping,
    Select,
    Table,
    bindparam,
    delete,
    func,
    insert,
    literal,
    select,
)

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db.dialect import chunks, insert_or_add
from fairdeal_server.db.tables import club_members, tallies
from fairdeal_server.scoring.order import shared_ranks

Values = Mapping[Any, Any]


class Category(StrEnum):
    HUMANS = "humans"
    BOTS = "bots"
    UNLISTED = "unlisted"  # voided results, and banned players

    @classmethod
    def of(cls, *, bot: bool, hidden: bool = False) -> "Category":
        if hidden:
            return cls.UNLISTED
        return cls.BOTS if bot else cls.HUMANS


class Scope(NamedTuple):
    category: str
    variant: str
    period: str


class Place(NamedTuple):
    rank: int
    row: RowMapping


class Page(NamedTuple):
    total: int
    places: list[Place]
    mine: Place | None


def in_any_category(table: Table) -> ColumnElement[bool]:
    """Returns a condition that is always true. It lets a query use the index that begins with the category."""
    return table.c.category.in_([category.value for category in Category])


def _matching(table: Table, *names: str) -> list[Any]:
    return [table.c[name] == bindparam(name) for name in names]


_TALLIES = (
    select(tallies.c.bucket, tallies.c.size)
    .where(*_matching(tallies, *Scope._fields))
    .where(tallies.c.size != 0)  # all time leaves many emptied buckets behind
    .order_by(tallies.c.bucket)
)
_SIZES = (
    select(tallies.c.variant, tallies.c.period, func.sum(tallies.c.size))
    .where(tallies.c.category == bindparam("category"), tallies.c.variant.in_(VARIANTS))
    .where(tallies.c.period.in_(bindparam("periods", expanding=True)))
    .group_by(tallies.c.variant, tallies.c.period)
)


def sizes(connection: Connection, category: Category, periods: Sequence[str]) -> dict[tuple[str, str], int]:
    """Returns the number of rows for each variant and period."""
    rows = connection.execute(_SIZES, {"category": category.value, "periods": periods})
    return {(variant, period): int(size) for variant, period, size in rows}


def bucket_sizes(connection: Connection, scope: Scope) -> dict[int, int]:
    """Returns the number of rows in each bucket that has any."""
    return {row.bucket: row.size for row in connection.execute(_TALLIES, scope._asdict())}


class RankedTable:
    def __init__(self, table: Table, shown: Select[*tuple[Any, ...]], bucket_width: int) -> None:
        """Builds the table's queries. `shown` selects the table's rows with whatever is displayed beside them."""
        self._table = table
        self._width = bucket_width
        order = (table.c.score, table.c.player_id)
        from_floor = [*_matching(table, *Scope._fields), table.c.score >= bindparam("floor")]
        # The rows that are skipped are only counted in the index, and never joined.
        window = select(table.c.player_id).where(*from_floor).order_by(*order)
        window = window.limit(bindparam("limit")).offset(bindparam("skip")).correlate(None)
        in_period = shown.where(*_matching(table, "variant", "period"))
        members = select(club_members.c.player_id).where(club_members.c.group_id == bindparam("club_id"))
        self._page = in_period.where(table.c.player_id.in_(window)).order_by(*order)
        self._of_club = in_period.where(table.c.player_id.in_(members)).order_by(*order)
        self._of_player = in_period.where(*_matching(table, "player_id"))
        self._of_players = in_period.where(table.c.player_id.in_(bindparam("player_ids", expanding=True)))
        self._scores = (
            select(table.c.score).where(*from_floor, table.c.score < bindparam("score")).order_by(table.c.score)
        )
        self._better = select(func.count()).where(*from_floor, table.c.score < bindparam("score"))
        self._delete = delete(table).where(*_matching(table, "player_id", "variant", "period"))
        self._insert = insert(table)

    def page(
        self,
        connection: Connection,
        scope: Scope,
        *,
        limit: int,
        offset: int = 0,
        player_id: int | None = None,
        club_id: int | None = None,
    ) -> Page:
        """Returns a page of the table, or of a club's rows in it, with this player's own place."""
        if club_id:
            return self._club_page(connection, scope, limit, offset, player_id, club_id)
        where = scope._asdict()
        buckets = [(bucket, rows) for bucket, rows in connection.execute(_TALLIES, where).all()]

        def rank(score: int) -> int:
            own = score // self._width
            within = connection.execute(self._better, where | {"floor": own * self._width, "score": score}).scalar_one()
            return int(1 + within + sum(rows for bucket, rows in buckets if bucket < own))

        places, skip = [], offset
        for bucket, rows in buckets if limit else []:
            if skip < rows:
                window = {"floor": bucket * self._width, "skip": skip, "limit": limit}
                found = connection.execute(self._page, where | window).mappings().all()
                places = _ranked(found, rank(found[0]["score"]) if offset else 1, offset)
                break
            skip -= rows
        mine = None
        if player_id:
            row = connection.execute(self._of_player, where | {"player_id": player_id}).mappings().first()
            mine = Place(rank(row["score"]), row) if row and row["category"] == scope.category else None
        return Page(sum(rows for _, rows in buckets), places, mine)

    def _club_page(
        self, connection: Connection, scope: Scope, limit: int, offset: int, player_id: int | None, club_id: int
    ) -> Page:
        places = self._club_places(connection, scope, club_id)
        mine = next((place for place in places if place.row["player_id"] == player_id), None)
        return Page(len(places), places[offset : offset + limit], mine)

    def _club_places(self, connection: Connection, scope: Scope, club_id: int) -> list[Place]:
        """Ranks a club's members. Clubs are small, so all of their rows are read."""
        found = connection.execute(self._of_club, scope._asdict() | {"club_id": club_id}).mappings()
        return _ranked([row for row in found if row["category"] == scope.category])

    def among(self, connection: Connection, scope: Scope, player_ids: Sequence[int]) -> list[Place]:
        """Ranks a few players among themselves."""
        found = connection.execute(self._of_players, scope._asdict() | {"player_ids": player_ids}).mappings()
        rows = [row for row in found if row["category"] == scope.category]
        return _ranked(sorted(rows, key=itemgetter("score", "player_id")))

    def places_of(
        self, connection: Connection, scope: Scope, player_ids: Sequence[int], club_id: int | None
    ) -> dict[int, Place]:
        """Returns the places of many players at once, with one query for each bucket that any of them is in."""
        if club_id:
            wanted, everyone = set(player_ids), self._club_places(connection, scope, club_id)
            return {place.row["player_id"]: place for place in everyone if place.row["player_id"] in wanted}
        where = scope._asdict()
        by_bucket: dict[int, list[RowMapping]] = {}
        for chunk in chunks(player_ids):
            for row in connection.execute(self._of_players, where | {"player_ids": chunk}).mappings().all():
                if row["category"] == scope.category:
                    by_bucket.setdefault(row["score"] // self._width, []).append(row)
        places, ahead = {}, 0
        for bucket, size in connection.execute(_TALLIES, where).all() if by_bucket else []:
            if rows := by_bucket.get(bucket):
                within = {"floor": bucket * self._width, "score": max(row["score"] for row in rows)}
                scores = connection.scalars(self._scores, where | within).all()
                places.update(
                    {row["player_id"]: Place(1 + ahead + bisect_left(scores, row["score"]), row) for row in rows}
                )
            ahead += size
        return places

    def rows_of(self, connection: Connection, player_id: int) -> Sequence[RowMapping]:
        return connection.execute(select(self._table).where(self._table.c.player_id == player_id)).mappings().all()

    def replace(self, connection: Connection, old: Sequence[Values], new: Sequence[Values]) -> None:
        """Replaces rows, and updates the tallies.

        Rows change only here and in `remove_player`, so the tallies stay true.
        """
        if old:
            connection.execute(self._delete, [dict(row) for row in old])
        if new:
            connection.execute(self._insert, [dict(row) for row in new])
        self.count(connection, old, new)

    def count(self, connection: Connection, old: Iterable[Values], new: Iterable[Values]) -> None:
        """Brings the tallies up to date with rows that have gone and come."""
        changes = self._tally(new)
        changes.subtract(self._tally(old))
        if added := [(*key, by) for key, by in changes.items() if by]:
            rows = [dict(zip(tallies.c.keys(), values, strict=True)) for values in added]
            connection.execute(insert_or_add(connection, tallies, "size"), rows)

    def remove_player(self, connection: Connection, player_id: int) -> None:
        """Deletes a player's rows in two statements, however many days they have played.

        No two of their rows share a tally.
        """
        table, width = self._table, self._width
        own = table.c.player_id == player_id
        bucket = (table.c.score - (table.c.score % width + width) % width) // width  # SQL rounds towards zero
        one_less = select(*table.c[Scope._fields], bucket, literal(-1)).where(own)
        connection.execute(insert_or_add(connection, tallies, "size").from_select(tallies.c.keys(), one_less))
        connection.execute(delete(table).where(own))

    def scopes(self, connection: Connection) -> set[Scope]:
        return {Scope(*row) for row in connection.execute(select(*self._table.c[Scope._fields]).distinct())}

    def recounted(self, connection: Connection, scope: Scope) -> Counter[int]:
        """Returns what the scope's tallies should be."""
        scores = select(self._table.c.score).where(*_matching(self._table, *Scope._fields))
        found = connection.scalars(scores.execution_options(yield_per=5000), scope._asdict())
        return Counter(score // self._width for score in found)

    def _tally(self, rows: Iterable[Values]) -> Counter[tuple[str, str, str, int]]:
        return Counter(
            (str(row["category"]), row["variant"], row["period"], row["score"] // self._width) for row in rows
        )


def _ranked(rows: Sequence[RowMapping], first_rank: int = 1, offset: int = 0) -> list[Place]:
    return list(map(Place, shared_ranks([row["score"] for row in rows], first_rank, offset), rows))
