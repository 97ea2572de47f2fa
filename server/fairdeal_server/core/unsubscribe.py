"""The `unsubscribe` request, which belongs to no feature, as it ends the following of any topic."""

from fairdeal_protocol import replies, requests
from fairdeal_server.core.codes import read_code
from fairdeal_server.core.context import Context
from fairdeal_server.core.following import follow_slot
from fairdeal_server.core.route import Route
from fairdeal_server.core.topics import Topic
from fairdeal_server.core.user_input import read_variant
from fairdeal_server.core.visitor import Visitor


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
