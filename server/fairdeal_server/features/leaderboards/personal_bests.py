"""Whether a daily win was a player's best until then."""

from sqlalchemy import Connection, bindparam, exists, select

from fairdeal_server.db.tables import days, games, results

_MEASURES = {"closest_to_par": games.c.moves - games.c.par, "fastest": games.c.time_ms}

_WINS = (
    select(*_MEASURES.values())
    .join_from(results, games, games.c.id == results.c.game_id)
    .where(results.c.player_id == bindparam("player_id"), results.c.variant == bindparam("variant"))
    .where(
        games.c.status == "won", ~results.c.voided, ~exists().where(days.c.date == results.c.period, days.c.annulled)
    )
)
_ON_DATE = _WINS.where(results.c.period == bindparam("date"))
# Newest first and one row only, so that an ordinary win is settled within a few days, however long the history is.
_EARLIER = _WINS.where(results.c.period < bindparam("date")).order_by(results.c.period.desc()).limit(1)
_AS_GOOD = {name: _EARLIER.where(measure <= bindparam("mine")) for name, measure in _MEASURES.items()}


def set_on(connection: Connection, player_id: int, variant: str, date: str) -> list[str]:
    """Returns the names of the bests that the player set on this daily. A first win has nothing to beat."""
    daily = {"player_id": player_id, "variant": variant, "date": date}
    win = connection.execute(_ON_DATE, daily).first()
    if not win or not connection.execute(_EARLIER, daily).first():
        return []
    figures = zip(_MEASURES, win, strict=True)
    return [name for name, mine in figures if not connection.execute(_AS_GOOD[name], daily | {"mine": mine}).first()]
