"""Frames to messages and back. What a newer server adds is skipped."""

from typing import get_args

import msgspec

from fairdeal_client.errors import FairdealError, Refused
from fairdeal_protocol import MAX_REQUEST_BYTES, ErrorCode
from fairdeal_protocol.replies import BaseReply, Reply
from fairdeal_protocol.requests import BaseRequest

_KINDS: dict[object, type[BaseReply]] = {kind.__struct_config__.tag: kind for kind in get_args(Reply)}


class _Envelope(msgspec.Struct):
    type: str
    id: int | float | str | None = None


def encode(request: BaseRequest) -> bytes:
    try:
        frame = msgspec.json.encode(request)
    except UnicodeEncodeError:
        raise Refused(ErrorCode.BAD_REQUEST, "That has a character that can't be sent") from None
    # The server would hang up on a huge frame, and then on every resend of it.
    if len(frame) > MAX_REQUEST_BYTES:
        raise Refused(ErrorCode.BAD_REQUEST, "That is too long to send")
    return frame


def decode(frame: str | bytes) -> tuple[object, BaseReply | FairdealError]:
    """Returns the frame's id (None for a push), and its message or the reason why that can't be read."""
    request_id = None
    try:
        envelope = msgspec.json.decode(frame, type=_Envelope)
        request_id = envelope.id
        return request_id, msgspec.json.decode(frame, type=_KINDS[envelope.type])
    except (msgspec.DecodeError, KeyError, UnicodeError, RecursionError) as error:
        return request_id, unreadable(str(error))


def unreadable(detail: str) -> FairdealError:
    return FairdealError(f"The server's answer can't be read ({detail[:100]}). A newer Fairdeal client may help")
