"""Where an installation keeps things, and how the installer changes them."""

import os
import pwd
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TypeVar

from fairdeal_server.operations.dumps.files import drafted

Outcome = TypeVar("Outcome")

USER = "fairdeal"
CURRENT = Path("/opt/fairdeal")  # a link to one of the releases
RELEASES = Path("/opt/fairdeal-releases")
CONFIG = Path("/etc/fairdeal.toml")
DATA = Path("/var/lib/fairdeal")
CACHE = Path("/var/cache/fairdeal")
COMMAND = Path("/usr/local/bin/fairdeal-server")


class InstallError(Exception):
    """The message is for the organiser."""


def say(*lines: str) -> None:
    """Prints, and carries on if the terminal has gone, as an upgrade must still be undone then."""
    with suppress(OSError):
        print(*lines, sep="\n", flush=True)


def step(text: str) -> None:
    say(f"==> {text}")


def run(*command: object) -> str:
    """Returns a command's output. Raises `InstallError` with its complaint if it fails."""
    words = list(map(str, command))
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InstallError(f"`{' '.join(words)}` failed:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout


def wait_for(problem: Callable[[], str | None], seconds: int) -> str | None:
    """Waits until there is no problem. Returns the last one if the time runs out."""
    deadline = time.monotonic() + seconds
    while (found := problem()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return found


def write_file(file: Path, content: bytes, *, mode: int = 0o644, group: str = "root") -> None:
    """Writes a file whole or not at all, so that it outlasts a power cut."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with drafted(file.resolve()) as draft:
        draft.write_bytes(content)
        draft.chmod(mode)
        shutil.chown(draft, group=group)


def remove_file(file: Path) -> None:
    """Removes a file, durably."""
    file.unlink(missing_ok=True)
    os.sync()


def add_user() -> None:
    """Makes the server's user and its folders, unless they are there."""
    try:
        pwd.getpwnam(USER)
    except KeyError:
        run("useradd", "--system", "--user-group", "--home-dir", DATA, "--shell", "/usr/sbin/nologin", USER)
    run("install", "--directory", "--mode=700", f"--owner={USER}", f"--group={USER}", DATA, CACHE)


def as_server_user(work: Callable[..., Outcome], *arguments: object) -> Outcome:
    """Calls a function in a process of the server's user, to whom its files and its PostgreSQL role belong."""
    context = get_context("fork")
    answers, answering = context.Pipe(duplex=False)
    process = context.Process(target=_work_as_server_user, args=(partial(work, *arguments), answering))
    process.start()
    answering.close()
    try:
        outcome: Outcome | Exception = answers.recv()
    finally:
        process.join()  # also after Ctrl-C, so that nothing is undone while it is still being done
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _work_as_server_user(work: Callable[[], object], answering: Connection) -> None:
    for number in (signal.SIGINT, signal.SIGHUP):  # The installer decides what an interruption means.
        signal.signal(number, signal.SIG_IGN)
    user = pwd.getpwnam(USER)
    os.initgroups(USER, user.pw_gid)
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
    os.umask(0o077)
    os.environ["HOME"] = user.pw_dir
    try:
        answering.send(work())
    except Exception as failure:
        answering.send(InstallError(str(failure)))


def point_to(release: Path) -> None:
    """Makes this release the current one, in one step."""
    link = CURRENT.with_suffix(".new")
    link.unlink(missing_ok=True)
    link.symlink_to(release)
    link.replace(CURRENT)
