"""Copies a SQLite database into an empty PostgreSQL one, in one transaction that commits only if the two are equal."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, Table, func, inspect, select, text

from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, StoreError
from fairdeal_server.db.tables import metadata

Report = Callable[[str, int, int], None]  # a stage's name, and how many of how many rows it has done
Rows = Sequence[Row[*tuple[Any, ...]]]

_ROWS_AT_ONCE = 5000


def transfer(source: Connection, target: Database, report: Report) -> dict[str, int]:
    """Returns the number of rows in each table."""
    with target.reading() as connection:
        if not schema.revision(connection) and inspect(connection).get_table_names():
            raise StoreError("It holds tables that aren't Fairdeal's. Give Fairdeal a database of its own")
        _check_is_empty(connection)
    schema.migrate(target)
    sizes = {table.name: source.scalar(select(func.count()).select_from(table)) or 0 for table in _tables()}
    with target.writing() as connection:
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")  # it waits while SQLite is read
        _check_is_empty(connection)
        advance = _stage(report, "Copying", sum(sizes.values()))
        for table in _tables():
            _copy(source, connection, table, advance)
        _continue_numbering(source, connection)
        compare(source, connection, _stage(report, "Comparing", sum(sizes.values())))
        connection.exec_driver_sql(f"ANALYZE {', '.join(sizes)}")
    return sizes


def compare(source: Connection, target: Connection, advance: Callable[[int], None]) -> None:
    for table in _tables():
        if _fingerprint(source, table, lambda _: None) != _fingerprint(target, table, advance):
            raise StoreError(f"The copy of the table {table.name} differs from the original, so none of it was kept")


def _tables() -> list[Table]:
    """Parents before their children."""
    return metadata.sorted_tables


def _check_is_empty(connection: Connection) -> None:
    for name in set(inspect(connection).get_table_names()) & set(metadata.tables):
        if connection.execute(text(f"SELECT 1 FROM {name} LIMIT 1")).first():
            raise StoreError("It holds Fairdeal's data already. Move into an empty database")


def _stage(report: Report, name: str, total: int) -> Callable[[int], None]:
    done = 0

    def advance(rows: int) -> None:
        nonlocal done
        done += rows
        report(name, done, total)

    return advance


def _batches(connection: Connection, table: Table) -> Iterator[Rows]:
    return connection.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).partitions(_ROWS_AT_ONCE)


def _copy(source: Connection, target: Connection, table: Table, advance: Callable[[int], None]) -> None:
    driver: Any = target.connection.driver_connection
    columns = ", ".join(f'"{column.name}"' for column in table.c)
    try:
        with driver.cursor() as cursor, cursor.copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
            for rows in _batches(source, table):
                for row in rows:
                    copy.write_row(tuple(row))
                advance(len(rows))
    except driver.Error as error:
        reason = str(error).partition("\n")[0]  # further lines quote the row
        raise StoreError(f"It refused the table {table.name}, so nothing was kept: {reason}") from None


def _continue_numbering(source: Connection, target: Connection) -> None:
    """Makes each table's ids go on from the highest ever given, which a deleted row may have had."""
    setting = text("SELECT setval(pg_get_serial_sequence(:table, 'id'), :highest)")
    for name, highest in source.execute(text("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")).all():
        if name in metadata.tables:
            target.execute(setting, {"table": name, "highest": highest})


def _fingerprint(connection: Connection, table: Table, advance: Callable[[int], None]) -> int:
    """Returns the sum of the rows' hashes, as the two databases needn't order rows alike."""
    total = 0
    for rows in _batches(connection, table):
        total += sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
        advance(len(rows))
    return total
