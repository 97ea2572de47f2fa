"""Telling what a code is, and drawing a link as a QR code."""

import asyncio

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.context import Context
from fairdeal_server.core.codes import CodeKind, digest, read_code
from fairdeal_server.core.qr_codes import qr_rows
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.features.accounts import invitations, organisers, players

LONGEST_LINK = 300  # in bytes
QR_COST = 50


class CodeHandlers:
    def __init__(self, context: Context) -> None:
        self._context = context
        context.code_kinds += [
            CodeKind("sign_in", players.SIGN_IN_ROUTE, self._owner_of, name_is_for_players=False),
            CodeKind("invitation", invitations.ROUTE, self._invitation),
            CodeKind("organiser", organisers.ROUTE, self._organiser_link),
        ]
        self.routes: Routes = [
            Route(requests.CodeInfo, context.access.anyone, self.code_info),
            Route(requests.QrCode, context.access.player, self.qr_code, cost=QR_COST),
        ]

    async def code_info(self, visitor: Visitor, request: requests.CodeInfo, _: None) -> replies.CodeInfo:
        may_read_names = self._context.access.may_read(visitor)
        with self._context.guesses.guess(visitor.guesser):
            return await self._context.store.read(self._identify, read_code(request.code), may_read_names)

    async def qr_code(self, visitor: Visitor, request: requests.QrCode, me: Player) -> replies.QrCode:
        if not 1 <= len(request.text.encode()) <= LONGEST_LINK:
            raise Refusal(ErrorCode.BAD_REQUEST, f"A QR code holds 1 to {LONGEST_LINK} bytes here")
        return replies.QrCode(await asyncio.to_thread(qr_rows, request.text))

    def _identify(self, connection: Connection, code: str, may_read_names: bool) -> replies.CodeInfo:
        for kind in self._context.code_kinds:
            if (name := kind.name_of(connection, code)) is not None:
                shown = name if may_read_names or not kind.name_is_for_players else ""
                return replies.CodeInfo(kind.kind, code, shown, f"#/{kind.route}/{code}")
        raise Refusal(ErrorCode.NOT_FOUND, "That code is wrong, used or out of date")

    def _owner_of(self, connection: Connection, code: str) -> str | None:
        player = players.by_link_code(connection, digest(code), self._context.now())
        return player.name if player else None

    def _invitation(self, connection: Connection, code: str) -> str | None:
        return "" if invitations.is_usable(connection, code, self._context.now()) else None

    def _organiser_link(self, connection: Connection, code: str) -> str | None:
        return "" if organisers.is_link(connection, code, self._context.now()) else None
