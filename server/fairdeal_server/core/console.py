"""The one way to declare a request that only organisers may make. Any feature may use it."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, bindparam, select

from fairdeal_protocol import ErrorCode
from fairdeal_protocol.console_requests import ConsoleRequest
from fairdeal_protocol.replies import BaseReply
from fairdeal_server.core import organiser_log
from fairdeal_server.core.context import Context
from fairdeal_server.core.live import Live
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.tables import players, tokens

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")
Request = TypeVar("Request", bound=ConsoleRequest)

# By the token, so that a device which has just been signed out is refused too.
_HAS_ROLE = (
    select(players.c.id).join(tokens).where(tokens.c.hash == bindparam("hash"), players.c.organiser, ~players.c.banned)
)


class Organiser:
    """Whoever asked, and their way to the database. Each read and write checks the role in its own transaction."""

    def __init__(self, context: Context, visitor: Visitor) -> None:
        self.context = context
        self.player = visitor.me
        self._token_hash = visitor.token_hash
        self._fits_public_url = visitor.fits_public_url

    def could_connect_under(self, public_url: str) -> bool:
        return not self._fits_public_url or self._fits_public_url(public_url)

    async def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Outcome],
        *args: Arguments.args,
        **kw: Arguments.kwargs,
    ) -> Outcome:
        def checked(connection: Connection) -> Outcome:
            self.check_role(connection)
            return query(connection, *args, **kw)

        return await self.context.store.read(checked)

    async def write(
        self,
        operation: Callable[Concatenate[Connection, Actor, Arguments], Outcome],
        *args: Arguments.args,
        **kw: Arguments.kwargs,
    ) -> Outcome:
        """The operation gets the actor, to hand to `organiser_log.record`."""

        def checked(connection: Connection) -> Outcome:
            self.check_role(connection)
            return operation(connection, Actor(self.player.id, self.context.now()), *args, **kw)

        return await self.context.store.write(checked)

    def check_role(self, connection: Connection) -> None:
        if not connection.scalar(_HAS_ROLE, {"hash": self._token_hash}):
            raise Refusal(ErrorCode.FORBIDDEN, "Only this server's organisers can use the console")


def console_route(
    context: Context,
    request: type[Request],
    handler: Callable[[Organiser, Request], Awaitable[BaseReply]],
    *,
    follows: Iterable[str] | None = None,
    cost: int = 1,
    waits_aside: bool = False,
) -> Route[Request, Organiser]:
    """With `follows` it can be followed: it is answered again after any organiser's deed, and for these subjects."""

    async def access(visitor: Visitor, _: Request) -> Organiser:
        organiser = Organiser(context, visitor)
        await context.store.read(organiser.check_role)
        return organiser

    async def answer(_: Visitor, asked: Request, organiser: Organiser) -> BaseReply:
        return await handler(organiser, asked)

    subjects = (organiser_log.SUBJECT, *(follows or ()))
    live = None if follows is None else Live(lambda asked, player_id: subjects)
    return Route(request, access, answer, cost=cost, waits_aside=waits_aside, live=live)
