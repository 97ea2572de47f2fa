"""The solver's reviews of finished games, as the JSON of their replies."""

import msgspec
from sqlalchemy import Connection, delete, insert, select

from fairdeal_protocol import replies
from fairdeal_server.db.tables import reviews


def find(connection: Connection, game_id: int) -> replies.Review | None:
    text = connection.scalar(select(reviews.c.review).where(reviews.c.game_id == game_id))
    return msgspec.json.decode(text, type=replies.Review) if text else None


def save(connection: Connection, review: replies.Review) -> replies.Review:
    """Returns the review that stands, as another node may have stored a finished one meanwhile."""
    stored = find(connection, review.game)
    if stored and not stored.finishing:
        return stored
    connection.execute(delete(reviews).where(reviews.c.game_id == review.game))
    connection.execute(insert(reviews), {"game_id": review.game, "review": msgspec.json.encode(review).decode()})
    return review
