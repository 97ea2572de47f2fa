"""How long the client's quick commands take, beside an interpreter that does nothing.

python -m benchmarks.commands
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.load.history import plant_history
from benchmarks.load.measuring import print_head, print_row, run
from benchmarks.load.planting import plant_day
from benchmarks.load.servers import fairdeal, scratch_database

CLIENT = str(Path(sys.executable).with_name("fairdeal"))


async def compare() -> None:
    with scratch_database() as database, tempfile.TemporaryDirectory() as folder:
        _, (day,) = plant_history(database, players=1000, days=1, with_logs=False)
        plant_day(database)
        async with fairdeal(database) as server:
            commands = {
                "python -c pass": [sys.executable, "-c", "pass"],
                "fairdeal --help": [CLIENT, "--help"],
                "fairdeal board": [CLIENT, "board", "--server", f"127.0.0.1:{server.port}", "--date", day.date],
            }
            took: dict[str, list[float]] = {name: [] for name in commands}
            for _ in range(9):
                for name, command in commands.items():
                    began = time.perf_counter()
                    subprocess.run(
                        command, check=True, capture_output=True, env=os.environ | {"FAIRDEAL_CLIENT_DIR": folder}
                    )
                    took[name].append(1000 * (time.perf_counter() - began))
    print_head("Median of nine", "command", "ms")
    for name, times in took.items():
        print_row(f"`{name}`", median(times))


if __name__ == "__main__":
    run(compare())
