import pytest

KINDS = ["sqlite", "postgresql"]


@pytest.fixture(name="database", params=KINDS)
def each_database(request):
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture(name="database", params=KINDS)
def each_migrated_database(request):
    """For tests that needn't see the migrations run, which would be most of their time."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_migrated_database()
