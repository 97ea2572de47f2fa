"""A token for a script, written `TOKEN@ADDRESS` so that it says which server it is for."""

import os
from typing import NamedTuple

from fairdeal_client.errors import FairdealError
from fairdeal_client.transport.address import Address, read_address

VARIABLE = "FAIRDEAL_TOKEN"


class Token(NamedTuple):
    secret: str
    server: Address | None  # None if it was given bare

    def may_go_to(self, address: Address) -> bool:
        """Says whether the token may be sent to that server.

        A bare token is taken to be for the server that is named beside it.
        """
        return self.server is None or self.server.key == address.key

    def __str__(self) -> str:
        return f"{self.secret}@{self.server}" if self.server else self.secret


def read_token(text: str) -> Token:
    secret, at, server = text.strip().partition("@")
    try:
        return Token(secret, read_address(server) if at else None)
    except FairdealError:  # its message would quote part of the token
        raise FairdealError("What follows the token's @ isn't a server's address") from None


def environment_token(named_server: str | None) -> Token | None:
    """Returns the token in the environment variable.

    A bare token needs a server that was named, as the default or the last one may be anybody's.
    """
    if not (text := os.environ.get(VARIABLE, "").strip()):
        return None
    token = read_token(text)
    if token.server is None and named_server is None:
        raise FairdealError(f"{VARIABLE} doesn't say which server it is for. Name one, or write it as TOKEN@ADDRESS")
    return token
