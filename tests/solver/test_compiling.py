import shutil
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
