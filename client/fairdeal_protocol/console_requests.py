"""What only an organiser may ask. Not public: these serve the page that comes with the server, and may change."""

from fairdeal_protocol.base import BaseRequest, Limit, Number


class ConsoleRequest(BaseRequest):
    """Each tag begins with `console_`."""


class Log(ConsoleRequest, tag="console_log"):
    limit: Limit = 50
    offset: Number = 0


class SetRole(ConsoleRequest, tag="console_set_role"):
    player: Number
    organiser: bool
    even_if_last: bool = False


Request = (
    Log | SetRole
)  # fmt: skip
