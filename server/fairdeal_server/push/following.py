"""The requests `follow` and `unsubscribe`, which belong to no feature."""

import msgspec

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.core.codes import read_code
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes, anyone
from fairdeal_server.core.user_input import read_variant
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db import changes
from fairdeal_server.push.publisher import Publisher
from fairdeal_server.push.topics import FOLLOWED_ERRORS

LARGEST_FOLLOWED = 512  # bytes of a request, which stays in memory for as long as it is followed


class Following:
    def __init__(self, publisher: Publisher, routes: Routes) -> None:
        self._publisher = publisher
        self._followable = {route.request: route for route in routes if route.live}
        assert all(route.cost == 1 for route in self._followable.values()), "`follow` counts as one request"
        self.routes: Routes = [
            Route(requests.Follow, anyone, self.follow, starts_pushes=True),
            Route(requests.Unsubscribe, anyone, self.unsubscribe),
        ]

    async def follow(self, visitor: Visitor, request: requests.Follow, _: None) -> replies.BaseReply:
        asked = request.request
        if not (route := self._followable.get(type(asked))):
            raise Refusal(ErrorCode.BAD_REQUEST, f"A request of type {asked.__struct_config__.tag} can't be followed")
        if len(msgspec.json.encode(asked)) > LARGEST_FOLLOWED:
            raise Refusal(ErrorCode.BAD_REQUEST, f"A request that is followed has at most {LARGEST_FOLLOWED} bytes")
        reply = await self._publisher.follow(visitor, route, asked, _slot(request.key), request.key)
        if isinstance(reply, replies.Error) and reply.code not in FOLLOWED_ERRORS:
            return reply
        return replies.Update(request.key, reply)  # type: ignore[arg-type]

    async def unsubscribe(self, visitor: Visitor, request: requests.Unsubscribe, _: None) -> replies.Ok:
        """Ends the pushes that the request names, or all.

        The slot of a board, a watched game or a joined room is its subject.
        """
        slots = []
        if request.key is not None:
            slots.append(_slot(request.key))
        if request.variant is not None:
            slots.append(changes.board_subject(read_variant(request.variant).name))
        if request.game is not None:
            slots.append(changes.game_subject(request.game))
        if request.code is not None:
            slots.append(changes.room_subject(read_code(request.code)))
        for slot in slots:
            self._publisher.unfollow(visitor, slot)
        if not slots:
            self._publisher.unfollow_all(visitor)
        return replies.Ok()


def _slot(key: int) -> str:
    return f"follow:{key}"
