"""How many workers the solver gets, and how much each of their searches may remember, by the memory that there is."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

MOST_STATES = 16_000_000  # 30 bytes each and a table of 128 MiB: with numba itself, a process stays under 1 GiB
FEWEST_STATES = 500_000  # Every machine has room for these, so a daily's search takes no more.

_MB = 2**20
_MB_FOR_TWO_WORKERS = 1800
_MB_BESIDE_SEARCHES = 500  # the system, a proxy, the server, and a worker at rest
_BYTES_A_STATE = 100  # with its share of the table, and of a second search, as a review may keep one


class SolverSize(NamedTuple):
    workers: int
    most_states: int


def size_for(memory_mb: int, workers: int = 0) -> SolverSize:
    """Returns the size that suits so much memory. With `workers` 0, it chooses their number too."""
    if not workers:
        workers = 2 if memory_mb >= _MB_FOR_TWO_WORKERS else 1
    states = (memory_mb - _MB_BESIDE_SEARCHES) * _MB // workers // _BYTES_A_STATE
    return SolverSize(workers, min(max(states, FEWEST_STATES), MOST_STATES))


def machine_memory_mb(root: Path = Path("/")) -> int:
    """Returns the machine's memory, or the limit of this process's container or service if that is lower."""
    limits = [psutil.virtual_memory().total]
    for file in _limit_files(root):
        with suppress(OSError, ValueError):  # The file may be missing, or say "max".
            limits.append(int(file.read_text()))
    return min(limits) // _MB


def _limit_files(root: Path) -> list[Path]:
    """Returns where Linux may keep a limit for this process's control group or for one above it, in either version."""
    groups, files = root / "proc/self/cgroup", []
    for line in groups.read_text().splitlines() if groups.exists() else ():
        _, controllers, path = line.split(":", 2)
        group = Path(path.lstrip("/"))
        for folder in (group, *group.parents):
            if not controllers:
                files.append(root / "sys/fs/cgroup" / folder / "memory.max")
            elif controllers == "memory":
                files.append(root / "sys/fs/cgroup/memory" / folder / "memory.limit_in_bytes")
    return files
