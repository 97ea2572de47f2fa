"""The solver's reviews of finished games, as JSON."""

from sqlalchemy import Connection, select

from fairdeal_server.db.dialect import insert_if_new
from fairdeal_server.db.tables import reviews


def find(connection: Connection, game_id: int) -> str | None:
    review: str | None = connection.scalar(select(reviews.c.review).where(reviews.c.game_id == game_id))
    return review


def save(connection: Connection, game_id: int, review: str) -> None:
    connection.execute(insert_if_new(connection, reviews), {"game_id": game_id, "review": review})
