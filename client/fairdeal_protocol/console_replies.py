"""The replies to `console_requests`, and their rows. Not public either."""

from collections.abc import Sequence

from msgspec import Struct

from fairdeal_protocol.base import BaseReply


class LogRow(Struct):
    entry: int
    at: str
    actor: str | None  # None for a command, and empty for a deleted account
    action: str
    player: str | None  # whom it was done to, if anyone. Empty for a deleted account
    detail: str


class Log(BaseReply, tag="console_log"):
    rows: Sequence[LogRow]  # newest first
    total: int


Reply = (
    Log
)  # fmt: skip
