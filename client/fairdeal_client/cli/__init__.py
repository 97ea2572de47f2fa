"""The `fairdeal` command."""

import os
import sys

from fairdeal_client.errors import FairdealError


def main() -> None:
    from fairdeal_client.cli.commands import app

    try:
        app(prog_name="fairdeal")
    except FairdealError as error:
        from fairdeal_client.cli.output import complain

        complain(str(error))
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        sys.exit(1)
