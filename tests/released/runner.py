"""`runner.py URL PROGRAM ARGUMENTS` runs a function of programs.py, and prints what crossed the wire, as JSON.

The `fairdeal_client` here is the released one, whose internals will never change.
"""

import asyncio
import json
import sys
from contextlib import AsyncExitStack
from typing import get_args

import programs

import fairdeal_client
from fairdeal_client import Client, FairdealError, wire
from fairdeal_protocol.replies import Reply
from fairdeal_protocol.requests import Request

GIVE_UP_SECONDS = 200


class Server:
    """The test's server, as a program sees it."""

    def __init__(self, url, clients):
        self._url, self._clients = url, clients

    async def connect(self, name=None, **options):
        client = await self._clients.enter_async_context(Client(self._url))
        if name:
            await client.register(name, **options)
        return client

    async def call(self, method, **arguments):
        """Has the test call a method of its ScratchServer, such as `advance`."""
        print(json.dumps({"call": method, "arguments": arguments}), flush=True)
        return json.loads(await asyncio.to_thread(sys.stdin.readline))


def tags(union):
    return {kind.__struct_config__.tag for kind in get_args(union)}


async def main(url, name, arguments):
    unsent, unheard, pushes, unreadable = tags(Request), tags(Reply), set(), []
    encode, decode = wire.encode, wire.decode

    def noting_encode(request):
        unsent.discard(request.__struct_config__.tag)
        return encode(request)

    def noting_decode(frame):
        request_id, message = decode(frame)
        tag = json.loads(frame)["type"]
        unheard.discard(tag)
        if request_id is None:
            pushes.add(tag)
        # The library drops a push that it can't read without a word, which is right only for a new kind.
        if isinstance(message, FairdealError) and tag in tags(Reply):
            unreadable.append(f"{tag}: {message}")
        return request_id, message

    wire.encode, wire.decode = noting_encode, noting_decode
    async with asyncio.timeout(GIVE_UP_SECONDS), AsyncExitStack() as clients:
        result = await getattr(programs, name)(Server(url, clients), **json.loads(arguments))
    seen = {"unsent": sorted(unsent), "unheard": sorted(unheard), "pushes": sorted(pushes), "unreadable": unreadable}
    print(json.dumps({"library": fairdeal_client.__file__, "result": result, **seen}))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
