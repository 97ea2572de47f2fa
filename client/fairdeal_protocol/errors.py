from enum import StrEnum


class ErrorCode(StrEnum):
    BAD_REQUEST = "bad_request"
    UNAUTHORIZED = "unauthorized"
    NAME_TAKEN = "name_taken"
    NOT_FOUND = "not_found"
    ILLEGAL_MOVE = "illegal_move"
    STALE = "stale"
    GAME_OVER = "game_over"
    LOCKED = "locked"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    FORBIDDEN = "forbidden"
    FULL = "full"
    INTERNAL = "internal"
