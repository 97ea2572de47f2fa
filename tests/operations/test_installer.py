"""The parts of `scripts/install` that need no machine of their own. `scripts/check-install` tries the whole."""

import getpass
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec import structs

from fairdeal_server.installer import config_file, data
from fairdeal_server.net.peers import own_address
from fairdeal_server.settings import Limits, Settings
from fairdeal_server.settings.config import load_settings
from tests.support import stored_schemas
from tests.support.postgres import free_port

CHECKS = Path(__file__).parents[2] / "scripts/install_checks.sh"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The installer is for Linux")


def check(*words):
    """Returns what the check prints, and whether it passes."""
    done = subprocess.run(["sh", "-ec", '. "$0"; "$@"', CHECKS, *map(str, words)], capture_output=True, text=True)
    return (done.stdout + done.stderr).strip(), done.returncode == 0


def refusal(*words):
    said, passes = check(*words)
    assert not passes
    assert said.endswith("Nothing has been changed.")
    return said


@pytest.mark.parametrize("typed", ["cards.example.org", "https://Cards.Example.org/", " cards.example.org. "])
def test_a_domain_is_taken_as_people_type_it(typed):
    assert check("read_domain", typed) == ("cards.example.org", True)


@pytest.mark.parametrize(
    "typed", ["cards", "192.168.1.5", "a.org:8443", "a.org/cards", "a.org {", "a.org\nb.org", "ä.org"]
)
def test_what_is_no_domain_is_refused(typed):
    assert "isn't a domain name" in refusal("read_domain", typed)


def test_a_name_that_no_authority_can_certify_is_refused():
    assert "use a tunnel" in refusal("read_domain", "raspberrypi.local")


def test_a_machine_that_wont_do_is_told_what_it_lacks(tmp_path):
    assert "64-bit Raspberry Pi OS" in refusal("check_processor", "armhf")
    assert check("check_processor", "arm64") == ("", True)
    assert "has 900 MB free" in refusal("check_disk", 900_000)
    (memory := tmp_path / "meminfo").write_text("MemTotal:         234000 kB\nMemFree: 1 kB\n")
    assert "has 228 MB of memory" in refusal("check_memory", memory)
    memory.write_text("MemTotal:         427000 kB\n")
    assert check("check_memory", memory) == ("", True)
    (release := tmp_path / "os-release").write_text('ID=ubuntu\nVERSION_ID="22.04"\n')
    assert "too old" in refusal("check_system", release, tmp_path)
    release.write_text('ID=debian\nVERSION_ID="12"\n')
    assert "with systemd" in refusal("check_system", release, tmp_path / "missing")


def test_a_port_is_taken_only_if_another_user_listens_on_it():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        port = listening.getsockname()[1]
        assert f"using port {port}. Stop it." in refusal("check_port", port, "no-such-user", "Stop it.")
        assert check("check_port", port, getpass.getuser(), "") == ("", True)


def loaded(text, folder):
    (file := folder / "written.toml").write_text(text)
    return load_settings({}, {}, file)


@pytest.mark.parametrize(
    "text",
    [
        "port = 9000\n[limits]\nrequest_burst = 7",
        'Public-URL = "https://old.example.org" # mine\r\nport = 9000\r\n\r\n  [ limits ]\r\nrequest_burst = 7\r\n',
        '# public_url = "https://old.example.org"\nport = 9000\nlimits.request_burst = 7\n',
    ],
)
def test_the_domain_goes_into_the_settings_and_the_rest_stays(text, tmp_path):
    settings = loaded(config_file.with_domain(text, "https://old.example.org", "new.example.org"), tmp_path)
    assert (settings.public_url, settings.port, settings.limits.request_burst) == ("https://new.example.org", 9000, 7)


def test_a_public_address_under_a_path_of_the_domain_stays():
    assert config_file.with_domain("text", "https://example.org/cards", "example.org") == "text"


def test_a_clubs_settings_come_along_unless_they_belong_to_its_old_place(tmp_path):
    club = Settings(variants=("vineyard",), metrics_token='a "b" \\ø', limits=Limits(request_burst=7))
    old_place = {"data_dir": tmp_path, "port": 1, "backup_dir": "~/backups", "backup_command": "rclone"}
    text = config_file.with_settings_of_club(config_file.NEW, structs.replace(club, **old_place))
    place = {"data_dir": Path("/var/lib/fairdeal"), "trusted_proxies": ("127.0.0.1/32", "::1/128")}
    assert loaded(text, tmp_path) == structs.replace(club, **place, fixed_by={"variants": "the file written.toml"})


def test_a_club_listens_where_it_did_and_nowhere_new(tmp_path):
    def listens(address):
        settings = loaded(config_file.with_old_address(config_file.NEW, address), tmp_path)
        return settings.host, settings.port

    port = free_port()
    assert listens(f"http://127.0.0.1:{port}") == ("127.0.0.1", port)
    assert listens(f"http://{own_address()}:{port}") == ("0.0.0.0", port)
    assert listens(f"http://100.64.0.7:{port}") == listens(f"http://{own_address()}:80") == ("127.0.0.1", 8765)
    with socket.create_server(("127.0.0.1", port)):
        assert listens(f"http://127.0.0.1:{port}") == ("127.0.0.1", 8765)


async def test_going_back_puts_the_database_as_it_was_schema_and_all(start_server, elsewhere):
    stored_schemas.install("0019", elsewhere.data_dir, elsewhere.database)
    place = {"data_dir": elsewhere.data_dir, "database": elsewhere.database}
    copy = data.save_copy(Settings(**place))
    server = await start_server(**place)
    await server.player("Newcomer")
    await server.close()
    data.put_back(Settings(**place), copy)
    assert "older schema (0019)" in (await elsewhere.run("status")).output
    await start_server(**place)
    assert "Newcomer" not in await elsewhere.does("players", "list")
