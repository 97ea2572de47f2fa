"""Looking after accounts. A request names a player by number, as a name may pass to another while a page is open."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, console_replies, console_requests, replies
from fairdeal_server.clock import to_iso
from fairdeal_server.core.console import Organiser, console_route
from fairdeal_server.core.context import Context
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.features.accounts import moderation, organisers, players

Outcome = TypeVar("Outcome")


def routes(context: Context) -> Routes:
    return [
        console_route(context, console_requests.Players, search, follows=[changes.PLAYERS]),
        console_route(context, console_requests.Player, show, follows=[changes.PLAYERS]),
        console_route(context, console_requests.RenamePlayer, rename),
        console_route(context, console_requests.SetBanned, set_banned),
        console_route(context, console_requests.ResetPlayer, reset),
        console_route(context, console_requests.DeletePlayer, delete),
        console_route(context, console_requests.SetRole, set_role),
    ]


async def search(organiser: Organiser, request: console_requests.Players) -> console_replies.Players:
    found, total = await organiser.read(moderation.page, request.text, page_size(request.limit), request.offset)
    return console_replies.Players(list(map(_row, found)), total)


async def show(organiser: Organiser, request: console_requests.Player) -> console_replies.Player:
    def read(connection: Connection) -> console_replies.Player:
        row = _row(moderation.by_number(connection, request.player))
        return console_replies.Player(row, len(organisers.names(connection)))

    return await organiser.read(read)


async def rename(organiser: Organiser, request: console_requests.RenamePlayer) -> replies.Ok:
    def operation(connection: Connection, actor: Actor, player: Player) -> None:
        moderation.rename(connection, actor, organiser.context.hooks, player.name, request.name)

    await _act_on(organiser, request.player, operation)
    return replies.Ok()


async def set_banned(organiser: Organiser, request: console_requests.SetBanned) -> replies.Ok:
    def operation(connection: Connection, actor: Actor, player: Player) -> None:
        moderation.set_banned(connection, actor, organiser.context.hooks, player.name, request.banned)

    _refuse_own(organiser, request.player)
    await _act_on(organiser, request.player, operation)
    return replies.Ok()


async def reset(organiser: Organiser, request: console_requests.ResetPlayer) -> console_replies.Code:
    def operation(connection: Connection, actor: Actor, player: Player) -> str:
        return moderation.reset_sign_in(connection, actor, player.name)[1]

    _refuse_own(organiser, request.player)
    code = await _act_on(organiser, request.player, operation)
    return console_replies.Code(code, f"#/{players.SIGN_IN_ROUTE}/{code}")


async def delete(organiser: Organiser, request: console_requests.DeletePlayer) -> replies.Ok:
    """A chore erases their games afterwards."""

    def operation(connection: Connection, actor: Actor, player: Player) -> None:
        moderation.delete(connection, actor, organiser.context.hooks, player)

    _refuse_own(organiser, request.player)
    await _act_on(organiser, request.player, operation)
    return replies.Ok()


async def set_role(organiser: Organiser, request: console_requests.SetRole) -> replies.Ok:
    def operation(connection: Connection, actor: Actor, player: Player) -> None:
        organisers.set_role(connection, actor, player, request.organiser)
        if not organisers.names(connection) and not request.even_if_last:
            raise Refusal(ErrorCode.STALE, "That would leave this server with no organiser")

    await _act_on(organiser, request.player, operation)
    return replies.Ok()


async def _act_on(
    organiser: Organiser, player_id: int, operation: Callable[[Connection, Actor, Player], Outcome]
) -> Outcome:
    def on_player(connection: Connection, actor: Actor) -> Outcome:
        player = moderation.find(connection, moderation.by_number(connection, player_id).name)
        return operation(connection, actor, player)

    return await organiser.write(on_player)


def _refuse_own(organiser: Organiser, player_id: int) -> None:
    """For what would lock the asker out, and perhaps leave no organiser."""
    if player_id == organiser.player.id:
        raise Refusal(ErrorCode.FORBIDDEN, "You can't do that to yourself here. Your own account has its own page")


def _row(player: moderation.ListedPlayer) -> console_replies.PlayerRow:
    last_game_at = to_iso(player.last_game_ms) if player.last_game_ms else None
    return console_replies.PlayerRow(
        *(player.id, player.name, player.bot, player.banned, player.organiser),
        *(to_iso(player.joined_ms), player.games, last_game_at),
    )
