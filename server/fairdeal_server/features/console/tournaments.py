"""Listing, renaming and deleting tournaments."""

from sqlalchemy import Connection

from fairdeal_protocol import console_replies, console_requests, replies
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.db import changes
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_action, console_route
from fairdeal_server.features.tournaments import moderation


def routes(context: Context) -> Routes:
    return [
        console_route(context, console_requests.Tournaments, list_tournaments, follows=[changes.TOURNAMENTS]),
        console_action(context, console_requests.RenameTournament, rename),
        console_action(context, console_requests.DeleteTournament, delete),
    ]


async def list_tournaments(organiser: Organiser, request: console_requests.Tournaments) -> console_replies.Tournaments:
    found, total = await organiser.read(moderation.page, page_size(request.limit), request.offset)
    rows = [
        console_replies.TournamentRow(*each[:-1], to_iso(each.starts_ms) if each.starts_ms else None) for each in found
    ]
    return console_replies.Tournaments(rows, total)


def rename(connection: Connection, actor: Actor, request: console_requests.RenameTournament) -> replies.Ok:
    moderation.rename(connection, actor, request.tournament, request.name)
    return replies.Ok()


def delete(connection: Connection, actor: Actor, request: console_requests.DeleteTournament) -> replies.Ok:
    moderation.delete(connection, actor, request.tournament)
    return replies.Ok()
