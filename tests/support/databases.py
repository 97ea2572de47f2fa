import pytest


@pytest.fixture(name="database", params=["sqlite", "postgresql"])
def each_database(request):
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
