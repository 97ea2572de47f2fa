class FairdealError(Exception):
    """Whatever goes wrong in the client. `str(error)` is written for the player."""


class Refused(FairdealError):
    """The request was turned down, and changed nothing. `code` is one of the protocol's error codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unreachable(FairdealError):
    """No answer came. A request that was already on its way may have been carried out."""
