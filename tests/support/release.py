"""The last release, taken from git."""

import shutil
import subprocess
from pathlib import Path

from tests.support.needs import missing

ROOT = Path(__file__).parents[2]
RELEASE = "543d5fd5d30edeefd8af88aedf368e75c63df925"  # 0.1.0


def unpack_release(folder, *paths):
    """Puts these paths of the release in the folder, or all of it."""
    git = ["git", "-C", ROOT]
    if not shutil.which("git") or subprocess.run([*git, "cat-file", "-e", RELEASE], capture_output=True).returncode:
        missing(f"git, and a clone whose history has {RELEASE[:7]}: git fetch --unshallow")
    archive = folder / "release.zip"
    subprocess.run([*git, "archive", "--output", archive, RELEASE, *paths], check=True)
    shutil.unpack_archive(archive, folder)
    archive.unlink()
    return folder
