"""Subscriptions: the newest snapshot of a board, a game, a race, or any reply that can be followed."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from typing import Any, Generic, Self

from fairdeal_client.errors import FairdealError, Refused, Unreachable
from fairdeal_client.transport.connection import Connection, R
from fairdeal_client.typed import folded
from fairdeal_protocol import replies, requests


class Feed(Generic[R]):
    """`async with` subscribes. `async for` gives the present snapshot and then each newer one.

    A reader that falls behind skips to the newest. The loop ends when the feed is closed, or is replaced by another
    feed of the same thing.
    """

    latest: R

    def __init__(self, feeds: "Feeds", request: requests.BaseRequest, kind: type[R], end: requests.Unsubscribe) -> None:
        self._feeds = feeds
        self._request = request
        self._kind = kind
        self._unsubscribe = end  # also what tells this feed's pushes from the others'
        self._changed = asyncio.Event()
        self._error: FairdealError | None = None

    async def __aenter__(self) -> Self:
        self._error = None
        self._feeds.add(self)
        try:
            await self._subscribe()
        except BaseException:
            self._feeds.remove(self)
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._feeds.remove(self)

    async def __aiter__(self) -> AsyncIterator[R]:
        given = None
        while self in self._feeds.open:
            if self.latest is given:
                await self._changed.wait()
            else:
                yield (given := self.latest)
        if self._error:
            raise self._error

    async def _subscribe(self, *, again: bool = False) -> None:
        request = self._request
        if isinstance(request, requests.RaceJoin):  # the player may have left on another device
            request = requests.RaceJoin(request.code, again)
        kind = replies.Update if isinstance(request, requests.Follow) else self._kind
        await self._feeds.connection.ask(request, kind, on_reply=self._take)
        if self._error:
            raise self._error

    def _take(self, message: replies.BaseReply) -> None:
        if not (end := _subject(message)):
            return
        snapshot = message.reply if isinstance(message, replies.Update) else message
        if isinstance(snapshot, replies.Error):
            self._error = Refused(snapshot.code, snapshot.message)
            self._feeds.remove(self)
        elif isinstance(snapshot, self._kind):
            self.latest = snapshot
            self._unsubscribe = end  # as the server spells it
            self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()


class Feeds:
    """A connection's open feeds. Hands them their pushes, and renews them on a new socket."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.open: list[Feed[Any]] = []
        self._renewals: dict[Feed[Any], asyncio.Task[None]] = {}
        self.keys = itertools.count(1)
        connection.on_push = self._route
        connection.on_new_socket = self.renew

    def add(self, feed: Feed[Any]) -> None:
        self.end(feed._unsubscribe)
        self.open.append(feed)

    def remove(self, feed: Feed[Any]) -> None:
        if feed in self.open:
            self._drop(feed)
            self.connection.send(feed._unsubscribe)

    def end(self, subject: requests.Unsubscribe | None = None) -> None:
        """Ends the feeds of one subject, or all, without telling the server."""
        for feed in list(self.open):
            if subject is None or _normalised(feed._unsubscribe) == _normalised(subject):
                self._drop(feed)

    def renew(self) -> None:
        for feed in self.open:
            # A feed that has no snapshot yet is still resending its first request.
            if hasattr(feed, "latest") and feed not in self._renewals:
                self._renewals[feed] = asyncio.create_task(self._renew(feed))

    async def _renew(self, feed: Feed[Any]) -> None:
        try:
            await feed._subscribe(again=True)
        except Unreachable:
            pass  # the next socket tries again
        except FairdealError as error:
            feed._error = error
        self._renewals.pop(feed, None)
        if feed._error and feed in self.open:
            self._drop(feed)

    def _drop(self, feed: Feed[Any]) -> None:
        self.open.remove(feed)
        if renewal := self._renewals.pop(feed, None):
            renewal.cancel()
        feed._wake()

    def _route(self, push: replies.BaseReply) -> None:
        for feed in list(self.open):
            if feed._unsubscribe == _subject(push):
                feed._take(push)


def _subject(snapshot: replies.BaseReply) -> requests.Unsubscribe | None:
    match snapshot:
        case replies.Update():
            return requests.Unsubscribe(key=snapshot.key)
        case replies.Board():
            return requests.Unsubscribe(variant=snapshot.variant)
        case replies.Game():
            return requests.Unsubscribe(game=snapshot.game)
        case replies.Race():
            return requests.Unsubscribe(code=snapshot.code)
    return None


def _normalised(subject: requests.Unsubscribe) -> list[str]:
    """Returns the fields in one spelling, as the server takes names and codes in any case, with or without spaces and
    dashes.
    """
    parts = (subject.variant, subject.game, subject.code, subject.key)
    return ["".join(filter(str.isalnum, folded(str(part)))) for part in parts]
