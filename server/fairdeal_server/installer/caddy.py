"""Gives the domain a site in Caddy, beside any others. It stays when a new domain comes, to send players on."""

import http.client
import json
import socket
import ssl
from contextlib import suppress
from pathlib import Path

from fairdeal_server.installer.machine import InstallError, run, step, wait_for, write_file

CADDYFILE = Path("/etc/caddy/Caddyfile")
SITES = Path("/etc/caddy/fairdeal")
_IMPORT = f"import {SITES}/*.caddy".encode()


def serve_domain(domain: str, port: int, template: Path, seconds: int) -> None:
    """Has Caddy pass the domain on to this port, and waits for its certificate. If that fails, Caddy is as it was."""
    site, before = SITES / f"{domain}.caddy", CADDYFILE.read_bytes()
    is_new = not site.exists()
    try:
        if not (is_new and _is_served_by_hand(domain, port)):
            text = template.read_text().replace("cards.example.org", domain).replace(":8765", f":{port}")
            write_file(site, text.encode())
            if _IMPORT not in before.splitlines():
                write_file(
                    CADDYFILE, before + b"\n" + _IMPORT + b"\n", mode=CADDYFILE.stat().st_mode, group=CADDYFILE.group()
                )
        run("caddy", "adapt", "--config", CADDYFILE)  # to say what is wrong, which a reload doesn't
        run("systemctl", "enable", "caddy")
        run("systemctl", "reload-or-restart", "caddy")
        step(f"Waiting for the certificate of {domain}")
        if wait_for(lambda: _certificate_problem(domain), seconds):
            raise InstallError(
                f"Caddy got no certificate for {domain}. The name must lead to this machine, and its ports 80 and 443 "
                "must be open to the internet: at home, forward them in the router. `journalctl -u caddy` says more. "
                "Mend that and run this again, or use a tunnel (docs/hosting.md). A server that was here is as it was."
            )
    except BaseException:
        if is_new and site.exists():
            CADDYFILE.write_bytes(before)
            site.unlink()
            with suppress(InstallError):
                run("systemctl", "try-reload-or-restart", "caddy")
        raise


def has_site(domain: str | None) -> bool:
    return (SITES / f"{domain}.caddy").exists()


def wait_until_healthy(domain: str, path: str, seconds: int) -> None:
    def problem() -> str | None:
        connection = http.client.HTTPConnection(domain)
        try:
            connection.sock = _connect(domain)
            connection.request("GET", f"{path}/healthz")
            status = connection.getresponse().status
        except (OSError, http.client.HTTPException) as error:
            return str(error)
        finally:
            connection.close()
        # A site that was set up by hand may ask for a sign-in.
        return None if status < http.HTTPStatus.INTERNAL_SERVER_ERROR else f"It answers {status}"

    if found := wait_for(problem, seconds):
        raise InstallError(f"The server runs, but Caddy doesn't reach it. {found}. `journalctl -u caddy` says more.")


def _is_served_by_hand(domain: str, port: int) -> bool:
    """Returns whether the Caddyfile itself passes this domain on to the server. Refuses if it is another site's."""
    config = json.loads(run("caddy", "adapt", "--config", CADDYFILE))
    servers = config.get("apps", {}).get("http", {}).get("servers", {}).values()
    routes = [
        route
        for server in servers
        for route in server.get("routes", ())
        if any(domain in match.get("host", ()) for match in route.get("match", ()))
    ]
    if routes and f':{port}"' not in json.dumps(routes):
        raise InstallError(
            f"Caddy serves another site at {domain}. Give Fairdeal a name of its own, such as cards.{domain}."
        )
    return bool(routes)


def _certificate_problem(domain: str) -> str | None:
    try:
        _connect(domain).close()
    except OSError as error:
        return str(error)
    return None


def _connect(domain: str) -> ssl.SSLSocket:
    """Connects over loopback, as many routers don't let a machine reach its own public address."""
    with socket.create_connection(("127.0.0.1", 443), timeout=10) as plain:
        return ssl.create_default_context().wrap_socket(plain, server_hostname=domain)
