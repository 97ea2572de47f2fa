"""A player's record: streaks, wins, and how close to par."""

from bisect import bisect_left
from collections import Counter
from statistics import fmean

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_server.clock import to_iso
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.user_input import name_key
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.features.accounts import players
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.leaderboards import results
from fairdeal_server.rules.variants import VARIANTS
from fairdeal_server.scoring.streaks import streaks

CALENDAR_DAYS = 366
# The most moves over par that each bar holds. The last two bars hold the other wins, and the losses.
_BAR_LIMITS = (0, 5, 10, 20, 40)
_BAR_LABELS = ("par", "+1-5", "+6-10", "+11-20", "+21-40", "+41 or more", "lost")


class Profiles:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._store = context.store
        self._calendar = calendar
        self.routes: Routes = [Route(requests.Profile, context.access.reader, self.profile)]

    async def profile(self, visitor: Visitor, request: requests.Profile, _: Player | None) -> replies.Profile:
        key = name_key(visitor.me.name if request.name is None else request.name)
        today = await self._calendar.today()

        def read(connection: Connection) -> replies.Profile:
            player = players.by_name(connection, key)
            if not player or player.banned:
                raise Refusal(ErrorCode.NOT_FOUND, "There is no player of that name")
            records = [_record(connection, player.id, variant) for variant in VARIANTS]
            shown = [record for record in records if record.played or record.variant in today.dailies]
            return replies.Profile(player.name, player.bot, to_iso(player.joined_ms), today.date, shown)

        return await self._store.read(read)


def _record(connection: Connection, player_id: int, variant: str) -> rows.Record:
    played = results.of_player(connection, player_id, variant)[::-1]
    dates = days.dates_since(connection, variant, played[0]["period"]) if played else []
    annulled = {date for date, _, is_annulled in dates if is_annulled}
    counted = [row for row in played if row["period"] not in annulled]
    over_par = [row["moves"] - row["par"] for row in counted if row["status"] == "won"]
    bars = Counter(bisect_left(_BAR_LIMITS, over) for over in over_par)
    bars[len(_BAR_LABELS) - 1] = len(counted) - len(over_par)
    streak, best_streak = streaks(dates, {row["period"]: row["status"] == "won" for row in played})
    return rows.Record(
        variant=variant,
        played=len(counted),
        wins=len(over_par),
        streak=streak,
        best_streak=best_streak,
        best_over_par=min(over_par, default=None),
        mean_over_par=round(fmean(over_par), 1) if over_par else None,
        distribution=[rows.Bar(label, bars[index]) for index, label in enumerate(_BAR_LABELS)],
        calendar=[
            rows.CalendarDay(row["period"], row["game_id"], row["status"], row["moves"], row["par"], row["points"])
            for row in counted[-CALENDAR_DAYS:]
        ],
    )
