"""Registering, signing in, and looking after one's own account."""

import logging
import secrets
from contextlib import nullcontext

from sqlalchemy import Connection

from fairdeal_protocol import PROTOCOL, ErrorCode, replies, requests
from fairdeal_server.clock import HOUR, MINUTE, to_iso
from fairdeal_server.core.codes import KEY_LIFETIME, digest, key_digest, new_code, read_code
from fairdeal_server.core.context import GUESS_PERIOD, Context
from fairdeal_server.core.rate_limits import Throttle
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.user_input import name_key, read_name
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.features.accounts import erasure, invitations, names, organisers, players
from fairdeal_server.features.accounts.passwords import hash_password, is_password
from fairdeal_server.features.accounts.presence import BANNED, Presence

log = logging.getLogger(__name__)

LINK_CODE_LIFETIME = 5 * MINUTE
CODE_LENGTH = 8
CLOSED = "This server isn't taking new players"


def _unauthorized(message: str) -> Refusal:
    return Refusal(ErrorCode.UNAUTHORIZED, message)


class AccountHandlers:
    def __init__(self, context: Context, presence: Presence) -> None:
        self._store = context.store
        self._now = now = context.now
        self._context = context
        self._presence = presence
        self._guesses = context.guesses
        self._hooks = context.hooks
        limits = context.limits
        self._most_renames = limits.renames_per_month
        self._passwords = Throttle(now, limits.wrong_passwords_per_name, GUESS_PERIOD, "Too many wrong passwords")
        self._sign_ins = Throttle(now, limits.sign_ins_per_hour, HOUR, "Too many sign-ins")
        self._registrations = Throttle(now, limits.registrations_per_hour, HOUR, "Too many new accounts from here")
        access = context.access
        self.routes: Routes = [
            Route(requests.Register, access.anyone, self.register),
            Route(requests.Login, access.anyone, self.login),
            Route(requests.LinkCode, access.player, self.link_code),
            Route(requests.Rename, access.player, self.rename),
            Route(requests.Reminder, access.player, self.reminder),
            Route(requests.BecomeOrganiser, access.player, self.become_organiser),
            Route(requests.SetPassword, access.player, self.set_password),
            Route(requests.SignOut, access.player, self.sign_out),
            Route(requests.DeleteAccount, access.player, self.delete_account),
        ]

    async def register(self, visitor: Visitor, request: requests.Register, _: None) -> replies.Welcome:
        name, token = read_name(request.name), secrets.token_urlsafe(32)
        registration = self._context.settings.registration
        if registration == "closed" and not request.invite:
            raise _unauthorized(CLOSED)
        if registration == "invitation" and not request.invite:
            raise _unauthorized("This server needs an invitation. Ask its organiser for a code")
        self._registrations.take(visitor.address)
        password_hash = None if request.password is None else await hash_password(request.password)
        wanted = Player(0, name, request.bot, False, self._now(), password_hash, key_digest(request.key))
        with self._guesses.guess(visitor.address) if registration != "open" else nullcontext():
            player = await self._store.write(self._register, wanted, read_code(request.invite or ""), token)
        log.info("registered", extra={"player": player.name, "address": visitor.address})
        return self._welcome(visitor, player, token)

    async def login(self, visitor: Visitor, request: requests.Login, _: None) -> replies.Welcome:
        rechecks = self._presence.rechecks
        if request.token is not None:
            token = request.token
        elif request.cookie is not None:
            if not (token := visitor.token_in_cookie(request.cookie) or ""):
                raise _unauthorized("This browser has no sign-in here")
        elif request.code is not None:
            with self._guesses.guess(visitor.address):
                token = await self._store.write(self._use_link_code, read_code(request.code), request.key)
        elif request.name is not None and request.password is not None:
            token = await self._store.write(
                self._new_token, await self._by_password(visitor, request.name, request.password)
            )
        else:
            raise Refusal(ErrorCode.BAD_REQUEST, "Signing in takes a token, a code, or a name and a password")
        if not (player := await self._store.read(players.by_token, digest(token))):
            raise _unauthorized("This sign-in isn't known here. Sign in again with your password or a code")
        welcome = self._welcome(visitor, player, token)
        if rechecks != self._presence.rechecks:
            await self._presence.recheck_visitor(visitor)
        return welcome

    async def link_code(self, visitor: Visitor, request: requests.LinkCode, me: Player) -> replies.LinkCode:
        self._sign_ins.take(me.id)
        code, expires_ms = new_code(CODE_LENGTH), self._now() + LINK_CODE_LIFETIME
        await self._store.write(players.set_link_code, me.id, digest(code), expires_ms)
        return replies.LinkCode(code, to_iso(expires_ms))

    async def rename(self, visitor: Visitor, request: requests.Rename, me: Player) -> replies.Renamed:
        name = read_name(request.name)
        await self._store.write(names.rename_self, self._hooks, me.id, name, self._most_renames, self._now())
        await self._presence.recheck_visitor(visitor)  # its next request must not meet the old name
        log.info("renamed", extra={"player": name, "former_name": me.name})
        return replies.Renamed(name)

    async def reminder(self, visitor: Visitor, request: requests.Reminder, me: Player) -> replies.Reminder:
        return replies.Reminder(not me.password_hash and await self._store.write(players.remind_once, me.id))

    async def become_organiser(self, visitor: Visitor, request: requests.BecomeOrganiser, me: Player) -> replies.Ok:
        with self._guesses.guess(visitor.address):
            await self._store.write(organisers.use_link, read_code(request.code), me.id, self._now())
        await self._presence.recheck_visitor(visitor)  # so that it hears of its role before the reply
        return replies.Ok()

    async def set_password(self, visitor: Visitor, request: requests.SetPassword, me: Player) -> replies.Ok:
        self._sign_ins.take(me.id)
        # Salted by the key, a resend gives the very hash that is stored, and so needs no old password.
        salt = bytes.fromhex(digest(f"{visitor.token_hash} {request.key}"))[:16] if request.key else None
        password_hash = await hash_password(request.password, salt)
        stored = await self._store.read(players.by_token, visitor.token_hash)
        if not stored or stored.password_hash != password_hash:
            player = await self._confirmed(visitor, request.old_password)
            await self._store.write(players.change, player.id, password_hash=password_hash)
        return replies.Ok()

    async def sign_out(self, visitor: Visitor, request: requests.SignOut, me: Player) -> replies.Ok:
        if request.others:
            await self._store.write(players.revoke_all, me.id, visitor.token_hash)
        else:
            await self._store.write(players.revoke_token, me.id, visitor.token_hash)
            self._presence.sign_out(visitor)
        return replies.Ok()

    async def delete_account(self, visitor: Visitor, request: requests.DeleteAccount, me: Player) -> replies.Ok:
        if name_key(request.name) != name_key(me.name):
            raise Refusal(ErrorCode.BAD_REQUEST, "To delete your account, give its name")
        player = await self._confirmed(visitor, request.password)
        await self._store.write(erasure.delete_player, self._hooks, player)
        self._presence.sign_out(visitor)
        log.info("a player deleted their account", extra={"player_id": player.id})
        return replies.Ok()

    def _register(self, connection: Connection, wanted: Player, invitation: str, token: str) -> Player:
        player = players.by_name(connection, name_key(wanted.name))
        has_same_key = player and wanted.key_hash and player.key_hash == wanted.key_hash
        if not (player and has_same_key and wanted.joined_ms - player.joined_ms < KEY_LIFETIME):
            # The invitation comes first, so that strangers can't ask which names a private server has.
            if not (gives_role := organisers.is_link(connection, invitation, wanted.joined_ms)):
                self._admit(connection, invitation)
            if player:
                raise Refusal(ErrorCode.NAME_TAKEN, "That name is taken")
            player = players.add(connection, wanted, name_key(wanted.name))
            if gives_role:
                organisers.use_link(connection, invitation, player.id, wanted.joined_ms)
                player = player._replace(organiser=True)
        players.add_token(connection, player.id, digest(token), self._now())
        return player

    def _admit(self, connection: Connection, invitation: str) -> None:
        registration = self._context.settings.registration
        if registration == "closed":
            raise _unauthorized(CLOSED)
        if registration == "invitation" and not invitations.use(connection, invitation, self._now()):
            raise _unauthorized("That invitation is wrong, used up or out of date")

    def _use_link_code(self, connection: Connection, code: str, key: str | None) -> str:
        # Made from the key, the token is found again by a resend, although the code is used up.
        token = digest(f"{code} {key}") if key else None
        if token and players.by_token(connection, digest(token)):
            return token
        if not (player := players.use_link_code(connection, digest(code), self._now())):
            raise _unauthorized("That code is wrong, used or out of date")
        return self._new_token(connection, player, token)

    def _new_token(self, connection: Connection, checked: Player, token: str | None = None) -> str:
        player = players.by_id(connection, checked.id)
        if not player or player.password_hash != checked.password_hash:
            raise _unauthorized("The password has just been changed")
        if player.banned:
            raise _unauthorized(BANNED)
        token = token or secrets.token_urlsafe(32)
        players.add_token(connection, player.id, digest(token), self._now())
        return token

    async def _by_password(self, visitor: Visitor, name: str, password: str) -> Player:
        key = name_key(name)
        with self._guesses.guess(visitor.address), self._passwords.guess(digest(key)):
            self._sign_ins.take(digest(key))
            player = await self._store.read(players.by_name, key)
            if not (player and player.password_hash and await is_password(player.password_hash, password)):
                raise _unauthorized("Wrong name or password")
        return player

    async def _confirmed(self, visitor: Visitor, password: str | None) -> Player:
        """The signed-in player, once they have given their password, if they have one."""
        if not (player := await self._store.read(players.by_token, visitor.token_hash)):
            raise _unauthorized("Sign in first")
        if player.password_hash and not password:
            raise _unauthorized("Give your current password too")
        # Counted apart from sign-ins, so that a stranger's guesses can't lock the owner out.
        with self._passwords.guess(player.id):
            if player.password_hash and not await is_password(player.password_hash, password or ""):
                raise _unauthorized("Wrong password")
        return player

    def _welcome(self, visitor: Visitor, player: Player, token: str) -> replies.Welcome:
        if player.banned:
            raise _unauthorized(BANNED)
        self._presence.sign_in(visitor, player, digest(token))
        return replies.Welcome(
            player.name, token, PROTOCOL, player.bot, bool(player.password_hash), bool(player.organiser)
        )
