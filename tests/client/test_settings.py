import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from fairdeal_client import FairdealError
from fairdeal_client.saved.settings import SavedAccount, Settings
from fairdeal_client.transport.address import read_address

HOME, OFFICE = read_address("home.test"), read_address("https://office.test")
ANN, ZOE = SavedAccount("Ann", "token-1"), SavedAccount("Zoë", "token-2")


def test_each_server_has_its_own_token_in_a_private_file(folder):
    assert str(Settings(folder).server()) == "http://localhost:8765"
    Settings(folder).remember(HOME, ANN)
    Settings(folder).remember(OFFICE, ZOE)
    settings = Settings(folder)
    assert (settings.server(), settings.account(HOME), settings.account(OFFICE)) == (OFFICE, ANN, ZOE)
    assert json.loads((folder / "settings.json").read_text())["format"] == 1
    assert all(path.stat().st_mode & 0o077 == 0 for path in [folder, *folder.iterdir()])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_is_read(folder, encoding):
    Settings(folder).remember(HOME, ZOE)
    path = folder / "settings.json"
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert Settings(folder).account(HOME) == ZOE


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "damaged"),
        (b'{"format": 1, "accounts": {"http', "damaged"),
        (b"[]", "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        (b'{"format": 1, "acounts": {}}', "acounts"),
        (b'{"format": 2, "profiles": []}', "newer Fairdeal"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_kept(folder, content, complaint):
    folder.mkdir()
    (path := folder / "settings.json").write_bytes(content)
    for action in (
        Settings(folder).server,
        Settings(folder).check_writable,
        lambda: Settings(folder).remember(HOME, ANN),
    ):
        with pytest.raises(FairdealError, match=complaint) as error:
            action()
        assert str(path) in str(error.value)
    assert path.read_bytes() == content


def test_damaged_preferences_are_named_and_kept(folder):
    folder.mkdir()
    (path := folder / "preferences.json").write_bytes(content := b'{"format": 1, "azerty": "yes"}')
    with pytest.raises(FairdealError, match=r"preferences\.json is damaged"):
        assert Settings(folder).preferences
    assert path.read_bytes() == content


def test_a_folder_that_cannot_be_made_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FairdealError, match="FAIRDEAL_CLIENT_DIR"):
        Settings(tmp_path / "file" / "client").check_writable()


def test_clients_that_save_at_once_keep_all_tokens(folder):
    servers = [read_address(f"server{number}.test") for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda server: Settings(folder).remember(server, ANN), servers))
    assert [Settings(folder).account(server) for server in servers] == [ANN] * 8


def test_signing_out_spares_a_token_saved_since(folder):
    Settings(folder).remember(HOME, ZOE)
    Settings(folder).forget(HOME, ANN.token)
    assert Settings(folder).account(HOME) == ZOE
    Settings(folder).forget(HOME, ZOE.token)
    assert Settings(folder).account(HOME) is None


def test_preferences_in_a_file_of_their_own_are_folded_in(tmp_path):
    (tmp_path / "preferences.json").write_text('{"format": 1, "azerty": true, "level": "hard"}')
    assert Settings(tmp_path).preferences.azerty
    assert not (tmp_path / "preferences.json").exists()
    assert Settings(tmp_path).preferences.level == "hard"
