"""Builds the root of a fresh Debian, with everything fetched that an installation will ask for.

Pebble stands in for Let's Encrypt. Caddy is pointed at it from outside its Caddyfile, so the installer needn't know.
"""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
RELEASED = "148561f"
DOMAIN, NEW_DOMAIN, OTHER_SITE = "cards.example.org", "play.example.org", "blog.example.org"
UNREACHABLE_DOMAIN = "elsewhere.example.org"

_PEBBLE = {
    "listenAddress": "127.0.0.1:14000",
    "managementListenAddress": "127.0.0.1:15000",
    "certificate": "/usr/local/share/ca-certificates/pebble.crt",
    "privateKey": "/etc/pebble.key",
    "httpPort": 80,
    "tlsPort": 443,
}
_FILES = {
    "etc/hosts": f"""\
127.0.0.1 localhost {DOMAIN} {NEW_DOMAIN} {OTHER_SITE}
127.0.0.9 machine
192.0.2.1 {UNREACHABLE_DOMAIN}
""",
    "etc/hostname": "machine\n",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /usr/local/share/wheels\n",
    "etc/apt/apt.conf.d/offline": 'Acquire::Retries "0";\n',
    "etc/pebble.json": json.dumps({"pebble": _PEBBLE}),
    # Pebble makes a new root at each start, and the machine trusts them all.
    "etc/systemd/system/pebble.service": """\
[Unit]
Before=caddy.service
[Service]
Environment=PEBBLE_VA_NOSLEEP=1 PEBBLE_WFE_NONCEREJECT=0
ExecStart=/usr/bin/pebble -config /etc/pebble.json
ExecStartPost=sh -c 'curl -sf --retry 20 --retry-all-errors --retry-delay 1 https://localhost:15000/roots/0 \\
  -o /usr/local/share/ca-certificates/root-$INVOCATION_ID.crt && update-ca-certificates'
[Install]
WantedBy=multi-user.target
""",
    "etc/systemd/system/caddy.service.d/pebble.conf": """\
[Service]
ExecStart=
ExecStart=/bin/sh /etc/caddy-with-pebble run
ExecReload=
ExecReload=/bin/sh /etc/caddy-with-pebble reload --force
""",
    "etc/caddy-with-pebble": """\
set -e
caddy adapt --config /etc/caddy/Caddyfile > /tmp/plain.json
jq '.apps.tls.automation.policies = [{issuers: [{module: "acme", ca: "https://localhost:14000/dir"}]}]' \\
    /tmp/plain.json > /tmp/pebble.json
exec caddy "$@" --config /tmp/pebble.json
""",
}


def _run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, **options)
    if done.returncode:
        sys.exit(f"{command} failed:\n{(done.stdout + done.stderr).decode(errors='replace')[-3000:]}")
    return done.stdout


def build(root: Path) -> None:
    base = "systemd,systemd-sysv,dbus,ca-certificates,sudo,curl,jq,pebble"
    _run("debootstrap", "--variant=minbase", f"--include={base}", "bookworm", root)
    _run(
        "chroot",
        root,
        "sh",
        "-c",
        "apt-get update && apt-get install -y --download-only --no-install-recommends python3-venv caddy postgresql",
    )
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"], "editables"]
    pip = (sys.executable, "-m", "pip", "download", "--python-version=3.11", "--only-binary=:all:")
    _run(*pip, "--dest", root / "usr/local/share/wheels", "--constraint", CHECKOUT / "constraints.txt", *wanted)
    for name, text in _FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / "etc/resolv.conf").write_text("")
    script = f"""
        openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost \
            -keyout {_PEBBLE["privateKey"]} -out {_PEBBLE["certificate"]}
        update-ca-certificates
        systemctl enable pebble
        useradd --create-home olga
        echo 'olga ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/olga
    """
    _run("chroot", root, "sh", "-ec", script)


def add_checkouts(root: Path) -> None:
    """Gives the user this checkout as `new`, and the last release as `old`."""
    home = root / "home/olga"
    files = _run("git", "-C", CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").decode()
    for name in filter(None, files.split("\0")):
        if (CHECKOUT / name).exists():
            (home / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, home / "new" / name)
    (home / "old").mkdir()
    _run("tar", "-x", "-C", home / "old", input=_run("git", "-C", CHECKOUT, "archive", RELEASED))
    _run("chroot", root, "chown", "-R", "olga:", "/home/olga")
