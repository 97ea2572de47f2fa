"""The one request that belongs to no feature, as it ends the following of any topic."""

from fairdeal_protocol import replies, requests
from fairdeal_server.core.codes import read_code
from fairdeal_server.core.context import Context
from fairdeal_server.core.route import Route
from fairdeal_server.core.user_input import read_variant
from fairdeal_server.core.visitor import Visitor


def unsubscribe_route(context: Context) -> Route[requests.Unsubscribe, None]:
    async def unsubscribe(visitor: Visitor, request: requests.Unsubscribe, _: None) -> replies.Ok:
        named = {
            None if request.variant is None else read_variant(request.variant).name,
            request.game,
            None if request.code is None else read_code(request.code),
        } - {None}
        for topic in context.topics.followed(visitor):
            if not named or topic.name in named:
                context.topics.unfollow(visitor, topic.slot)
        return replies.Ok()

    return Route(requests.Unsubscribe, context.access.anyone, unsubscribe)
