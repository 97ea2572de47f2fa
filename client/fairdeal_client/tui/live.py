"""Keeps what a page has read from the server up to date."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic

from fairdeal_client.errors import FairdealError
from fairdeal_client.session import Session
from fairdeal_client.transport.connection import R
from fairdeal_protocol.replies import Today, Tournament

ASK_AGAIN_SECONDS = 5.0


class _Followed(Generic[R]):
    """One request, and its newest reply or refusal."""

    def __init__(self, session: Session, kind: type[R], fields: dict[str, object], changed: Callable[[], None]) -> None:
        self._session, self._kind, self._fields, self._changed = session, kind, fields, changed
        self._latest: R | FairdealError
        self._answered = asyncio.Event()
        self.task = asyncio.create_task(self._keep_up())

    async def reply(self) -> R:
        await self._answered.wait()
        if isinstance(self._latest, FairdealError):
            raise self._latest.with_traceback(None)
        return self._latest

    async def _keep_up(self) -> None:
        client = self._session.client
        while True:
            with suppress(FairdealError):
                async with client.follow(self._kind, **self._fields) as feed:
                    async for reply in feed:
                        self._take(reply)
            # The server lets us follow no more, or has refused something that it may allow later.
            try:
                self._take(await getattr(client, str(self._kind.__struct_config__.tag))(**self._fields))
            except FairdealError as error:
                self._take(error)
            await asyncio.sleep(ASK_AGAIN_SECONDS)

    def _take(self, latest: R | FairdealError) -> None:
        if isinstance(latest, Today):
            self._session.take_today(latest)  # only now is its `now` the server's time
        elif isinstance(latest, Tournament):
            self._session.take_tournament(latest)
        if self._answered.is_set() and repr(latest) != repr(self._latest):
            self._changed()
        self._latest = latest
        self._answered.set()


class Reader:
    """A page's reads. `changed` is set when one of them would now give something else."""

    def __init__(self, session: Session) -> None:
        self.changed = asyncio.Event()
        self._session = session
        self._followed: dict[object, _Followed[Any]] = {}
        self._in_use: set[object] = set()

    @property
    def is_following(self) -> bool:
        return bool(self._followed)

    async def read(self, kind: type[R], /, **fields: object) -> R:
        """Takes what `Client.follow` does. Returns the newest reply, or raises its refusal."""
        name = kind, frozenset(fields.items())
        if name not in self._followed:
            self._followed[name] = _Followed(self._session, kind, fields, self.changed.set)
        self._in_use.add(name)
        followed: _Followed[R] = self._followed[name]
        return await followed.reply()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Afterwards, only what was read inside is still followed."""
        self.changed.clear()
        self._in_use.clear()
        yield
        self._drop_unused()

    def stop(self) -> None:
        self._in_use.clear()
        self._drop_unused()

    def _drop_unused(self) -> None:
        for name in self._followed.keys() - self._in_use:
            self._followed.pop(name).task.cancel()
