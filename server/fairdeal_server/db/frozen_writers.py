"""Frees the other nodes from one that has frozen while it holds a lock of PostgreSQL's.

No timeout of PostgreSQL's own does that: none runs while it waits for the rest of a batch of statements.
"""

from sqlalchemy import Connection, text

SILENT_SECONDS = 3.5  # since it last sent a statement
# That statement may have waited for a lock, perhaps one of the same frozen node's. Its answer must lie this long too.
UNHEEDED_SECONDS = 0.5

_END = text(
    "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = session_user"
    " AND application_name IN ('fairdeal', 'fairdeal-command') AND wait_event_type = 'Client'"
    " AND query_start < clock_timestamp() - make_interval(secs => :silent)"
    " AND state_change < clock_timestamp() - make_interval(secs => :unheeded)"
    " AND pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock')"
)


def end_frozen_writers(connection: Connection) -> bool:
    """Cuts off every frozen writer, and returns whether there was any.

    Its transaction, of which it had acknowledged nothing, is rolled back.
    """
    return bool(connection.execute(_END, {"silent": SILENT_SECONDS, "unheeded": UNHEEDED_SECONDS}).scalar_one())
