"""What an organiser does in a server's life. Each scenario gets a fresh machine."""

import re

from tests.install_check.image import DOMAIN, NEW_DOMAIN, OTHER_SITE, UNREACHABLE_DOMAIN
from tests.install_check.machine import wait_until

SITE = f"https://{DOMAIN}"
INSTALL = "sudo new/scripts/install"
# This release migrates the database and would serve players, but is never healthy.
BREAK = """
cp -r new broken
cd broken
sed -i 's/__version__ = .*/__version__ = "9.9.9"/' client/fairdeal_client/version.py
sed -i 's/plain(HTTPStatus.OK, "ok")/plain(503, "Broken on purpose")/' server/fairdeal_server/net/routes.py
last=$(ls migrations/versions | tail -n 1 | cut -c 1-4)
cat > migrations/versions/9999_broken.py <<END
from alembic import op
revision, down_revision = "9999", "$last"
def upgrade():
    op.execute("UPDATE players SET name = 'spoiled'")
END
"""


def holds(what):
    print(f"  holds: {what}", flush=True)


def join_by_link(machine, address, output, name):
    """Returns the token of a new organiser."""
    code = re.search(r"/#/organiser/(\w+)", output)[1]
    welcome = machine.asks(address, {"type": "register", "name": name, "invite": code})
    assert welcome["organiser"]
    return welcome["token"]


def play_a_move(machine, address, token):
    login = {"type": "login", "token": token}
    game = machine.asks(address, login, {"type": "start", "variant": "vineyard", "deal": "daily"})
    moved = machine.asks(address, login, {"type": "move", "game": game["game"], "version": 0, "move": game["legal"][0]})
    assert moved["ranked"]
    return moved


def check_is_kept(machine, address, token, told):
    resumed = machine.asks(address, {"type": "login", "token": token}, {"type": "resume", "game": told["game"]})
    assert resumed["name"] == "Olga"
    assert resumed["version"] >= told["version"] > 0, (resumed, told)


def wait_until_healthy(machine, address):
    wait_until(lambda: machine.tries(f"curl -sf {address}/healthz").stdout == "ok\n", address)


def check_upgrade_under_play(machine, address, token, upgrade):
    """Returns the releases that served the player, in order."""
    with machine.playing(address, token) as told:
        upgrade()
        wait_until_healthy(machine, address)
    assert [each["version"] for each in told] == sorted(each["version"] for each in told), "A move was taken back"
    check_is_kept(machine, address, token, told[-1])
    return list(dict.fromkeys(each["release"] for each in told))


def interrupt_at(machine, script, words, interrupt):
    with machine.begin(script) as process:
        assert any(words in line for line in process.stdout), f"It never said: {words}"
        interrupt()


def check_broken_upgrade(machine, address, token):
    def upgrade():
        machine.refuses(
            "sudo broken/scripts/install --wait 15", "Broken on purpose", "earlier release is running again"
        )

    machine.does(BREAK)
    assert "9.9.9" not in check_upgrade_under_play(machine, address, token, upgrade)
    holds("a release that migrates and is never healthy admits nobody, is undone, and loses no move")


