import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fairdeal_server import solver
from fairdeal_server.solver.search.kernels import compiling


@pytest.fixture
def sources(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(compiling.platformdirs, "user_cache_dir", lambda name: str(tmp_path / "user"))
    folder = tmp_path / "kernels"
    folder.mkdir()
    (folder / "helper.py").write_text("A = 1")
    return folder


def test_changing_a_helper_changes_the_cache(sources):
    first = compiling.cache_folder(sources)
    assert compiling.cache_folder(sources) == first
    (sources / "helper.py").write_text("A = 2")
    assert compiling.cache_folder(sources) != first


def test_a_change_to_the_kernels_of_any_folder_changes_the_cache(sources, tmp_path):
    copy = shutil.copytree(Path(solver.__file__).parent, tmp_path / "solver", ignore=lambda *_: ["__pycache__"])
    names = [compiling.cache_folder(copy).name]
    assert names == [compiling.cache_folder().name]
    compiled = [path for path in copy.rglob("*.py") if "@kernel" in path.read_text("utf-8")]
    assert {path.parent.name for path in compiled} >= {"kernels", "vineyard", "grandfather"}
    for path in compiled:
        path.write_bytes(path.read_bytes() + b"\n")
        names.append(compiling.cache_folder(copy).name)
    assert len(set(names)) == len(names)


def test_the_cache_moves_to_a_place_that_can_be_written(sources, tmp_path):
    # A file in the way stops even root, as permissions wouldn't.
    (sources / "__pycache__").touch()
    assert compiling.cache_folder(sources).parent == tmp_path / "user"


def test_there_may_be_no_cache_at_all(sources, tmp_path):
    (sources / "__pycache__").touch()
    (tmp_path / "user").touch()
    assert compiling.cache_folder(sources) is None


KERNEL = """
from fairdeal_server.solver.search.kernels.compiling import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


def test_a_cache_of_empty_or_cut_files_is_compiled_again(tmp_path):
    def run():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, tmp_path / "double.py"], env=environment, text=True).split()

    (tmp_path / "double.py").write_text(KERNEL)
    assert run() == ["42", "0"]
    files = list(tmp_path.rglob("*.nb?"))
    assert len(files) == 2
    for file in files:
        file.write_bytes(b"")
    assert run() == ["42", "0"]
    assert run() == ["42", "1"]
    for file, is_zeroed in zip(files, (False, True), strict=True):
        whole = file.read_bytes()
        file.write_bytes(bytes(len(whole)) if is_zeroed else whole[:-5])
    compiling.discard_broken_files(tmp_path)
    assert list(tmp_path.rglob("*.nb?")) == []
