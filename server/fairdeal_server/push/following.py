"""The requests `follow` and `unsubscribe`."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.context import Context
from fairdeal_server.core.codes import read_code
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Live, Route, Routes, Shared
from fairdeal_server.core.user_input import read_variant
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.push.topics import BaseTopic, Follower, Frames, Topic, Topics, timeless

# These say how things stand, which may change. Other errors are about the request or the moment.
FOLLOWED_ERRORS = (ErrorCode.NOT_FOUND, ErrorCode.LOCKED, ErrorCode.FORBIDDEN)
LARGEST_FOLLOWED = 512  # bytes of a request, which stays in memory for as long as it is followed

_encode = msgspec.json.Encoder().encode


def follow_slot(key: int) -> str:
    return f"follow:{key}"


def follow_route(context: Context, routes: Routes) -> Route[requests.Follow, None]:
    topics = context.topics
    followable = {route.request: route for route in routes if route.live}
    assert all(route.cost == 1 for route in followable.values()), "`follow` counts as one request"

    async def follow(visitor: Visitor, request: requests.Follow, _: None) -> replies.BaseReply:
        asked = msgspec.structs.replace(request.request, id=None)
        if not (route := followable.get(type(asked))):
            raise Refusal(ErrorCode.BAD_REQUEST, f"A request of type {asked.__struct_config__.tag} can't be followed")
        if len(_encode(asked)) > LARGEST_FOLLOWED:
            raise Refusal(ErrorCode.BAD_REQUEST, f"A request that is followed has at most {LARGEST_FOLLOWED} bytes")
        slot = follow_slot(request.key)
        # A crowd's topic checks nobody's access when it is read, so only those who have passed may join it.
        sees_as_others = context.access.settings_for(visitor) == context.settings
        shared = _live(route).shared if sees_as_others and await _may_ask(route, visitor, asked) else None
        topic = CrowdTopic(route, asked, shared) if shared and shared.suits(asked) else OwnTopic(route, asked, visitor)
        follower = topics.add(visitor, slot, request.key, topic)
        reply = await route.answer(visitor, asked)
        if isinstance(reply, replies.Error) and reply.code not in FOLLOWED_ERRORS:
            topics.unfollow(visitor, slot)
            return reply
        if follower.last_sent is None:
            follower.last_sent = hash(_encode(timeless(reply)))
        if isinstance(follower.topic, CrowdTopic) and isinstance(reply, replies.Error):
            _follow_alone(topics, follower, route, asked)  # their access ended just now, or there is no such table yet
        elif isinstance(follower.topic, RequestTopic):
            follower.topic.subjects |= follower.topic.subjects_with(reply)
            topics.take_subjects(follower.topic)
        return replies.Update(request.key, reply)  # type: ignore[arg-type]

    return Route(requests.Follow, context.access.anyone, follow, follows_topic=True)


class StandIn(Visitor):
    """A visitor as they are now. The real one may sign in as someone else while their reply is being read."""

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor.address, is_from_network=visitor.is_from_network)
        self.guesser = None  # a code in a followed request is one guess, however often that is answered
        self.player, self.token_hash = visitor.player, visitor.token_hash

    def push(self, slot: str, frame: bytes) -> None:
        raise TypeError("A request that can be followed must only read")


class RequestTopic(BaseTopic):
    """The reply to one request."""

    takes_turns = True

    def __init__(
        self, key: Hashable, subjects: Iterable[str], route: Route[Any, Any], request: requests.BaseRequest
    ) -> None:
        super().__init__(key, subjects)
        self._route, self._request = route, request
        self._fixed_subjects = self.subjects

    def subjects_with(self, reply: replies.BaseReply) -> frozenset[str]:
        if isinstance(reply, replies.Error):
            return self.subjects
        return self._fixed_subjects.union(_live(self._route).subjects_in(reply))


class OwnTopic(RequestTopic):
    """One device's reply, or that of all who aren't signed in."""

    def __init__(self, route: Route[Any, Any], request: requests.BaseRequest, visitor: Visitor) -> None:
        account = [changes.player_subject(visitor.player.id)] if visitor.player else []
        subjects = [*account, *_live(route).subjects(request, visitor.player_id)]
        super().__init__((_encode(request), visitor.token_hash, visitor.is_from_network), subjects, route, request)
        self._asker = StandIn(visitor)

    async def news(self, followers: Sequence[Follower]) -> Frames:
        try:
            found = await self._route.access(self._asker, self._request)
            reply = await self._route.handler(self._asker, self._request, found)
        except Refusal as refusal:
            reply = _followed_error(refusal)
        self.subjects = self.subjects_with(reply)
        return _to_all(followers, reply)

    async def recheck(self, topics: Topics, follower: Follower, player: Player) -> None:
        if self._asker.player_id == player.id:
            self._asker.player = player


class CrowdTopic(RequestTopic):
    """A table that is read and encoded once, with each follower's own row put in."""

    def __init__(self, route: Route[Any, Any], request: requests.BaseRequest, shared: Shared) -> None:
        super().__init__(_encode(request), _live(route).subjects(request, None), route, request)
        self._shared = shared

    async def news(self, followers: Sequence[Follower]) -> Frames:
        try:
            reply = await self._shared.read(self._request)
        except Refusal as refusal:
            return _to_all(followers, _followed_error(refusal))
        self.subjects, self.least_pause = self.subjects_with(reply), _live(self._route).pause_after(reply)
        player_ids = {follower.visitor.player.id for follower in followers if follower.visitor.player}
        own = await self._shared.read_own(self._request, reply, sorted(player_ids))
        return _to_each(followers, reply, own) if own else _to_all(followers, reply)

    async def recheck(self, topics: Topics, follower: Follower, player: Player) -> None:
        if not await _may_ask(self._route, follower.visitor, self._request):
            _follow_alone(topics, follower, self._route, self._request)


