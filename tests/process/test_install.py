"""The package works away from the checkout: its migrations, catalogue and page are inside it."""

import asyncio
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.http import fetch_now
from tests.support.needs import missing
from tests.support.process import ServerProcess

ROOT = Path(__file__).parents[2]


def pip(*arguments):
    """Offline: the libraries and the build backend are those of this environment."""
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_an_installed_copy_serves_a_daily(tmp_path, source, monkeypatch):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        pip("install", *tmp_path.glob("*.whl"), "--target", tmp_path / "site")
    elif not shutil.which("git") or not (ROOT / ".git").exists():
        missing("git, and a clone")
    else:
        pip("install", f"git+{ROOT.as_uri()}", "--target", tmp_path / "site")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    imported = subprocess.check_output(
        [sys.executable, "-c", "import fairdeal_server as f; print(f.__file__)"], text=True
    )
    assert Path(imported.strip()).is_relative_to(tmp_path)
    # Compiling the solver anew takes a while, so only one of the two copies does it.
    server = ServerProcess(tmp_path / "data", command=tmp_path / "site/bin/fairdeal-server", planted=source == "git")
    try:
        await server.start("--set", "variants=grandfather")
        ann = await server.signed_in("register", name="Ann")
        assert (await ann.daily("grandfather"))["ranked"]
        assert (await ann.get("start", variant="vineyard", deal="easy"))["par"]
        page = await asyncio.to_thread(fetch_now, int(re.search(r":(\d+)/", server.url)[1]), "/")
        assert page.status == 200
    finally:
        await server.kill()
