"""No part of a database's password is printed, wherever and however it was typed."""

from pathlib import Path

import pytest

from fairdeal_server.db.database import database_url
from tests.support.commands import run_command

URL = "postgresql://club:Blue-Heron42@127.0.0.1/club"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FAIRDEAL_DATA_DIR", str(tmp_path))
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr("psycopg.connect", lambda *_, **__: pytest.fail("None of these may get as far as connecting"))


def complaint(*arguments):
    outcome = run_command(*arguments)
    assert outcome.exit_code
    assert "Blue" not in outcome.output
    assert "Heron" not in outcome.output
    return outcome.stderr


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://club:Blue@Heron42@127.0.0.1/club",
        "postgresql://club:Blue@Heron/42@127.0.0.1/club",
        "postgresql://club:Blue@Heron?42@127.0.0.1/club",
        "postgresql://club:Blue@Heron:42@127.0.0.1/club?sslmode=require",
        "postgresql://127.0.0.1:1/club?password=Blue@Heron42",
        "postgresql:/club:Blue-Heron42@127.0.0.1/club",
        "club:Blue-Heron42@127.0.0.1/club",
        "host=127.0.0.1 user=club password=Blue-Heron42",
        "postgresql://club:Blue-Heron42/club",
    ],
)
def test_a_url_that_would_be_misread_is_refused_with_the_fix(url):
    assert "write @ as %40" in complaint("status", "--database", url)


@pytest.mark.parametrize(
    ("url", "password"),
    [
        ("postgresql://club:Blue%40Heron42@db/club", "Blue@Heron42"),
        ("postgresql://club@server:a/b?c#d:e f@db/club", "a/b?c#d:e f"),
        ("postgresql://club:x@db/club?application_name=me@home", "x"),
        ("/home/me@work/fairdeal.db", None),
        (r"C:\Users\me@work\fairdeal.db", None),
    ],
)
def test_other_urls_and_paths_with_an_at_are_read(url, password):
    assert database_url(url, Path()).password == password


@pytest.mark.parametrize(
    "arguments",
    [
        ("status", URL),
        ("status", "--data-dir", URL),
        ("status", "--config", URL),
        ("players", "list", "--nonsense", URL),
        ("restore", URL),
        ("serve", "--host", URL),
        ("serve", "--port", URL),
        ("serve", "--set", URL),
        ("serve", "--set", f"{URL}?sslmode=require"),
    ],
)
def test_a_url_in_the_wrong_place_is_quoted_without_its_password(arguments):
    complaint(*arguments)
