"""Pushes. A topic is read and encoded once, however many follow it and however often it changes."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

import msgspec

from fairdeal_protocol import ErrorCode, replies
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.tasks import cancel
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db.database import DatabaseDown

log = logging.getLogger(__name__)

PUSH_SECONDS = 0.25  # from one push of a topic to the next
MOST_PUSH_SECONDS = 0.7  # with a crowd; a result must still reach the last of them within a second
SECONDS_A_FOLLOWER = 0.0001
FOLLOWERS_A_TURN = 20  # between these, the event loop gets to answer moves


@dataclass(eq=False)
class Topic:
    slot: str  # a visitor follows one topic in each slot. It is also the subject that makes this topic stale
    name: str | int  # the variant, game or code by which `unsubscribe` names it
    read: Callable[[], Awaitable[replies.BaseReply]]
    variety: Hashable = None  # tells apart the topics of one slot
    may_follow: Callable[[Player], Awaitable[bool]] | None = None  # asked again whenever a follower's account changes
    followers: set[Visitor] = field(default_factory=set)
    is_stale: bool = False
    last_pushed: replies.BaseReply | None = None
    task: asyncio.Task[None] | None = None


class Topics:
    def __init__(self, most_per_visitor: int) -> None:
        self._most_per_visitor = most_per_visitor
        self._topics: dict[str, dict[Hashable, Topic]] = {}
        self._followed: dict[Visitor, dict[str, Topic]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def check_room(self, visitor: Visitor, slot: str = "") -> None:
        followed = self._followed.get(visitor, {})
        if slot not in followed and len(followed) >= self._most_per_visitor:
            message = f"A connection can follow {self._most_per_visitor} boards, games and rooms. Unsubscribe from one"
            raise Refusal(ErrorCode.RATE_LIMITED, message)

    def follow(self, visitor: Visitor, topic: Topic) -> None:
        """Follow first and then read, so that no change falls between the two."""
        self.check_room(visitor, topic.slot)
        self.unfollow(visitor, topic.slot)
        topic = self._topics.setdefault(topic.slot, {}).setdefault(topic.variety, topic)
        topic.followers.add(visitor)
        topic.last_pushed = None  # the newcomer may read something that the others never get
        self._followed.setdefault(visitor, {})[topic.slot] = topic

    def followed(self, visitor: Visitor) -> list[Topic]:
        return list(self._followed.get(visitor, {}).values())

    def unfollow(self, visitor: Visitor, slot: str) -> None:
        if not (topic := self._followed.get(visitor, {}).pop(slot, None)):
            return
        topic.followers.remove(visitor)
        if not self._followed[visitor]:
            del self._followed[visitor]
        if not topic.followers:
            del self._topics[slot][topic.variety]
        if not self._topics[slot]:
            del self._topics[slot]

    def unfollow_all(self, visitor: Visitor) -> None:
        for topic in self.followed(visitor):
            self.unfollow(visitor, topic.slot)

    async def unfollow_forbidden(self, visitor: Visitor, player: Player) -> None:
        for topic in self.followed(visitor):
            if topic.may_follow and not await topic.may_follow(player):
                self.unfollow(visitor, topic.slot)

    def touch(self, subject: str) -> None:
        if subject not in self._topics:
            return
        for topic in self._topics[subject].values():
            topic.is_stale = True
            if not topic.task:
                topic.task = asyncio.create_task(self._publish(topic))
                self._tasks.add(topic.task)
                topic.task.add_done_callback(self._tasks.discard)

    def touch_all(self, *prefixes: str) -> None:
        for subject in self._topics:
            if subject.startswith(prefixes or ""):
                self.touch(subject)

    async def close(self) -> None:
        await cancel(*self._tasks)

    async def _publish(self, topic: Topic) -> None:
        while topic.is_stale and topic.followers:
            began, topic.is_stale = time.perf_counter(), False
            try:
                await self._push(topic, await topic.read())
            except DatabaseDown:
                topic.is_stale = True
            except Refusal as refusal:  # unless it passes, the game or the room is gone
                topic.is_stale |= refusal.code is ErrorCode.UNAVAILABLE
            except Exception:
                log.exception("a push failed")
            pace = min(MOST_PUSH_SECONDS, PUSH_SECONDS + SECONDS_A_FOLLOWER * len(topic.followers))
            await asyncio.sleep(pace - (time.perf_counter() - began))
        topic.task = None

    async def _push(self, topic: Topic, snapshot: replies.BaseReply) -> None:
        if (content := _timeless(snapshot)) == topic.last_pushed:
            return
        topic.last_pushed = content
        frame = msgspec.json.encode(snapshot)
        for count, visitor in enumerate(list(topic.followers), 1):
            if visitor in topic.followers:
                visitor.push(topic.slot, frame)
            if count % FOLLOWERS_A_TURN == 0:
                await asyncio.sleep(0)


def _timeless(snapshot: replies.BaseReply) -> replies.BaseReply:
    """The passing of time alone is not worth a push."""
    running = {name: 0 for name in ("elapsed_ms", "now") if name in snapshot.__struct_fields__}
    return msgspec.structs.replace(snapshot, **running)