def first_installation(machine):
    machine.refuses(f"{INSTALL} crads.example.org", "doesn't resolve", "Nothing has been changed")
    machine.does("test ! -e /opt/fairdeal-releases; test ! -e /usr/bin/python3; ! id fairdeal")
    holds("a name that doesn't resolve is refused, and nothing is changed")

    output = machine.does(f"{INSTALL} {DOMAIN}")
    assert "▄" in output
    token = join_by_link(machine, SITE, output, "Olga")
    game = play_a_move(machine, SITE, token)
    assert machine.asks(SITE, {"type": "about"})["registration"] == "invitation"
    holds("one command leads to the organiser's link and QR code, and a ranked move over HTTPS")

    machine.refuses(f"{INSTALL} {UNREACHABLE_DOMAIN} --wait 10", "got no certificate")
    machine.does(f"{INSTALL} {NEW_DOMAIN}")
    assert f'content="https://{NEW_DOMAIN}"' in machine.does(f"curl -sf {SITE}/")
    proof = machine.does(f"curl -sf https://{NEW_DOMAIN}/identity?challenge=1").strip()
    machine.asks(SITE, {"type": "login", "token": token}, {"type": "check_address", "challenge": "1", "proof": proof})
    holds(
        "a domain that gets no certificate changes nothing; after a move, the old one still answers and has the proof"
    )

    machine.reboot()
    wait_until_healthy(machine, SITE)
    check_is_kept(machine, SITE, token, game)
    holds("it is back after a reboot")

    check_broken_upgrade(machine, SITE, token)

    def kill():
        machine.does(
            "sudo sh -c 'kill -KILL $(grep -ls \"[f]airdeal_server.installer\" /proc/[0-9]*/cmdline | cut -d / -f 3)'"
        )

    def cut_power_once_migrated():
        wait_until(lambda: "9999" in machine.tries("sudo fairdeal-server status").stdout, "the migration")
        machine.cut_power()

    for words, interrupt in (
        ("Backing up", kill),
        ("Starting the new", kill),
        ("Starting the new", cut_power_once_migrated),
    ):
        interrupt_at(machine, "sudo broken/scripts/install", words, interrupt)
        machine.does(INSTALL)
        wait_until_healthy(machine, SITE)
        check_is_kept(machine, SITE, token, game)
    holds("killed while it backs up or starts, or by a power cut after the migration, it can be run again")

    machine.does("""
        sudo install -d -o fairdeal /mnt/usb/fairdeal /srv/remote
        sudo tee -a /etc/fairdeal.toml <<'END'
backup_dir = "/mnt/usb/fairdeal"
backup_command = 'cp "$BACKUP_FILE" /srv/remote/newest.db'
END
        sudo systemctl restart fairdeal
    """)
    wait_until(lambda: re.search(r"Copied away +\d", machine.does("sudo fairdeal-server status")), "the copy")
    holds("the hardened unit backs up to another disk, and runs the command")

    machine.does(f"{INSTALL} --uninstall; test ! -e /opt/fairdeal; sudo test -s /var/lib/fairdeal/fairdeal.db")
    machine.refuses("curl -sf http://127.0.0.1:8765/healthz")
    machine.does(INSTALL)
    check_is_kept(machine, SITE, token, game)
    holds("--uninstall keeps the data, and a new installation has it")
    return (machine.root / "srv/remote/newest.db").read_bytes(), token, game


def restore_on_a_new_machine(machine, backup, token, game):
    """Follows docs/hosting.md, on a machine whose Caddy serves another site."""
    machine.does(f"""
        sudo apt-get install -y --no-install-recommends caddy
        printf '{OTHER_SITE} {{\\n\\trespond "a blog"\\n}}\\n' | sudo tee /etc/caddy/Caddyfile
        sudo systemctl reload caddy
    """)
    machine.refuses(f"{INSTALL} {OTHER_SITE}", "another site")
    machine.does(f"{INSTALL} {DOMAIN}")
    assert machine.does(f"curl -sf https://{OTHER_SITE}") == "a blog"
    holds("a Caddy that serves another site keeps it")

    (machine.root / "home/olga/backup.db").write_bytes(backup)
    machine.does("""
        sudo install -m 600 -o fairdeal backup.db /var/lib/fairdeal/from-backup
        sudo systemctl stop fairdeal
        sudo fairdeal-server restore /var/lib/fairdeal/from-backup --force
        sudo systemctl start fairdeal
    """)
    wait_until_healthy(machine, SITE)
    check_is_kept(machine, SITE, token, game)
    holds("the copy that left the other machine restores, with its sign-ins and games")


