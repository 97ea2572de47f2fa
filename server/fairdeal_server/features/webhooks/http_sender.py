"""Posts from a thread with an event loop of its own, so that imports, certificates and look-ups hold up no move."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from fairdeal_server.clock import Clock
from fairdeal_server.features.webhooks.formats import Post
from fairdeal_server.features.webhooks.outcomes import Outcome
from fairdeal_server.features.webhooks.stored import MOST_WEBHOOKS

Result = TypeVar("Result")


async def send(post: Post, now: Clock) -> Outcome:
    from fairdeal_server.features.webhooks import posting

    return await posting.send(post, now)


async def leads_to_local_address(address: str) -> bool:
    from fairdeal_server.features.webhooks import posting

    return await posting.leads_to_local_address(address)


class HttpSender:
    """Its thread starts with the first post."""

    def __init__(self, now: Clock) -> None:
        self._now = now
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing: Future[None] = Future()

    async def send(self, post: Post) -> Outcome:
        return await self._in_its_thread(send(post, self._now))

    async def leads_to_local_address(self, address: str) -> bool:
        return await self._in_its_thread(leads_to_local_address(address))

    async def _in_its_thread(self, work: Coroutine[Any, Any, Result]) -> Result:
        if not self._loop:
            self._loop = asyncio.new_event_loop()
            threading.Thread(target=self._run, args=[self._loop], name="http_sender", daemon=True).start()
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    def close(self) -> None:
        if not self._closing.done():
            self._closing.set_result(None)

    def _run(self, loop: asyncio.AbstractEventLoop) -> None:
        # Looking up a host takes a thread, and one that hangs must leave others free.
        loop.set_default_executor(ThreadPoolExecutor(MOST_WEBHOOKS, "look-up"))
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self._until_closed())

    async def _until_closed(self) -> None:
        await asyncio.wrap_future(self._closing)
