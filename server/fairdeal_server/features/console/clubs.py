"""Listing, renaming and deleting clubs."""

from sqlalchemy import Connection

from fairdeal_protocol import console_replies, console_requests, replies
from fairdeal_server.context import Context
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.db import changes
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_action, console_route
from fairdeal_server.features.clubs import moderation


def routes(context: Context) -> Routes:
    return [
        console_route(context, console_requests.Clubs, list_clubs, follows=[changes.CLUBS, changes.PLAYERS]),
        console_action(context, console_requests.RenameClub, rename),
        console_action(context, console_requests.DeleteClub, delete),
    ]


async def list_clubs(organiser: Organiser, request: console_requests.Clubs) -> console_replies.Clubs:
    found, total = await organiser.read(moderation.page, page_size(request.limit), request.offset)
    return console_replies.Clubs([console_replies.ClubRow(*club) for club in found], total)


def rename(connection: Connection, actor: Actor, request: console_requests.RenameClub) -> replies.Ok:
    moderation.rename(connection, actor, request.club, request.name)
    return replies.Ok()


def delete(connection: Connection, actor: Actor, request: console_requests.DeleteClub) -> replies.Ok:
    moderation.delete(connection, actor, request.club)
    return replies.Ok()
