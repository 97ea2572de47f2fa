"""Making, listing and revoking invitations."""

from fairdeal_protocol import console_replies, console_requests, replies
from fairdeal_server.clock import to_iso
from fairdeal_server.core.console import Organiser, console_route
from fairdeal_server.core.context import Context
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.features.accounts import invitations


def routes(context: Context) -> Routes:
    return [
        console_route(context, console_requests.Invitations, list_invitations, follows=[invitations.USED]),
        console_route(context, console_requests.Invite, invite),
        console_route(context, console_requests.RevokeInvitation, revoke),
    ]


async def list_invitations(organiser: Organiser, request: console_requests.Invitations) -> console_replies.Invitations:
    usable = await organiser.read(invitations.usable, organiser.context.now())
    rows = [
        console_replies.InvitationRow(code, note, uses, to_iso(made_ms), to_iso(expires_ms) if expires_ms else None)
        for code, note, uses, made_ms, expires_ms in usable[::-1][request.offset :][: page_size(request.limit)]
    ]
    return console_replies.Invitations(rows, len(usable))


async def invite(organiser: Organiser, request: console_requests.Invite) -> console_replies.Code:
    made = await organiser.write(invitations.create, request.uses, request.days, request.note, request.key)
    return console_replies.Code(made.code, f"#/{invitations.ROUTE}/{made.code}")


async def revoke(organiser: Organiser, request: console_requests.RevokeInvitation) -> replies.Ok:
    await organiser.write(invitations.revoke, request.code)
    return replies.Ok()
