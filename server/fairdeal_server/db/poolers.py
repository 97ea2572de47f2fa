"""Refuses a pooler, such as PgBouncer, that lends out PostgreSQL's sessions one transaction at a time.

Prepared statements, the settings that make a commit durable, and LISTEN all belong to a session.
"""

from sqlalchemy import Connection

from fairdeal_server.db.database import Database, StoreError, translated_errors

# The pooler's other clients may hide the sharing for one turn. With a third, psycopg would prepare the statement.
_TURNS = 2


def check_sessions_are_kept(database: Database) -> None:
    """Raises `StoreError` unless each of two connections to PostgreSQL keeps a session of its own.

    A pooler that reuses its newest session gives both the same one. One that takes them in turn gives each several.
    """
    first_sessions, second_sessions = set(), set()
    with translated_errors(), database.engine.connect() as first, database.engine.connect() as second:
        for _ in range(_TURNS):
            first_sessions |= {_session_of(first), _session_of(first)}
            second_sessions |= {_session_of(second), _session_of(second)}
    if len(first_sessions) > 1 or len(second_sessions) > 1 or first_sessions == second_sessions:
        raise StoreError(
            "It is behind a connection pooler in transaction mode, such as PgBouncer, and Fairdeal needs each "
            "connection to keep its own session. Connect straight to PostgreSQL, or set the pooler's pool_mode to "
            "session"
        )


def _session_of(connection: Connection) -> int:
    """Returns the id of the process that serves one transaction."""
    with connection.begin():
        return int(connection.exec_driver_sql("SELECT pg_backend_pid()").scalar_one())
