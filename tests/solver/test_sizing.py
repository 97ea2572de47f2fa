import subprocess
import sys

import psutil
import pytest

from fairdeal_server.solver.choosing import choose_deal
from fairdeal_server.solver.pool import SolverPool
from fairdeal_server.solver.sizing import FEWEST_STATES, MOST_STATES, machine_memory_mb, size_for


@pytest.mark.parametrize(
    ("memory_mb", "workers", "size"),
    [
        (416, 0, (1, FEWEST_STATES)),  # what a Raspberry Pi of 512 MB reports
        (1000, 0, (1, 5_242_880)),
        (2000, 0, (2, 7_864_320)),
        (4000, 0, (2, MOST_STATES)),
        (4000, 10, (10, 3_670_016)),
    ],
)
def test_the_memory_decides_the_workers_and_their_searches(memory_mb, workers, size):
    assert size_for(memory_mb, workers) == size


@pytest.mark.parametrize(
    ("own_group", "limits"),
    [
        ("0::/", {"memory.max": 512 << 20}),
        ("0::/a.slice/b.service", {"a.slice/memory.max": 512 << 20, "a.slice/b.service/memory.max": "max"}),
        ("5:cpu:/\n4:memory:/docker/1", {"memory/memory.limit_in_bytes": 512 << 20}),
    ],
)
def test_a_containers_limit_counts_as_the_machines_memory(tmp_path, own_group, limits):
    assert machine_memory_mb(tmp_path) == psutil.virtual_memory().total >> 20
    files = {"proc/self/cgroup": own_group} | {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert machine_memory_mb(tmp_path) == 512


async def test_the_smallest_machine_chooses_the_same_daily():
    pool = SolverPool(1, most_states=FEWEST_STATES)
    try:
        chosen = await pool.choose_daily("vineyard", bytes(32), "hard", urgent=True)
    finally:
        await pool.close()
    assert chosen == choose_deal("vineyard", bytes(32), "hard")


def test_a_server_loads_no_driver_until_it_needs_one():
    check = "import sys, fairdeal_server.cli.process; sys.exit('psycopg' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
