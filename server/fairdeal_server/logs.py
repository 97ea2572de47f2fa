"""Structured logs on standard error: a fixed message, and fields given as `extra`.

Values are written as JSON, so a name can neither forge a line nor drive a terminal.
Nothing logs a token, a password or a seed.
"""

import json
import logging
from datetime import UTC, datetime

from fairdeal_server.text import harmless

_STANDARD = {*vars(logging.makeLogRecord({})), "message"}


class LineFormatter(logging.Formatter):
    def __init__(self, log_format: str) -> None:
        super().__init__()
        self._as_json = log_format == "json"

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        level, message = record.levelname.lower(), record.getMessage()
        fields = {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        if self._as_json:
            return json.dumps({"time": time, "level": level, "message": message} | fields, default=str)
        pairs = (f"{name}={json.dumps(value, default=str, ensure_ascii=False)}" for name, value in fields.items())
        return harmless(" ".join([time, level, message, *pairs]))


def configure_logging(log_format: str = "text") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(LineFormatter(log_format))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("fairdeal_server").setLevel(logging.INFO)
    # It warns of every port scan. Its errors are faults in our own routes.
    logging.getLogger("uvicorn").setLevel(logging.ERROR)
