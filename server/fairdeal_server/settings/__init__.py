"""Every setting, with its default. docs/settings.md describes them, and config.py reads them."""

from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct, field, structs
from platformdirs import user_data_path

from fairdeal_server.paths import expanded

Count = Annotated[int, Meta(ge=1)]

UNLIMITED = 10**9
# What organisers can change while the server runs. Read these from `context.settings` at each use, and keep no copy.
CHANGEABLE = (
    "name",
    "public_url",
    "time_zone",
    "variants",
    "level",
    "rest_days",
    "divisions",
    "registration",
    "public_boards",
)
# The values that keep strangers out, the most open first. Each second value holds on a network until someone chooses.
PRIVACY: dict[str, tuple[Any, ...]] = {"registration": ("open", "invitation", "closed"), "public_boards": (True, False)}


def is_loopback(host: str) -> bool:
    """Returns whether a host's name or address can only mean this machine."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


class Limits(Struct, frozen=True):
    requests_per_second: Count = 50
    request_burst: Count = 300
    connections_per_address: Count = 300
    registrations_per_hour: Count = 120
    wrong_guesses_per_address: Count = 60
    wrong_passwords_per_name: Count = 10
    sign_ins_per_hour: Count = 120
    renames_per_month: Count = 3
    solver_requests_per_minute: Count = 30
    open_practice_games: Count = 50
    moves_per_game: Count = 2000
    clubs_per_player: Count = 20
    members_per_club: Count = 500
    rooms_per_player: Count = 5
    tournaments_per_player: Count = 10
    challenges_per_player: Count = 20
    tournaments_per_hour: Count = 60
    entries_per_player: Count = 50
    entrants_per_tournament: Count = 500
    subscriptions_per_connection: Count = 20
    first_request_seconds: Count = 30
    unsent_bytes: Annotated[int, Meta(ge=65536)] = 1024 * 1024

    def lifted(self) -> "Limits":
        """Returns limits with no bound on rates and counts.

        The last two stay: they only ever stop a client that is broken.
        """
        kept = ("first_request_seconds", "unsent_bytes")
        return structs.replace(self, **{name: UNLIMITED for name in self.__struct_fields__ if name not in kept})


class Settings(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)] = "Fairdeal"
    host: Annotated[str, Meta(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8765
    public_url: str = ""
    data_dir: Path = field(default_factory=lambda: user_data_path("fairdeal", appauthor=False))
    database: str = ""
    backup_days: Annotated[int, Meta(ge=0, le=366)] = 14  # 0 for an organiser who backs up another way
    backup_before_upgrade: bool = True
    backup_dir: str = ""
    backup_command: str = ""

    time_zone: str = "UTC"
    variants: Annotated[tuple[str, ...], Meta(min_length=1)] = ("vineyard", "grandfather")
    level: Literal["weekly", "easy", "medium", "hard"] = "weekly"
    rest_days: tuple[str, ...] = ()  # from "mon" to "sun"
    divisions: bool = True
    undo: bool = True
    days_ahead: Annotated[int, Meta(ge=0, le=60)] = 3
    solver_workers: Annotated[int, Meta(ge=0, le=64)] = 0  # 0 chooses by the memory
    memory_mb: Annotated[int, Meta(ge=0)] = 0  # 0 asks the machine

    registration: Literal["open", "invitation", "closed"] = "open"
    public_boards: bool = True

    tls_certificate: str = ""
    tls_key: str = ""
    trusted_proxies: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()

    metrics_token: str = ""
    log_format: Literal["text", "json"] = "text"

    rate_limits: bool = True
    limits: Limits = Limits()

    # Not a setting. For each changeable one that a flag, a variable or a file gives, which of them does, in words.
    fixed_by: dict[str, str] = {}
    # Not a setting either. Those of `PRIVACY` that nobody has given or chosen.
    undecided: tuple[str, ...] = tuple(PRIVACY)

    @property
    def is_local_only(self) -> bool:
        """Whether nothing here suggests that another machine can reach the server."""
        public_host = urlsplit(self.public_url).hostname or "localhost"
        return is_loopback(self.host) and is_loopback(public_host) and not self.trusted_proxies

    def on_network(self) -> "Settings":
        """Returns the settings as they apply to other machines: private, as far as nobody has decided otherwise."""
        private = {key: PRIVACY[key][1] for key in self.undecided}
        return structs.replace(self, **private) if private else self

    @property
    def backup_folder(self) -> Path:
        return expanded(self.backup_dir) if self.backup_dir else self.data_dir / "backups"

    @property
    def fixed_level(self) -> str | None:
        return None if self.level == "weekly" else self.level

    @property
    def limits_in_force(self) -> Limits:
        return self.limits if self.rate_limits else self.limits.lifted()
