"""Looking after accounts."""

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, console_requests, replies
from fairdeal_server.core.console import Organiser, console_route
from fairdeal_server.core.context import Context
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Routes
from fairdeal_server.core.visitor import Player
from fairdeal_server.features.accounts import organisers, players


def routes(context: Context) -> Routes:
    return [console_route(context, console_requests.SetRole, set_role)]


async def set_role(organiser: Organiser, request: console_requests.SetRole) -> replies.Ok:
    def change(connection: Connection, actor: Actor) -> None:
        organisers.set_role(connection, actor, _find(connection, request.player), request.organiser)
        if not organisers.names(connection) and not request.even_if_last:
            raise Refusal(ErrorCode.STALE, "That would leave this server with no organiser")

    await organiser.write(change)
    return replies.Ok()


def _find(connection: Connection, player_id: int) -> Player:
    player = players.by_id(connection, player_id)
    if not player or not player.name:
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such player. Their account may have been deleted")
    return player
