"""Judging results. Their replays and reviews come by the players' own requests, under the same locks."""

from functools import partial

import msgspec
from sqlalchemy import Connection, Select, func, select, text

from fairdeal_protocol import ErrorCode, console_replies, console_requests, replies
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.context import Context
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size, read_date, read_variant
from fairdeal_server.db import changes
from fairdeal_server.db.ranking import in_any_category
from fairdeal_server.db.tables import IS_ATTEMPT, games, players, results
from fairdeal_server.features.accounts import moderation
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_action, console_route
from fairdeal_server.features.analysis import flags
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.leaderboards import judging
from fairdeal_server.features.tournaments import moderation as tournaments
from fairdeal_server.features.tournaments.stored import deal_ids
from fairdeal_server.play.record import TOURNAMENT, GameInfo

_WITH_RESULT = (
    select(games.c.id)
    .join(players)
    .where(text("games.ranked"))  # SQLite uses a partial index only if its condition is spelled the same
    .where(games.c.status.is_not(None), games.c.set_aside.is_(None), players.c.deleted.is_(None))
    .order_by(games.c.id.desc())
)


def routes(context: Context) -> Routes:
    # A new result may be flagged, and a deal stops being secret as its day or its tournament ends.
    subjects = [*map(changes.board_subject, VARIANTS), changes.DAYS, changes.ENDINGS, flags.SUBJECT]
    return [
        console_route(context, console_requests.Results, list_results, follows=subjects),
        console_route(context, console_requests.Result, show, follows=subjects),
        console_action(context, console_requests.SetVoided, partial(set_voided, context.hooks)),
    ]


async def list_results(organiser: Organiser, request: console_requests.Results) -> console_replies.Results:
    return await organiser.read(_page, request)


async def show(organiser: Organiser, request: console_requests.Result) -> console_replies.Result:
    result, info = await organiser.read(_find, request.game)
    is_withheld = bool(result.spoiler) and info.is_secret
    return console_replies.Result(_row(result), info.player_id, None if is_withheld else result.spoiler, is_withheld)


def set_voided(hooks: Hooks, connection: Connection, actor: Actor, request: console_requests.SetVoided) -> replies.Ok:
    judging.set_voided(connection, actor, hooks, request.game, request.voided)
    return replies.Ok()


def _page(connection: Connection, request: console_requests.Results) -> console_replies.Results:
    limit, name = page_size(request.limit), None
    if request.player is not None:
        name = moderation.by_number(connection, request.player).name
        ids = _WITH_RESULT.where(games.c.player_id == request.player)
    elif request.tournament is not None:
        tournament = tournaments.find(connection, request.tournament)
        name, ids = tournament.name, _WITH_RESULT.where(games.c.deal_id.in_(deal_ids(tournament)), IS_ATTEMPT)
    elif request.variant is not None:
        ids = _on_board(read_variant(request.variant).name, read_date(request.date))
    else:
        ids = judging.marked_ids()
    total = connection.execute(select(func.count()).select_from(ids.order_by(None).subquery())).scalar_one()
    found = judging.of_games(connection, connection.scalars(ids.limit(limit).offset(request.offset)).all())
    return console_replies.Results(name, list(map(_row, found)), total)


def _on_board(variant: str, date: str) -> Select[int]:
    result = results.c
    on_board = select(result.game_id).where(in_any_category(results), result.variant == variant, result.period == date)
    return on_board.order_by(result.score, result.player_id)


def _find(connection: Connection, game_id: int) -> tuple[judging.ListedResult, GameInfo]:
    if not (found := judging.of_games(connection, [game_id])):
        raise Refusal(ErrorCode.NOT_FOUND, f"Game {game_id} has no ranked result, so there is nothing to judge")
    return found[0], stored_games.infos(connection, [game_id])[game_id]


def _row(result: judging.ListedResult) -> console_replies.ResultRow:
    """Converts a result to its row. Only the fields that the row names are copied, so the spoiler stays out."""
    row = msgspec.convert(result._asdict(), console_replies.ResultRow)
    return msgspec.structs.replace(row, date=None) if result.date == TOURNAMENT else row
