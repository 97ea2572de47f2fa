import logging

import pytest

from tests.support.http import RawHttp


@pytest.fixture
async def dial():
    """Opens raw connections, and ends them with the test."""
    opened = []

    async def dial(port, **options):
        opened.append(await RawHttp.open(port, **options))
        return opened[-1]

    yield dial
    for connection in opened:
        connection.writer.transport.abort()


@pytest.fixture(autouse=True)
def no_library_logs_an_error(caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [logging.Formatter().format(record) for record in errors] == []
