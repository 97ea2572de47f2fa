"""The organiser's read-only keys: making and revoking them, their ready links, and the console's requests."""

from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

from sqlalchemy import Connection

from fairdeal_protocol import console_replies, console_requests, replies
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.links import link_path
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.route import Routes
from fairdeal_server.db import changes
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_action, console_route
from fairdeal_server.features.clubs import club_choice, read_keys
from fairdeal_server.features.clubs.read_keys import ReadKey


class KeyPaths(NamedTuple):
    """Each follows the server's address and a slash."""

    page: str
    spreadsheet: str


def paths_of(key: ReadKey) -> KeyPaths:
    query = {"format": "csv", "bom": 1, "club": key.club_id, "key": key.secret}
    spreadsheet = f"api/season/overall/month?{urlencode({name: value for name, value in query.items() if value})}"
    return KeyPaths(link_path("board", club=key.club_id, key=key.secret), spreadsheet)


def add(connection: Connection, actor: Actor, club_id: int | None, note: str) -> ReadKey:
    key = read_keys.create(connection, club_id, note, actor.now)
    record(connection, actor, "made a read-only key", describe(key))
    return key


def remove(connection: Connection, actor: Actor, key_id: int) -> ReadKey:
    key = read_keys.revoke(connection, key_id)
    record(connection, actor, "revoked a read-only key", describe(key))
    return key


def number_of(connection: Connection, typed: str) -> int:
    """Takes a key's number, the key, or a link that holds it. Returns 0, which no key has, if there is no such key."""
    if typed.isascii() and typed.isdigit() and len(typed) <= 15:
        return int(typed)
    key = read_keys.by_secret(connection, parse_qs(typed.partition("?")[2]).get("key", [typed])[0])
    return key.id if key else 0


def describe(key: ReadKey) -> str:
    return f"number {key.id}, for {f'the club {key.club_name}' if key.club_id else 'the server'}"


def key_routes(context: Context) -> Routes:
    return [
        console_route(context, console_requests.Keys, _list, follows=[changes.CLUBS]),
        console_action(context, console_requests.AddKey, _add),
        console_action(context, console_requests.RemoveKey, _remove),
    ]


async def _list(organiser: Organiser, request: console_requests.Keys) -> console_replies.Keys:
    rows = [
        console_replies.KeyRow(key.id, key.club_name, key.note, to_iso(key.created_ms), *paths_of(key))
        for key in reversed(await organiser.read(read_keys.every_key))
    ]
    clubs = await organiser.read(club_choice.offered)
    return console_replies.Keys(rows, clubs, organiser.context.settings.public_url)


def _add(connection: Connection, actor: Actor, request: console_requests.AddKey) -> replies.Ok:
    add(connection, actor, request.club, request.note)
    return replies.Ok()


def _remove(connection: Connection, actor: Actor, request: console_requests.RemoveKey) -> replies.Ok:
    remove(connection, actor, request.number)
    return replies.Ok()
