"""`fairdeal login`."""

import getpass
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass

from fairdeal_client.cli.output import complain, say
from fairdeal_client.errors import FairdealError
from fairdeal_client.session import Session
from fairdeal_client.transport.tokens import Token
from fairdeal_protocol import text_files
from fairdeal_protocol.replies import CodeInfo

LONGEST_INPUT = 4096


@dataclass(frozen=True)
class LoginOptions:
    code: str | None
    name: str | None
    is_new: bool
    is_bot: bool
    has_password_on_stdin: bool
    prints_token: bool
    force: bool


async def log_in(session: Session, options: LoginOptions) -> None:
    client = session.client
    info = await session.client.code_info(options.code) if options.code else None
    kind = info.kind if info else None
    if options.name or options.is_new or kind in ("sign_in", "invitation") or not client.account:
        if not options.prints_token:
            _check_nothing_is_lost(session, options)
        await _sign_in(session, options, info)
    assert client.account
    # At once: a new account without a password has no other way back in.
    if options.prints_token:
        say(str(Token(client.account.token, session.address)))
    else:
        session.save_account()
    tell = complain if options.prints_token else say  # a script takes all of standard output for the token
    tell(f"Signed in as {session.name} on {session.address}")
    if info and (outcome := await _use(session, info)):
        tell(outcome)


def _check_nothing_is_lost(session: Session, options: LoginOptions) -> None:
    session.settings.check_writable()
    if (account := session.client.account) and not account.has_password and not options.force:
        raise FairdealError(
            f"This would forget {account.name}, who has no password and may have no other device.\n"
            "To go on, add --force. For a script's own account, add --print-token, which saves nothing"
        )


async def _sign_in(session: Session, options: LoginOptions, info: CodeInfo | None) -> None:
    if info and info.kind == "sign_in":
        await session.client.login(code=info.code)
        return
    name = options.name or _ask_name()
    invitation = info.code if info and info.kind == "invitation" else None
    if invitation or options.is_new:
        password = _read_password() if options.has_password_on_stdin else None
        await session.client.register(name, password=password, invite=invitation, bot=options.is_bot)
    elif options.is_bot:
        raise FairdealError("--bot is for a new account. Add --new, or give an invitation")
    else:
        await session.client.login(name=name, password=_read_password())


async def _use(session: Session, info: CodeInfo) -> str | None:
    match info.kind:
        case "sign_in" | "invitation":
            return None
        case "club":
            return f"Joined the club {(await session.client.club_join(info.code)).name}"
        case "tournament":
            return f"Joined {(await session.client.tournament_join(info.code)).name}"
        case "organiser":
            await session.client.become_organiser(info.code)
            return f"You are an organiser. The console is at {session.address.link('console')}"
        case "room":
            return f"To race, run: fairdeal --server {session.address.link('race', info.code)}"
    return f"To use that code, open {session.address}/{info.link} in a browser"


def _has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _ask_name() -> str:
    if not _has_terminal():
        raise FairdealError("Give your name with --name, or a sign-in code")
    print("Name: ", end="", file=sys.stderr, flush=True)
    return _typed(_read_line)


def _read_password() -> str:
    if not (password := _typed(getpass.getpass) if _has_terminal() else _piped_password()):
        raise FairdealError("No password was given. Without a terminal, it is the first line of standard input")
    return password


def _typed(prompt: Callable[[], str]) -> str:
    """Returns what the user types at a prompt.

    It blocks on purpose, as asyncio would keep Ctrl-C waiting for the answer.
    """
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return prompt()
    finally:
        signal.signal(signal.SIGINT, before)


def _read_line() -> str:
    try:
        return sys.stdin.readline(LONGEST_INPUT).rstrip("\r\n") if sys.stdin else ""
    except UnicodeError:
        raise FairdealError("Standard input isn't valid text") from None


def _piped_password() -> str:
    """Returns the first line of standard input, which is read as any file is."""
    try:
        text = text_files.decode(sys.stdin.buffer.read(LONGEST_INPUT)) if sys.stdin else ""
    except UnicodeError:
        raise FairdealError(f"Standard input {text_files.NOT_TEXT}") from None
    return text.partition("\n")[0].rstrip("\r")
