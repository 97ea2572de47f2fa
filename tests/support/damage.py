"""Changes a running server's database behind its back, as a bad disk or a failover would."""

from contextlib import contextmanager

from sqlalchemy import text

from fairdeal_server.features.games.feature import Games


def alter(server, *statements, **parameters):
    with server.database.writing() as connection:
        for statement in statements:
            connection.execute(text(statement), parameters)


def entries_of(server, game_id):
    with server.database.reading() as connection:
        query = text("SELECT version, entry FROM moves WHERE game_id = :game ORDER BY version")
        return [tuple(row) for row in connection.execute(query, {"game": game_id})]


def forget_games(server):
    server.app.features[Games].cache.forget()


@contextmanager
def on_another_node(server):
    """The game cache neither helps with what is done meanwhile, nor learns of it."""
    cache = server.app.features[Games].cache
    kept, cache._recent, cache._older = (cache._recent, cache._older), {}, {}
    yield
    cache._recent, cache._older = kept


def lose_rows(server, table, first_id):
    """Their ids will be given again."""
    alter(server, f"DELETE FROM {table} WHERE id >= {first_id}")
    if server.database.file:
        alter(server, f"UPDATE sqlite_sequence SET seq = {first_id - 1} WHERE name = '{table}'")
    else:
        alter(server, f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), {first_id}, false)")
