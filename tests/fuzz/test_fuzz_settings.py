import json
from zoneinfo import ZoneInfo

import pytest

from fairdeal_server.db.database import StoreError, database_url
from fairdeal_server.net.peers import Peers
from fairdeal_server.settings.config import ConfigError, load_settings
from tests.fuzz.mangling import TEXTS, VALUES, mangled_bytes, mangled_text

GOOD = {
    "name": "Our club",
    "host": "::1",
    "port": 8765,
    "public_url": "https://example.org/cards",
    "data_dir": "data",
    "database": "postgresql://me:hunter2@db.example.org:5432/cards",
    "time_zone": "Europe/Oslo",
    "variants": ["vineyard", "grandfather"],
    "undo": True,
    "registration": "invitation",
    "tls_certificate": "cert.pem",
    "trusted_proxies": ["10.0.0.0/8"],
    "origins": ["https://example.org"],
    "limits.request_burst": 10,
}


@pytest.fixture
def problem_with():
    """Reads settings, and uses them as a start does. Gives the complaint, or None. Nothing is opened."""

    def read(flags, environment, file):
        try:
            settings = load_settings(flags, environment, file)
            database_url(settings.database, settings.data_dir)
        except (ConfigError, StoreError) as error:
            return str(error)
        ZoneInfo(settings.time_zone)
        Peers(settings)
        return None

    return read


def as_toml(values):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items()).encode()


def test_any_file_gives_settings_or_a_reason(problem_with, random, tmp_path):
    file, problems = tmp_path / "fairdeal.toml", set()
    contents = [as_toml({key: value}) for key in GOOD for value in random.sample(VALUES, 25)]
    for content in [as_toml(GOOD), *contents, *(mangled_bytes(random, as_toml(GOOD)) for _ in range(400))]:
        file.write_bytes(content)
        problems.add(problem_with({}, {}, file))
    assert None in problems
    assert len(problems) > 100
    assert "" not in problems
    assert [problem for problem in problems if "Expected `" in (problem or "")] == []


def test_any_variable_or_flag_gives_settings_or_a_reason(problem_with, random, tmp_path):
    (file := tmp_path / "empty.toml").touch()
    problems = set()
    for key, good in GOOD.items():
        typed = " ".join(good) if isinstance(good, list) else str(good)
        for value in [*TEXTS, *(mangled_text(random, typed) for _ in range(15))]:
            variable = {f"FAIRDEAL_{key.upper().replace('.', '_')}": value}
            problems.add(problem_with(*random.choice([({key: value}, {}), ({}, variable)]), file))
        problems.add(problem_with({mangled_text(random, key): typed}, {}, file))
    assert None in problems
    assert len(problems) > 100
    assert [problem for problem in problems if problem == "" or "hunter2" in (problem or "")] == []
