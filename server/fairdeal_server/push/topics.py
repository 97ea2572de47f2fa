"""Pushes. A topic is read and encoded once, however many follow it and however often it changes."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from fairdeal_protocol import ErrorCode, replies
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.tasks import cancel
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db.database import DatabaseDown

log = logging.getLogger(__name__)

PUSH_SECONDS = 0.25  # from one push of a topic to the next
# A crowd is served in groups, at an even pace and each from a new reading, so that moves never meet a burst of pushes.
FOLLOWERS_A_READING = 1000
FOLLOWERS_A_TURN = 20
SECONDS_A_FOLLOWER = 0.0001
LONGEST_ROUND_SECONDS = 0.5  # a result must still reach the last of them within a second
CROWD = 10  # a topic that this many accounts or addresses follow doesn't wait in the queue
LONGEST_REST_SECONDS = 0.02  # after a topic that took its turn


@dataclass(eq=False, slots=True)
class Follower:
    visitor: Visitor
    slot: str  # a visitor follows one topic in each slot
    name: str | int  # by which `unsubscribe` names it: a variant, a game, a code, or the key of a `follow`
    topic: "BaseTopic"
    last_sent: int | None = None  # a hash


Frames = Iterable[tuple[Follower, bytes]]


class BaseTopic(ABC):
    # Whether it is read in the one queue, which keeps thousands of small topics from being read at once.
    takes_turns = False

    def __init__(self, key: Hashable, subjects: Iterable[str]) -> None:
        self.key = key  # topics with the same key are one
        self.subjects = frozenset(subjects)  # what makes it stale. Reading it may change these
        self.followers: set[Follower] = set()
        self.is_stale = False
        self.least_pause = 0.0  # in seconds, until it is read again. Reading it may change this
        self.task: asyncio.Task[None] | None = None

    def add(self, follower: Follower) -> None:
        self.followers.add(follower)

    @abstractmethod
    async def news(self, followers: Sequence[Follower]) -> Frames:
        """Reads the topic, and gives a frame for each follower who hasn't got it like that."""

    @abstractmethod
    async def recheck(self, topics: "Topics", follower: Follower, player: Player) -> None:
        """The follower's account has changed, and with it perhaps what they may see."""


class Topic(BaseTopic):
    """A board, a game or a room, which is pushed as it is and to all alike."""

    def __init__(
        self,
        slot: str,
        name: str | int,
        read: Callable[[], Awaitable[replies.BaseReply]],
        variety: Hashable = None,
        may_follow: Callable[[Player], Awaitable[bool]] | None = None,
        pause_after: Callable[[Any], float] = lambda snapshot: 0,
    ) -> None:
        """The slot is also its subject. `variety` tells apart the topics of one slot. `pause_after` is as in `Live`."""
        super().__init__((slot, variety), [slot])
        self.slot, self.name = slot, name
        self._read = read
        self._may_follow = may_follow
        self._pause_after = pause_after

    def add(self, follower: Follower) -> None:
        super().add(follower)
        self.subjects = frozenset([self.slot])

    async def news(self, followers: Sequence[Follower]) -> Frames:
        snapshot = await self._read()
        self.least_pause = self._pause_after(snapshot)
        content, frame = hash(msgspec.json.encode(timeless(snapshot))), msgspec.json.encode(snapshot)
        behind = [follower for follower in followers if follower.last_sent != content]
        for follower in behind:
            follower.last_sent = content
        is_over = isinstance(snapshot, replies.Game) and snapshot.status in ("won", "lost")
        if is_over and all(follower.last_sent == content for follower in self.followers):
            # It can't change any more, and one account can watch thousands of finished games.
            self.subjects = frozenset()
        return [(follower, frame) for follower in behind]

    async def recheck(self, topics: "Topics", follower: Follower, player: Player) -> None:
        if self._may_follow and not await self._may_follow(player):
            topics.unfollow(follower.visitor, follower.slot)


