import json
import logging

import pytest

from fairdeal_server.logs import LineFormatter

AWKWARD = 'x"\n2026 error forged \x1b[2J\x9b\u2028 %s'


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_value_can_neither_forge_a_line_nor_drive_a_terminal(log_format):
    record = logging.makeLogRecord({"msg": "registered", "levelname": "INFO", "player": AWKWARD})
    line = LineFormatter(log_format).format(record)
    assert line.isprintable()
    assert "registered" in line
    if log_format == "json":
        assert json.loads(line)["player"] == AWKWARD
