"""Looking after other people's accounts."""

from sqlalchemy import Connection

from fairdeal_server.clock import DAY
from fairdeal_server.core.office import Declined, Office
from fairdeal_server.core.user_input import digest, name_key, new_code, read_name
from fairdeal_server.features.accounts import erasure, players
from fairdeal_server.features.accounts.players import Player
from fairdeal_server.features.leaderboards import listings, moderation
from fairdeal_server.features.leaderboards.listings import ListedPlayer

# Longer than a code for linking a device, as there is a whole day to guess it in.
RESET_CODE_LENGTH = 12
RESET_CODE_LIFETIME = DAY


def matching(office: Office, part_of_name: str) -> list[ListedPlayer]:
    with office.database.reading() as connection:
        return listings.players_matching(connection, name_key(part_of_name))


def find(connection: Connection, typed_name: str) -> Player:
    if not (player := players.by_name(connection, name_key(typed_name))):
        raise Declined(f"No player is called {typed_name[:40]!r}. `fairdeal-server players list` shows the names")
    return player


def look_up(office: Office, typed_name: str) -> Player:
    with office.database.reading() as connection:
        return find(connection, typed_name)


def rename(office: Office, typed_name: str, typed_new_name: str) -> tuple[str, str]:
    """Gives the old name and the new."""
    name = read_name(typed_new_name)
    with office.database.writing() as connection:
        player = find(connection, typed_name)
        if (holder := players.by_name(connection, name_key(name))) and holder.id != player.id:
            raise Declined(f"That name is taken by {holder.name}")
        moderation.rename(connection, player, name, name_key(name))
    return player.name, name


def set_banned(office: Office, typed_name: str, banned: bool) -> Player:
    """Gives the player as they were."""
    with office.database.writing() as connection:
        player = find(connection, typed_name)
        moderation.set_banned(connection, player, banned)
    return player


def delete(office: Office, player: Player) -> None:
    with office.database.writing() as connection:
        erasure.delete_player(connection, player.id)


def reset_sign_in(office: Office, typed_name: str) -> tuple[str, str]:
    """Gives the player's name, and the code that is now their only way in."""
    code = new_code(RESET_CODE_LENGTH)
    with office.database.writing() as connection:
        player = find(connection, typed_name)
        if player.banned:
            raise Declined(f"{player.name} is banned, so no code would sign them in. Unban them first")
        players.revoke_all(connection, player.id)
        players.change(connection, player.id, password_hash=None)
        players.set_link_code(connection, player.id, digest(code), office.now() + RESET_CODE_LIFETIME)
    return player.name, code