class Topics:
    def __init__(self, most_per_visitor: int) -> None:
        self._most_per_visitor = most_per_visitor
        self._topics: dict[Hashable, BaseTopic] = {}
        self._by_subject: dict[str, set[BaseTopic]] = {}
        self._listed_under: dict[BaseTopic, frozenset[str]] = {}
        self._followed: dict[Visitor, dict[str, Follower]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._queue = asyncio.Lock()
        self._own_queues: WeakValueDictionary[frozenset[int | str], asyncio.Lock] = WeakValueDictionary()

    def check_room(self, visitor: Visitor, slot: str = "") -> None:
        followed = self._followed.get(visitor, {})
        if slot not in followed and len(followed) >= self._most_per_visitor:
            message = f"A connection can follow {self._most_per_visitor} things at once. Unsubscribe from one"
            raise Refusal(ErrorCode.RATE_LIMITED, message)

    def follow(self, visitor: Visitor, topic: Topic) -> None:
        self.add(visitor, topic.slot, topic.name, topic)

    def add(self, visitor: Visitor, slot: str, name: str | int, topic: BaseTopic) -> Follower:
        """Follow first and then read, so that no change falls between the two."""
        self.check_room(visitor, slot)
        self.unfollow(visitor, slot)
        topic = self._topics.setdefault(topic.key, topic)
        follower = self._followed.setdefault(visitor, {})[slot] = Follower(visitor, slot, name, topic)
        topic.add(follower)
        self._list(topic)
        return follower

    def followed(self, visitor: Visitor) -> list[Follower]:
        return list(self._followed.get(visitor, {}).values())

    def unfollow(self, visitor: Visitor, slot: str) -> None:
        if not (follower := self._followed.get(visitor, {}).pop(slot, None)):
            return
        topic = follower.topic
        topic.followers.remove(follower)
        if not self._followed[visitor]:
            del self._followed[visitor]
        if not topic.followers:
            del self._topics[topic.key]
            self._list(topic)

    def unfollow_all(self, visitor: Visitor) -> None:
        for follower in self.followed(visitor):
            self.unfollow(visitor, follower.slot)

    async def unfollow_forbidden(self, visitor: Visitor, player: Player) -> None:
        for follower in self.followed(visitor):
            await follower.topic.recheck(self, follower, player)

    def touch(self, *subjects: str) -> None:
        for subject in subjects:
            for topic in self._by_subject.get(subject, ()):
                self.refresh(topic)

    def touch_all(self, *prefixes: str) -> None:
        for subject in self._by_subject:
            if subject.startswith(prefixes or ""):
                self.touch(subject)

    def refresh(self, topic: BaseTopic) -> None:
        topic.is_stale = True
        if not topic.task:
            topic.task = asyncio.create_task(self._publish(topic))
            self._tasks.add(topic.task)
            topic.task.add_done_callback(self._tasks.discard)

    def take_subjects(self, topic: BaseTopic) -> None:
        """After a read. A subject that only the read revealed may have changed meanwhile, so it is read once more."""
        if self._list(topic):
            self.refresh(topic)

    async def close(self) -> None:
        await cancel(*self._tasks)

    def _list(self, topic: BaseTopic) -> bool:
        """Files the topic under its subjects, or under none once nobody follows it. True if any is new."""
        old = self._listed_under.pop(topic, frozenset())
        new = topic.subjects if topic.followers else frozenset()
        for subject in old - new:
            self._by_subject[subject].remove(topic)
            if not self._by_subject[subject]:
                del self._by_subject[subject]
        for subject in new - old:
            self._by_subject.setdefault(subject, set()).add(topic)
        if new:
            self._listed_under[topic] = new
        return bool(new - old)

    async def _publish(self, topic: BaseTopic) -> None:
        while topic.is_stale and topic.followers:
            async with self._turn(topic):
                began, topic.is_stale = time.perf_counter(), False
                followers = list(topic.followers)
                for first in range(0, len(followers), FOLLOWERS_A_READING):
                    seconds_each = min(SECONDS_A_FOLLOWER, LONGEST_ROUND_SECONDS / len(followers))
                    await self._push(topic, followers[first : first + FOLLOWERS_A_READING], seconds_each)
            await asyncio.sleep(max(PUSH_SECONDS, topic.least_pause) - (time.perf_counter() - began))
        topic.task = None

    @asynccontextmanager
    async def _turn(self, topic: BaseTopic) -> AsyncIterator[None]:
        """The queue rests for as long as it has worked, which leaves time for those who are playing.

        The same followers have one topic in it at a time, so an account that follows thousands delays only itself.
        """
        askers = frozenset(each.visitor.player_id or each.visitor.address for each in topic.followers)
        if not topic.takes_turns or len(askers) >= CROWD:
            yield
            return
        async with self._own_queues.setdefault(askers, asyncio.Lock()), self._queue:
            began = time.perf_counter()
            yield
            await asyncio.sleep(min(LONGEST_REST_SECONDS, time.perf_counter() - began))

    async def _push(self, topic: BaseTopic, followers: Sequence[Follower], seconds_each: float) -> None:
        try:
            frames = await topic.news(followers)
            self.take_subjects(topic)
            began = time.perf_counter()
            for count, (follower, frame) in enumerate(frames, 1):
                if follower in topic.followers:
                    follower.visitor.push(follower.slot, frame)
                if count % FOLLOWERS_A_TURN == 0:
                    await asyncio.sleep(began + count * seconds_each - time.perf_counter())
        except DatabaseDown:
            topic.is_stale = True
        except Refusal as refusal:  # unless it passes, the game or the room is gone
            topic.is_stale |= refusal.code is ErrorCode.UNAVAILABLE
        except Exception:
            log.exception("a push failed")


def timeless(snapshot: replies.BaseReply) -> replies.BaseReply:
    """The passing of time alone is not worth a push."""
    running = {name: 0 for name in ("elapsed_ms", "now") if name in snapshot.__struct_fields__}
    return msgspec.structs.replace(snapshot, **running)
