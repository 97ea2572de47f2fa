"""The requests that plain HTTP can ask too. net/api.py serves them, each through its own Route."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, requests
from fairdeal_protocol.csv_tables import boards_csv, season_csv
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import is_same_name
from fairdeal_server.features.clubs import read_keys

_OF_TABLE = ("variant", "period", "date", "limit", "offset", "bots")


class Endpoint(NamedTuple):
    request: type[requests.BaseRequest]
    paths: tuple[str, ...]
    fields: tuple[str, ...] = ()  # of the request, which the path or the query may give
    as_csv: Callable[[Any], str] | None = None  # only for a table: it has pages, and can be a club's


ENDPOINTS = (
    Endpoint(requests.Today, ("today",)),
    Endpoint(
        requests.Board, ("board/{variant}", "board/{variant}/{date}"), _OF_TABLE, lambda board: boards_csv([board])
    ),
    Endpoint(requests.Season, ("season/{variant}/{period}",), (*_OF_TABLE, "division"), season_csv),
)


def club_number(connection: Connection, typed: str, secret: str | None) -> int:
    """Returns the id of the club that an address names.

    A name is only compared with the key's own club: names aren't unique, and nobody may ask which ones exist.
    """
    key = read_keys.by_secret(connection, secret) if secret else None
    if key and key.club_id and is_same_name(key.club_name or "", typed):
        return key.club_id
    if re.fullmatch("[0-9]{1,15}", typed):
        return int(typed)
    raise Refusal(ErrorCode.UNAUTHORIZED, "That isn't the key's club")
