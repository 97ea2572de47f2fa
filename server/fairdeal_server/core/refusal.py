from fairdeal_protocol import ErrorCode


class Refusal(Exception):
    """A request is turned down, and nothing has changed. The message is for the player."""

    def __init__(self, code: ErrorCode, message: str, retry_ms: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.retry_ms = retry_ms
