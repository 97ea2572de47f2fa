"""The server under systemd, and the trial during which no player can reach it."""

import re
import socket
from pathlib import Path

import httpx

from fairdeal_server.installer.machine import CONFIG, CURRENT, InstallError, remove_file, run, wait_for, write_file
from fairdeal_server.settings import Settings

NAME = "fairdeal.service"
UNIT = Path("/etc/systemd/system") / NAME
_TRIAL = Path(f"{UNIT}.d/trial.conf")
_HEADER = "# scripts/install replaces this file. Make changes with `systemctl edit fairdeal`.\n"
_MOST_RESTARTS = 2


def check_settings_are_in_file() -> None:
    """Refuses a unit that gives settings itself, as the installer would then back up the wrong database."""
    if not UNIT.exists():
        return
    usual_start = f"ExecStart={CURRENT}/bin/fairdeal-server serve --config {CONFIG}"
    for file in (UNIT, *_TRIAL.parent.glob("*.conf")):
        for line in map(str.strip, file.read_text(errors="replace").splitlines()):
            if (
                file != _TRIAL
                and line != usual_start
                and re.match(r"ExecStart=.|EnvironmentFile=|Environment=.*FAIRDEAL_", line)
            ):
                raise InstallError(
                    f"{file} sets how the server starts, in a line that begins {line.partition('=')[0]}=. "
                    f"Move its settings into {CONFIG}, and run this again. The server is as it was."
                )


def check_unit_is_unchanged(new: Path) -> None:
    """Refuses to replace a unit that was set up by hand and has lines of its own, as the server may need them."""
    if not UNIT.exists() or (old := UNIT.read_text(errors="replace")).startswith(_HEADER):
        return
    lines = [line.strip() for line in old.splitlines() if not line.lstrip().startswith(("#", ";"))]
    if own := [line for line in lines if line not in new.read_text().splitlines()]:
        raise InstallError(
            f"{UNIT} has a line that its replacement lacks: {own[0].partition('=')[0]}=. Move what you have changed "
            "there into `systemctl edit fairdeal`, and run this again. The server is as it was."
        )


def write_unit(new: Path) -> None:
    write_file(UNIT, (_HEADER + new.read_text()).encode())


def start() -> None:
    run("systemctl", "daemon-reload")
    run("systemctl", "enable", NAME)
    run("systemctl", "restart", NAME)


def stop() -> None:
    run("systemctl", "daemon-reload")
    if _state()["ActiveState"] != "inactive":
        run("systemctl", "stop", NAME)


def disable() -> None:
    if UNIT.exists():
        run("systemctl", "disable", NAME)


def begin_trial() -> int:
    """Moves the server's later starts to a port on loopback that nobody knows, and returns that.

    It lasts through a reboot, so no move can be made that undoing the upgrade would lose.
    """
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port: int = spare.getsockname()[1]
    lines = [
        "# scripts/install is trying out a release, and no player can reach it. If that was interrupted, run it again.",
        "[Service]",
        f"Environment=FAIRDEAL_HOST=127.0.0.1 FAIRDEAL_PORT={port} FAIRDEAL_BACKUP_DAYS=0",
    ]
    write_file(_TRIAL, "".join(f"{line}\n" for line in lines).encode())
    return port


def is_on_trial() -> bool:
    return _TRIAL.exists()


def end_trial() -> None:
    remove_file(_TRIAL)


def wait_until_healthy(settings: Settings, seconds: int, *, trial_port: int | None = None) -> None:
    """Raises `InstallError`, with the end of the server's log, if it isn't healthy in time or keeps failing."""
    host = "127.0.0.1" if trial_port or settings.host in ("0.0.0.0", "::") else settings.host
    scheme = "https" if settings.tls_certificate else "http"
    url = httpx.URL(scheme=scheme, host=host, port=trial_port or settings.port, path="/healthz")

    def problem() -> str | None:
        state = _state()
        if state["ActiveState"] in ("failed", "inactive") or int(state["NRestarts"]) >= _MOST_RESTARTS:
            raise _not_healthy("It doesn't start")
        try:
            # The server's own certificate, if it has one, is for its public name.
            response = httpx.get(url, verify=False, trust_env=False)
        except httpx.HTTPError:
            return "It doesn't answer"
        return None if response.is_success else response.text.strip()

    if found := wait_for(problem, seconds):
        raise _not_healthy(found)


def _not_healthy(problem: str) -> InstallError:
    log = run("journalctl", "--unit", NAME, "--lines=25", "--output=cat", "--no-pager")
    return InstallError(f"The server isn't healthy. {problem}. Its log ends:\n\n{log}")


def _state() -> dict[str, str]:
    lines = run("systemctl", "show", "--property=ActiveState,NRestarts", NAME).splitlines()
    return {name: value for name, _, value in (line.partition("=") for line in lines)}
