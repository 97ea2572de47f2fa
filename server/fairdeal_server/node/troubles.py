"""What is wrong on this node that its organiser should know of. The log, `/metrics` and `status` all show it."""

import logging

from fairdeal_server import metrics

log = logging.getLogger(__name__)


class Troubles:
    def __init__(self) -> None:
        self.current: dict[str, str] = {}  # by kind, a sentence for the organiser

    def note(self, kind: str, message: str | None) -> None:
        """Sets or, with None, clears a trouble.

        Call it as often as you look: only its beginning and its end are logged.
        """
        if message and kind not in self.current:
            log.warning(message, extra={"trouble": kind})
        elif not message and kind in self.current:
            log.info("a trouble has passed", extra={"trouble": kind})
        if message:
            self.current[kind] = message
        else:
            self.current.pop(kind, None)
        metrics.TROUBLES.labels(kind).set(bool(message))