def _live(route: Route[Any, Any]) -> Live:
    assert route.live
    return route.live


async def _may_ask(route: Route[Any, Any], visitor: Visitor, request: requests.BaseRequest) -> bool:
    try:
        await route.access(StandIn(visitor), request)
    except Refusal:
        return False
    return True


def _follow_alone(topics: Topics, follower: Follower, route: Route[Any, Any], request: requests.BaseRequest) -> None:
    if follower in follower.topic.followers:
        alone = topics.add(follower.visitor, follower.slot, follower.name, OwnTopic(route, request, follower.visitor))
        alone.last_sent = follower.last_sent
        topics.refresh(alone.topic)


def _followed_error(refusal: Refusal) -> replies.Error:
    if refusal.code not in FOLLOWED_ERRORS:
        raise refusal
    return replies.Error(refusal.code, str(refusal))


def _to_all(followers: Sequence[Follower], reply: replies.BaseReply) -> Iterator[tuple[Follower, bytes]]:
    content, encoded = hash(_encode(timeless(reply))), _encode(reply)
    for follower in followers:
        if follower.last_sent != content:
            yield _update(follower, encoded, content)


def _to_each(
    followers: Sequence[Follower], reply: replies.BaseReply, own: Mapping[int, Mapping[str, object]]
) -> Iterator[tuple[Follower, bytes]]:
    common = _encode(reply)
    encoded_fields = msgspec.json.decode(common, type=dict[str, msgspec.Raw])
    for follower in followers:
        differing = own.get(follower.visitor.player_id or 0)
        encoded = _encode({**encoded_fields, **differing}) if differing else common
        if follower.last_sent != (content := hash(encoded)):
            yield _update(follower, encoded, content)


def _update(follower: Follower, encoded_reply: bytes, content: int) -> tuple[Follower, bytes]:
    follower.last_sent = content
    return follower, _encode({"type": "update", "key": follower.name, "reply": msgspec.Raw(encoded_reply)})


def unsubscribe_route(context: Context) -> Route[requests.Unsubscribe, None]:
    async def unsubscribe(visitor: Visitor, request: requests.Unsubscribe, _: None) -> replies.Ok:
        named = {
            None if request.variant is None else read_variant(request.variant).name,
            request.game,
            None if request.code is None else read_code(request.code),
        } - {None}
        if request.key is not None:
            context.topics.unfollow(visitor, follow_slot(request.key))
        for follower in context.topics.followed(visitor):
            is_named = isinstance(follower.topic, Topic) and follower.name in named
            if is_named or (not named and request.key is None):
                context.topics.unfollow(visitor, follower.slot)
        return replies.Ok()

    return Route(requests.Unsubscribe, context.access.anyone, unsubscribe)
