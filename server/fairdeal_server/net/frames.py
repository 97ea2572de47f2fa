"""Turns a frame into a request, or into an error that says what is wrong with it."""

import re
from typing import get_args

import msgspec
from websockets.typing import BytesLike

from fairdeal_protocol import MAX_REQUEST_BYTES, ErrorCode, replies, requests

_decode = msgspec.json.Decoder(requests.Request).decode
_decode_envelope = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode_id = msgspec.json.Decoder(requests.RequestId).decode
_CHOICES = {"period": get_args(requests.Period), "difficulty": get_args(requests.Difficulty)}
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


def read_request(frame: BytesLike, is_text: bool = True) -> requests.BaseRequest | replies.Error:
    if not is_text:
        return _bad_request(None, "Requests are JSON text frames, not binary ones")
    if len(frame) > MAX_REQUEST_BYTES:
        return _bad_request(frame, f"A request can have at most {MAX_REQUEST_BYTES // 1024} KiB")
    try:
        request: requests.BaseRequest = _decode(frame)
    except msgspec.ValidationError as error:
        return _bad_request(frame, explained(str(error)))
    except _UNREADABLE:
        return _bad_request(None, "That isn't JSON. A request is one JSON object, with a type and an id")
    return _bad_request(None, "A request needs an id: a number or a string") if request.id is None else request


def explained(problem: str) -> str:
    if unknown := re.fullmatch(r"Invalid value (.*) - at `\$\.type`", problem, re.DOTALL):
        return f"There is no request of type {unknown[1][:60]}"
    choice = re.fullmatch(r"Invalid enum value .* - at `\$(?:\.request)?\.(\w+)`", problem, re.DOTALL)
    if choice and choice[1] in _CHOICES:
        return f"A {choice[1]} is one of {', '.join(_CHOICES[choice[1]])}"
    return f"This request has the wrong shape. {problem.replace('$.', '')[:200]}"


def _bad_request(frame: BytesLike | None, message: str) -> replies.Error:
    try:
        request_id = _decode_id(_decode_envelope(frame)["id"]) if frame else None
    except (*_UNREADABLE, KeyError):
        request_id = None
    return replies.Error(ErrorCode.BAD_REQUEST, message, id=request_id)
