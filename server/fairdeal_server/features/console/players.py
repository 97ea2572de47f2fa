"""Looking after accounts. A request names a player by number, as a name may pass to another while a page is open."""

from functools import partial

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, console_replies, console_requests, replies
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.features.accounts import invitations, moderation, organisers, players
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_action, console_route
from fairdeal_server.features.console.invitations import invitation_row


def routes(context: Context) -> Routes:
    return [
        console_route(context, console_requests.Players, search, follows=[changes.PLAYERS]),
        console_route(context, console_requests.Player, show, follows=[changes.PLAYERS]),
        console_action(context, console_requests.RenamePlayer, partial(rename, context.hooks)),
        console_action(context, console_requests.SetBanned, partial(set_banned, context.hooks)),
        console_action(context, console_requests.SetRetired, partial(set_retired, context.hooks)),
        console_action(context, console_requests.ResetPlayer, reset),
        console_action(context, console_requests.DeletePlayer, partial(delete, context.hooks)),
        console_action(context, console_requests.SetRole, set_role),
    ]


async def search(organiser: Organiser, request: console_requests.Players) -> console_replies.Players:
    found, total = await organiser.read(moderation.page, request.text, page_size(request.limit), request.offset)
    return console_replies.Players(list(map(_row, found)), total)


async def show(organiser: Organiser, request: console_requests.Player) -> console_replies.Player:
    def read(connection: Connection) -> console_replies.Player:
        invitation = invitations.joined_by(connection, request.player, organiser.context.now())
        return console_replies.Player(
            row=_row(moderation.by_number(connection, request.player)),
            organisers=len(organisers.names(connection)),
            invitation=invitation_row(invitation) if invitation else None,
        )

    return await organiser.read(read)


def rename(hooks: Hooks, connection: Connection, actor: Actor, request: console_requests.RenamePlayer) -> replies.Ok:
    moderation.rename(connection, actor, hooks, _find(connection, request.player).name, request.name)
    return replies.Ok()


def set_banned(hooks: Hooks, connection: Connection, actor: Actor, request: console_requests.SetBanned) -> replies.Ok:
    player = _find_another(connection, actor, request.player)
    moderation.set_banned(connection, actor, hooks, player.name, request.banned)
    return replies.Ok()


def set_retired(hooks: Hooks, connection: Connection, actor: Actor, request: console_requests.SetRetired) -> replies.Ok:
    player = _find_another(connection, actor, request.player)
    moderation.set_retired(connection, actor, hooks, player.name, request.retired)
    return replies.Ok()


def reset(connection: Connection, actor: Actor, request: console_requests.ResetPlayer) -> console_replies.Code:
    _, code = moderation.reset_sign_in(connection, actor, _find_another(connection, actor, request.player).name)
    return console_replies.Code(code, f"#/{players.SIGN_IN_ROUTE}/{code}")


def delete(hooks: Hooks, connection: Connection, actor: Actor, request: console_requests.DeletePlayer) -> replies.Ok:
    """Deletes a player. A chore erases their games afterwards."""
    moderation.delete(connection, actor, hooks, _find_another(connection, actor, request.player))
    return replies.Ok()


def set_role(connection: Connection, actor: Actor, request: console_requests.SetRole) -> replies.Ok:
    organisers.set_role(connection, actor, _find(connection, request.player), request.organiser)
    if not organisers.names(connection) and not request.even_if_last:
        raise Refusal(ErrorCode.STALE, "That would leave this server with no organiser")
    return replies.Ok()


def _find(connection: Connection, player_id: int) -> Player:
    return moderation.find(connection, moderation.by_number(connection, player_id).name)


def _find_another(connection: Connection, actor: Actor, player_id: int) -> Player:
    """Finds a player other than the asker, for an action that would lock the asker out and might leave no organiser."""
    if player_id == actor.player_id:
        raise Refusal(ErrorCode.FORBIDDEN, "You can't do that to yourself here. Your own account has its own page")
    return _find(connection, player_id)


def _row(player: moderation.ListedPlayer) -> console_replies.PlayerRow:
    last_game_at = to_iso(player.last_game_ms) if player.last_game_ms else None
    return console_replies.PlayerRow(
        player=player.id,
        name=player.name,
        bot=player.bot,
        banned=player.banned,
        retired=player.retired,
        organiser=player.organiser,
        joined_at=to_iso(player.joined_ms),
        games=player.games,
        last_game_at=last_game_at,
    )