def _follow_the_old_recipe(machine, more_settings=""):
    """Returns its organiser's token."""
    output = machine.does(f"""
        cd old
        sudo sh -ec '
            apt-get install -y --no-install-recommends python3-venv caddy
            python3 -m venv /opt/fairdeal
            /opt/fairdeal/bin/pip install --quiet --constraint constraints.txt .
            useradd --system --home-dir /var/lib/fairdeal --shell /usr/sbin/nologin fairdeal
            install -m 640 -g fairdeal deploy/fairdeal.toml /etc/fairdeal.toml
            echo "{more_settings}" >> /etc/fairdeal.toml
            cp deploy/fairdeal.service deploy/fairdeal-backup.* /etc/systemd/system/
            systemctl enable --now fairdeal fairdeal-backup.timer
            cp deploy/Caddyfile /etc/caddy/Caddyfile
            systemctl reload caddy
            until curl -sf {SITE}/healthz; do sleep 1; done
            cd /
            runuser -u fairdeal -- /opt/fairdeal/bin/fairdeal-server organisers link --config /etc/fairdeal.toml
        '
    """)
    return join_by_link(machine, SITE, output, "Olga")


def _check_takeover(machine, token):
    game = play_a_move(machine, SITE, token)
    check_broken_upgrade(machine, SITE, token)
    assert machine.asks(SITE, {"type": "about"})["version"] == "0.2.0"
    assert check_upgrade_under_play(machine, SITE, token, lambda: machine.does(f"{INSTALL} {DOMAIN}"))[0] == "0.2.0"
    assert machine.asks(SITE, {"type": "about"})["version"] != "0.2.0"
    check_is_kept(machine, SITE, token, game)
    machine.does("sudo systemctl start fairdeal-backup")
    holds("it takes over an installation by the recipe of 0.2.0, under play, and loses no move")


def old_recipe(machine):
    _check_takeover(machine, _follow_the_old_recipe(machine))


def old_recipe_on_postgresql(machine):
    machine.does("""
        sudo apt-get install -y --no-install-recommends postgresql
        sudo -iu postgres createuser fairdeal
        sudo -iu postgres createdb --owner fairdeal --encoding UTF8 --template template0 fairdeal
    """)
    _check_takeover(
        machine, _follow_the_old_recipe(machine, r"database = \"postgresql:///fairdeal?host=/run/postgresql\"")
    )


def club_from_serve(machine):
    old_address = "http://127.0.0.9:8765"
    machine.does("""
        sudo apt-get install -y --no-install-recommends python3-venv
        mkdir -p .local/share/fairdeal
        printf 'undo = false\\n[limits]\\nrequest_burst = 400\\n' > .local/share/fairdeal/fairdeal.toml
        sudo systemd-run --uid olga --unit club ~/new/scripts/serve --host 0.0.0.0 --name Chess --registration open
    """)
    wait_until_healthy(machine, old_address)
    token = machine.asks(old_address, {"type": "register", "name": "Olga"})["token"]
    game = play_a_move(machine, old_address, token)
    machine.refuses(INSTALL, "port 8765", "Nothing has been changed")
    machine.does("sudo systemctl stop club")
    holds("a port that is taken is refused")

    output = machine.does(INSTALL)
    assert "point a tunnel at http://127.0.0.1:8765" in output
    machine.does("test ! -e /usr/bin/caddy")
    machine.does(f"{INSTALL} {DOMAIN}")
    for address in (old_address, SITE):
        check_is_kept(machine, address, token, game)
    about = machine.asks(SITE, {"type": "about"})
    assert (about["name"], about["registration"], about["public_boards"]) == ("Chess", "invitation", False)
    settings = machine.does("sudo cat /etc/fairdeal.toml")
    assert "undo = false" in settings
    assert "limits.request_burst = 400" in settings
    holds(
        "a club from scripts/serve comes along with its settings, turns private, and still answers at its old address"
    )
