"""Long work is done in slices, and leaves the interpreter to the moves between them."""

import asyncio

REST_SECONDS = 0.001


async def give_way() -> None:
    """A real pause. One of no length would let other requests in, but the loop would keep the interpreter's lock, and
    the writer's thread has to regain that after every call into the database.
    """
    await asyncio.sleep(REST_SECONDS)
