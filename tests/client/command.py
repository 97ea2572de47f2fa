"""Runs the real `fairdeal` command in a process of its own."""

import asyncio
import os
import sys
from dataclasses import dataclass

FAIRDEAL = [sys.executable, "-c", "from fairdeal_client.cli import main; main()"]


@dataclass
class Outcome:
    code: int
    out: str
    err: str


async def run(*command, cwd=None, **environment):
    process = await asyncio.create_subprocess_exec(
        *map(str, command),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        cwd=cwd,
        env=os.environ | environment,
    )
    out, err = await process.communicate()
    assert b"Traceback" not in err, err.decode()
    return Outcome(process.returncode, out.decode(), err.decode())


async def fairdeal(*arguments, **options):
    return await run(*FAIRDEAL, *arguments, **options)
