"""What a player's finished game came to, and what is at stake in one that isn't finished."""

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.context import Context
from fairdeal_server.core.refusal import Refusal, locked
from fairdeal_server.core.route import Live, Route, Routes
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes, ranking
from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.leaderboards import personal_bests, results, streaks
from fairdeal_server.play.record import DAILY, GameInfo, Result
from fairdeal_server.scoring.field import bar_of, field
from fairdeal_server.scoring.order import is_winning_step
from fairdeal_server.scoring.points import LEAST_FOR_A_WIN, points_of_game


class Outcomes:
    def __init__(self, context: Context, games: Games, calendar: Calendar) -> None:
        self._store = context.store
        self._calendar = calendar
        self._cache = games.cache
        self.routes: Routes = [
            Route(requests.Outcome, games.access.owner, self.outcome, live=Live(_subjects)),
            Route(requests.Stakes, games.access.owner, self.stakes),
        ]

    async def stakes(self, visitor: Visitor, request: requests.Stakes, info: GameInfo) -> replies.Stakes:
        live = await self._cache.caught_up(info)
        if live.game.is_over:
            raise Refusal(ErrorCode.GAME_OVER, "This game is over")
        gives_points, win_streak = info.ranked, 0
        if info.contest == DAILY:
            day = await self._calendar.day(info.date)
            gives_points = not (day.is_rest_day or day.annulled)
            if gives_points:
                _, wins = await self._store.read(streaks.of_player, info.player_id, day)
                win_streak = wins[info.variant].days
        if not gives_points:
            return replies.Stakes(info.id, if_resigned=None, if_won=None, win_streak=0)
        resigned = points_of_game(info, Result.of(live.game, time_ms=0)._replace(status="lost"))
        return replies.Stakes(info.id, if_resigned=resigned, if_won=LEAST_FOR_A_WIN, win_streak=win_streak)

    async def outcome(self, visitor: Visitor, request: requests.Outcome, info: GameInfo) -> replies.Outcome:
        if not info.result:
            raise locked("This game isn't over yet")
        if info.contest != DAILY:
            return replies.Outcome(info.id)
        day, today = await self._calendar.day(info.date), await self._calendar.today()
        me = visitor.me
        outcome = await self._store.read(_read, me, info, info.result, day, today)
        # Saved here, as games end all through the day, while everyone asks for their streaks at midnight.
        is_long = outcome.days_played and outcome.days_played.days > streaks.CHECKPOINT_DAYS
        if is_long and await self._store.read(streaks.is_checkpoint_due, me.id, today):
            await self._store.write(streaks.save_checkpoint, me.id, today)
        return outcome


def _subjects(request: requests.Outcome, player_id: int | None) -> list[str]:
    return [changes.own_games_subject(player_id or ""), changes.DAYS, *map(changes.board_subject, VARIANTS)]


def board_of(player: Player, info: GameInfo) -> Scope:
    return Scope(Category.of(bot=player.bot).value, info.variant, str(info.date))


def _read(connection: Connection, me: Player, info: GameInfo, result: Result, day: Day, today: Day) -> replies.Outcome:
    scope, par = board_of(me, info), day.dailies[info.variant].par
    outcome = replies.Outcome(
        game=info.id,
        voided=info.voided,
        annulled=info.annulled,
        closed=day.closed,
        field=_field(connection, scope, par),
    )
    outcome.rest_day = day.is_rest_day
    if not info.annulled and (mine := results.RANKED.page(connection, scope, limit=0, player_id=me.id).mine):
        outcome.rank, outcome.points = mine.rank, mine.row["points"]
        outcome.bar = bar_of(result.moves - par if result.status == "won" else None)
        outcome.bests = personal_bests.set_on(connection, me.id, info.variant, day.date)
    if not day.closed:
        outcome.days_played, wins = streaks.of_player(connection, me.id, today)
        outcome.wins = wins.get(info.variant)
    return outcome


def _field(connection: Connection, scope: Scope, par: int) -> rows.Field:
    """Returns how everyone did.

    A board's tallies have a bucket for each number of moves that won, so no result needs to be read.
    """
    sizes = ranking.bucket_sizes(connection, scope)
    wins = {step: size for step, size in sizes.items() if is_winning_step(step)}
    return field(wins, sum(sizes.values()) - sum(wins.values()), par)
