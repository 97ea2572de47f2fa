"""The server that was last played on, and a token for each server."""

from pathlib import Path

import msgspec

from fairdeal_client.errors import FairdealError
from fairdeal_client.saved.json_file import JsonFile, Saved
from fairdeal_client.transport.address import DEFAULT_SERVER, Address, read_address

MOST_SPARES = 5


class SavedAccount(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    token: str


class _SettingsFile(Saved):
    server: str = DEFAULT_SERVER
    accounts: dict[str, SavedAccount] = msgspec.field(default_factory=dict)
    # Sign-ins that were replaced. One may be a player's only key, and work again after a wrong start or a ban.
    spare: dict[str, list[SavedAccount]] = msgspec.field(default_factory=dict)


class Settings:
    def __init__(self, folder: Path) -> None:
        self._file = JsonFile(folder / "settings.json", _SettingsFile)

    def server(self, typed: str | None = None) -> Address:
        if typed is not None:
            return read_address(typed)
        saved = self._file.read().server
        try:
            return read_address(saved)
        except FairdealError as error:
            raise FairdealError(f"In {self._file.path}: {error}") from None

    def account(self, server: Address) -> SavedAccount | None:
        return self._file.read().accounts.get(server.key)

    def check_writable(self) -> None:
        """For before a registration, whose token would otherwise be lost."""
        with self._file.edit():
            pass

    def remember(self, server: Address, account: SavedAccount) -> None:
        saved = self._file.read()
        if (saved.server, saved.accounts.get(server.key)) != (str(server), account):
            with self._file.edit() as saved:
                saved.server = str(server)
                earlier = [saved.accounts.get(server.key), *saved.spare.pop(server.key, [])]
                if spares := [each for each in earlier if each and each.token != account.token]:
                    saved.spare[server.key] = spares[:MOST_SPARES]
                saved.accounts[server.key] = account

    def spare_accounts(self, server: Address) -> list[SavedAccount]:
        """Newest first."""
        return self._file.read().spare.get(server.key, [])

    def forget(self, server: Address, token: str) -> None:
        """Leaves a token that another running client has saved since."""
        with self._file.edit() as saved:
            if (account := saved.accounts.get(server.key)) and account.token == token:
                del saved.accounts[server.key]
            if spares := saved.spare.pop(server.key, None):
                saved.spare[server.key] = [spare for spare in spares if spare.token != token]
