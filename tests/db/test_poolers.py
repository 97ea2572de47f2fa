"""A real PgBouncer in front of PostgreSQL."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from fairdeal_server.net.server import StartError
from tests.support.needs import missing
from tests.support.postgres import free_port
from tests.support.waiting import until

SETTINGS = """
[databases]
* = host=127.0.0.1 port={upstream} user=fairdeal
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
"""


@pytest.fixture
def database():
    return ""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@asynccontextmanager
async def pooled(postgres, mode):
    if not (program := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        missing("PgBouncer: apt-get install pgbouncer")
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (file := Path(folder, "pgbouncer.ini")).write_text(
            SETTINGS.format(upstream=postgres.port, port=port, mode=mode)
        )
        as_user = ["--user=nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
        pooler = await asyncio.create_subprocess_exec(program, *as_user, file, stderr=subprocess.DEVNULL)
        try:
            await until(lambda: is_listening(port))
            yield postgres.new_database().replace(str(postgres.port), str(port))
        finally:
            pooler.kill()
            await pooler.wait()


async def test_transaction_mode_is_refused_at_the_start_and_session_mode_works(postgres, start_server):
    async with pooled(postgres, "transaction") as url:
        with pytest.raises(StartError, match="pooler in transaction mode"):
            await start_server(database=url, planted=False)
    async with pooled(postgres, "session") as url:
        server = await start_server(database=url)
        assert (await (await server.player("Ann")).lose(after=3))["moves"] == 3
        await server.close()
