"""A player's record: streaks, wins, and how close to par."""

from collections import Counter
from statistics import fmean
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, select

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_server.clock import to_datetime, to_iso
from fairdeal_server.core import allowances
from fairdeal_server.core.context import Context
from fairdeal_server.core.live import Live
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.user_input import name_key
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.tables import days
from fairdeal_server.features.accounts import names
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.leaderboards import results, streaks
from fairdeal_server.rules.variants import VARIANTS
from fairdeal_server.scoring.field import distribution
from fairdeal_server.scoring.streaks import current, longest

CALENDAR_DAYS = 366


class Profiles:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._store = context.store
        self._calendar = calendar
        self._context = context
        self.routes: Routes = [Route(requests.Profile, context.access.reader, self.profile, live=Live(_subjects))]

    async def profile(self, visitor: Visitor, request: requests.Profile, _: Player | None) -> replies.Profile:
        key = name_key(visitor.me.name if request.name is None else request.name)
        today = await self._calendar.today()

        def read(connection: Connection) -> replies.Profile:
            player = names.by_any_name(connection, key)
            if not player or player.banned:
                raise Refusal(ErrorCode.NOT_FOUND, "There is no player of that name")
            past = list(streaks.history(connection, player.id, today.date))
            records = [_record(connection, player.id, variant, past) for variant in VARIANTS]
            shown = [record for record in records if record.played or record.variant in today.dailies]
            played = list(streaks.effects(streaks.DAYS_PLAYED, past))
            zone = ZoneInfo(self._context.settings.time_zone)
            joined_at, joined_on = to_iso(player.joined_ms), to_datetime(player.joined_ms).astimezone(zone).date()
            return replies.Profile(
                player.name, player.bot, joined_at, today.date, shown, current(played), longest(played), str(joined_on)
            )

        profile = await self._store.read(read)
        allowances.charge(sum(record.played for record in profile.records) / allowances.DAILIES_READ)
        return profile


def _subjects(request: requests.Profile, player_id: int | None) -> list[str]:
    return [changes.DAYS, *map(changes.board_subject, VARIANTS)]


def _record(connection: Connection, player_id: int, variant: str, past: list[streaks.PastDay]) -> rows.Record:
    annulled = set(connection.scalars(select(days.c.date).where(days.c.annulled)))
    counted = [row for row in results.of_player(connection, player_id, variant)[::-1] if row["period"] not in annulled]
    over_par = [row["moves"] - row["par"] for row in counted if row["status"] == "won"]
    wins = list(streaks.effects(variant, past))
    return rows.Record(
        variant=variant,
        played=len(counted),
        wins=len(over_par),
        streak=current(wins),
        best_streak=longest(wins),
        best_over_par=min(over_par, default=None),
        mean_over_par=round(fmean(over_par), 1) if over_par else None,
        distribution=distribution(Counter([*over_par, *[None] * (len(counted) - len(over_par))])),
        calendar=[
            rows.CalendarDay(row["period"], row["game_id"], row["status"], row["moves"], row["par"], row["points"])
            for row in counted[-CALENDAR_DAYS:]
        ],
    )
