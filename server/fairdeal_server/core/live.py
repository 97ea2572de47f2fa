"""What a route says of itself so that its request can be followed."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Shared(NamedTuple):
    """For a reply that a crowd may follow, and which is the same for all who may ask but for a few fields.

    `read(request)` gives it as a visitor who isn't signed in would see it. `read_own(request, reply, player_ids)` gives
    the fields that differ, for all of those players at once.
    """

    read: Callable[[Any], Awaitable[Any]]
    read_own: Callable[[Any, Any, Sequence[int]], Awaitable[Mapping[int, Mapping[str, object]]]]
    suits: Callable[[Any], bool] = lambda request: True  # a request that it doesn't suit is followed alone


def same_for_all(read: Callable[[Any], Awaitable[Any]]) -> Shared:
    async def nothing_own(request: object, reply: object, player_ids: Sequence[int]) -> dict[int, dict[str, object]]:
        return {}

    return Shared(read, nothing_own)


@dataclass(frozen=True, slots=True)
class Live:
    """The request is answered again, access check and all, when one of its subjects changes. So it must only read.

    `subjects(request, player_id)` gives them, and `subjects_in(reply)` any more that only the reply reveals.
    `pause_after(reply)` gives the least seconds until a crowd's next push, for a large reply that changes all the time.
    """

    subjects: Callable[[Any, int | None], Iterable[str]]
    subjects_in: Callable[[Any], Iterable[str]] = lambda reply: ()
    shared: Shared | None = None
    pause_after: Callable[[Any], float] = lambda reply: 0
