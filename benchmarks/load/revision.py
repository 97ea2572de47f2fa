"""Servers of this checkout, or of another git revision. Both use the installed packages."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.load.planting import Account
from benchmarks.load.servers import Running

CHECKOUT = Path(__file__).resolve().parents[2]


@contextmanager
def checked_out(revision: str) -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", revision], cwd=CHECKOUT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(archive.returncode)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


@contextmanager
def hosted(tree: Path, database: str, players: int, nodes: int = 1) -> Iterator[tuple[list[Running], list[Account]]]:
    """Each player has a ranked game that is half played."""
    path = os.pathsep.join(map(str, (tree, tree / "server", tree / "client")))
    command = [sys.executable, "-P", str(CHECKOUT / "benchmarks/load/host.py"), database, str(players), str(nodes)]
    environment = os.environ | {"PYTHONPATH": path}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert host.stdout
        source, servers, accounts = json.loads(host.stdout.readline() or sys.exit(f"No server started in {tree}"))
        if not Path(source).is_relative_to(tree):
            sys.exit(f"The server was imported from {source}, and not from {tree}")
        yield [Running(*server) for server in servers], [Account(*fields) for fields in accounts]
