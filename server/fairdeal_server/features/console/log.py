"""Reading the log of who did what."""

from fairdeal_protocol import console_replies, console_requests
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core import organiser_log
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_route


def routes(context: Context) -> Routes:
    return [console_route(context, console_requests.Log, read_log, follows=())]


async def read_log(organiser: Organiser, request: console_requests.Log) -> console_replies.Log:
    entries, total = await organiser.read(organiser_log.page, page_size(request.limit), request.offset)
    rows = [
        console_replies.LogRow(
            entry=entry.id,
            at=to_iso(entry.at_ms),
            actor=entry.actor,
            action=entry.action,
            player=entry.player,
            detail=entry.detail,
        )
        for entry in entries
    ]
    return console_replies.Log(rows, total)
