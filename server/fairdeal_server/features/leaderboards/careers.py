"""A player's all-time figures. They are carried on from a checkpoint, so years of play cost no more than weeks."""

from datetime import date, timedelta
from itertools import takewhile

import msgspec
from sqlalchemy import Connection, case, delete, func, insert, select

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db.tables import career_checkpoints, days, games, players, results
from fairdeal_server.features.dailies.days import before as day_before
from fairdeal_server.features.leaderboards import streaks
from fairdeal_server.play.record import GameInfo
from fairdeal_server.scoring.streaks import Effect

CHECKPOINT_DAYS = 30  # an older checkpoint is moved on


class Run(msgspec.Struct):
    current: int = 0
    best: int = 0

    def add_day(self, effect: Effect) -> None:
        if effect is not Effect.SKIPPED:
            self.current = self.current + 1 if effect is Effect.COUNTS else 0
        self.best = max(self.best, self.current)


class VariantCareer(msgspec.Struct):
    wins_by_moves_over_par: dict[int, int] = {}
    fastest_ms: int | None = None
    losses: int = 0
    annulled: int = 0  # results on annulled days, which count only for the streak
    wins_in_a_row: Run = msgspec.field(default_factory=Run)


class Career(msgspec.Struct):
    through: str = ""  # the last day that it covers
    days_played: Run = msgspec.field(default_factory=Run)
    variants: dict[str, VariantCareer] = {}


def until_today(connection: Connection, player_id: int, today: str) -> Career:
    return _carried_on(connection, player_id, today, today)


def is_checkpoint_due(connection: Connection, player_id: int, today: str) -> bool:
    oldest_good = str(date.fromisoformat(today) - timedelta(days=CHECKPOINT_DAYS))
    covered = connection.scalar(select(career_checkpoints.c.through).where(career_checkpoints.c.player_id == player_id))
    return (day_before(connection, oldest_good) or "") > (covered or "")


def save_checkpoint(connection: Connection, player_id: int, today: str) -> None:
    """Counts within the write, so that a result voided or a day annulled meanwhile can't be missed."""
    first_open = connection.scalar(select(func.min(days.c.date)).where(~days.c.closed))
    through = day_before(connection, first_open or today)
    if through and connection.scalar(select(players.c.id).where(players.c.id == player_id)):
        career = msgspec.json.encode(_carried_on(connection, player_id, today, through)).decode()
        connection.execute(delete(career_checkpoints).where(career_checkpoints.c.player_id == player_id))
        connection.execute(insert(career_checkpoints).values(player_id=player_id, through=through, career=career))


def forget_game(connection: Connection, info: GameInfo) -> None:
    connection.execute(delete(career_checkpoints).where(career_checkpoints.c.player_id == info.player_id))


def forget_day(connection: Connection, day: str) -> None:
    connection.execute(delete(career_checkpoints).where(career_checkpoints.c.through >= day))


def _carried_on(connection: Connection, player_id: int, today: str, through: str) -> Career:
    saved = connection.scalar(select(career_checkpoints.c.career).where(career_checkpoints.c.player_id == player_id))
    career = msgspec.json.decode(saved, type=Career) if saved else Career()
    if career.variants.keys() != VARIANTS.keys():  # another release saved it
        career = Career()
    newer = takewhile(lambda day: day.date > career.through, streaks.history(connection, player_id, today, through))
    oldest_first = list(newer)[::-1]
    for effect in streaks.effects(streaks.DAYS_PLAYED, oldest_first):
        career.days_played.add_day(effect)
    for variant in VARIANTS:
        in_variant = career.variants.setdefault(variant, VariantCareer())
        for effect in streaks.effects(variant, oldest_first):
            in_variant.wins_in_a_row.add_day(effect)
    _add_results(connection, career, player_id, through)
    career.through = through
    return career


def _add_results(connection: Connection, career: Career, player_id: int, through: str) -> None:
    over_par = case((games.c.status == "won", games.c.moves - games.c.par))
    query = select(results.c.variant, days.c.annulled, over_par, games.c.time_ms).join_from(
        results, games, games.c.id == results.c.game_id
    )
    query = query.join(days, days.c.date == results.c.period).where(results.c.player_id == player_id, ~results.c.voided)
    query = query.where(results.c.variant.in_(VARIANTS), results.c.period > career.through, results.c.period <= through)
    for variant, is_annulled, over, time_ms in connection.execute(query):
        in_variant = career.variants[variant]
        if is_annulled:
            in_variant.annulled += 1
        elif over is None:
            in_variant.losses += 1
        else:
            in_variant.wins_by_moves_over_par[over] = in_variant.wins_by_moves_over_par.get(over, 0) + 1
            if in_variant.fastest_ms is None or time_ms < in_variant.fastest_ms:
                in_variant.fastest_ms = time_ms
