"""What Windows needs of the workers, as far as other systems can show it."""

import asyncio
import os
import sys
from pathlib import Path

from fairdeal_server.solver.pool import SolverPool


class LoopWithoutSubprocesses(asyncio.SelectorEventLoop):
    """As the selector loop is on Windows."""

    async def subprocess_exec(self, *_, **__):
        raise NotImplementedError


def test_a_worker_needs_no_subprocesses_of_the_loop_and_leaves_standard_input_alone():
    async def find():
        pool = SolverPool(1)
        try:
            assert len((await pool.find_winnable("vineyard", b"seed"))[0]) == 52
            if sys.platform == "linux":
                assert Path(f"/proc/{pool.pids[0]}/fd/0").readlink() == Path(os.devnull)
        finally:
            await pool.close()

    with asyncio.Runner(loop_factory=LoopWithoutSubprocesses) as runner:
        runner.run(find())
