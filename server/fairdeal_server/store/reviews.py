"""The solver's reviews of finished games, as JSON."""

from sqlalchemy import Connection, select

from fairdeal_server.store.dialect import upsert
from fairdeal_server.store.tables import reviews


def find(connection: Connection, game_id: int) -> str | None:
    review: str | None = connection.scalar(select(reviews.c.review).where(reviews.c.game_id == game_id))
    return review


def save(connection: Connection, game_id: int, review: str) -> None:
    connection.execute(upsert(connection, reviews).values(game_id=game_id, review=review).on_conflict_do_nothing())
