"""Making, listing and revoking invitations."""

from sqlalchemy import Connection

from fairdeal_protocol import console_replies, console_requests, replies
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.features.accounts import invitations
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_action, console_route


def routes(context: Context) -> Routes:
    return [
        console_route(context, console_requests.Invitations, list_invitations, follows=[invitations.USED]),
        console_action(context, console_requests.Invite, invite),
        console_action(context, console_requests.RevokeInvitation, revoke),
    ]


async def list_invitations(organiser: Organiser, request: console_requests.Invitations) -> console_replies.Invitations:
    usable = await organiser.read(invitations.usable, organiser.context.now())
    shown = usable[::-1][request.offset :][: page_size(request.limit)]
    return console_replies.Invitations(list(map(invitation_row, shown)), len(usable))


def invite(connection: Connection, actor: Actor, request: console_requests.Invite) -> console_replies.Code:
    made = invitations.create(connection, actor, request.uses, request.days, request.note)
    return console_replies.Code(made.code, f"#/{invitations.ROUTE}/{made.code}")


def revoke(connection: Connection, actor: Actor, request: console_requests.RevokeInvitation) -> replies.Ok:
    invitations.revoke(connection, actor, request.code)
    return replies.Ok()


def invitation_row(invitation: invitations.Invitation) -> console_replies.InvitationRow:
    return console_replies.InvitationRow(
        code=invitation.code,
        note=invitation.note,
        uses_left=invitation.uses_left,
        made_at=to_iso(invitation.created_ms),
        expires_at=to_iso(invitation.expires_ms) if invitation.expires_ms else None,
    )
