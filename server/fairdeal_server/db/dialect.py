"""The little SQL that has to be spelled for each database."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeVar

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

Item = TypeVar("Item")

# Keeps a statement's parameters well under both databases' limits.
CHUNK = 500


def insert_if_new(connection: Connection, table: Table, *returning: str) -> Insert:
    """Returns an INSERT that skips the rows that a unique key refuses."""
    return _insert_if_new(connection.dialect.name, table, returning)


def insert_or_add(connection: Connection, table: Table, column: str) -> Insert:
    """Returns an INSERT that adds to this column of a row that is there already."""
    return _insert_or_add(connection.dialect.name, table, column)


@cache
def _insert_if_new(dialect: str, table: Table, returning: tuple[str, ...]) -> Insert:
    statement = _insert(dialect, table).on_conflict_do_nothing()
    return statement.returning(*(table.c[name] for name in returning)) if returning else statement


@cache
def _insert_or_add(dialect: str, table: Table, column: str) -> Insert:
    statement = _insert(dialect, table)
    added = {column: table.c[column] + statement.excluded[column]}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=added)


def _insert(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + CHUNK] for start in range(0, len(items), CHUNK))
