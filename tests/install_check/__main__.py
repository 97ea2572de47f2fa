"""Runs the scenarios that are named, or all of them.

DEBIAN_IMAGE may name a folder in /var/tmp, in which the Debian root is kept for the next run.
"""

import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.install_check import image, scenarios
from tests.install_check.machine import fresh_machine


def first_installation_and_restore(new_machine):
    with new_machine() as machine:
        left_the_machine = scenarios.first_installation(machine)
    with new_machine() as machine:
        scenarios.restore_on_a_new_machine(machine, *left_the_machine)


def on_one_machine(scenario, new_machine):
    with new_machine() as machine:
        scenario(machine)


SCENARIOS = {
    "first-installation": first_installation_and_restore,
    "old-recipe": partial(on_one_machine, scenarios.old_recipe),
    "postgresql": partial(on_one_machine, scenarios.old_recipe_on_postgresql),
    "club": partial(on_one_machine, scenarios.club_from_serve),
}


def main(names):
    if unknown := set(names) - SCENARIOS.keys():
        sys.exit(f"There is no scenario {min(unknown)}. These there are: {', '.join(SCENARIOS)}")
    with TemporaryDirectory(dir="/var/tmp") as scratch:
        base = Path(os.environ.get("DEBIAN_IMAGE") or f"{scratch}/base")
        if not base.exists():
            print("Fetching Debian and the packages", flush=True)
            image.build(Path(scratch, "draft"))
            Path(scratch, "draft").rename(base)
        for name in names or SCENARIOS:
            print(name, flush=True)
            SCENARIOS[name](partial(fresh_machine, base, Path(scratch, name)))
    print("All holds.")


main(sys.argv[1:])
