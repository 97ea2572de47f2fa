"""Fairdeal's async client library. docs/client.md is its manual.

Public: the names in `__all__`, and their members that have no leading underscore. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fairdeal_client.errors import FairdealError, Refused, Unreachable

if TYPE_CHECKING:
    from fairdeal_client.client import Client
    from fairdeal_client.feed import Feed
else:

    def __getattr__(name: str) -> type:
        # Loaded on first use, so that `fairdeal --help` doesn't wait for asyncio and websockets.
        if name in ("Client", "Feed"):
            return getattr(import_module(f"{__name__}.{name.lower()}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["Client", "FairdealError", "Feed", "Refused", "Unreachable"]
