"""The `fairdeal` command."""

import os
import sys

from fairdeal_client.cli.commands import app
from fairdeal_client.cli.output import complain
from fairdeal_client.errors import FairdealError


def main() -> None:
    try:
        app(prog_name="fairdeal")
    except FairdealError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:  # such as output to a full disk
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        complain(error.strerror or str(error))
        sys.exit(1)
