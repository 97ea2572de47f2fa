"""Judging ranked results."""

from fairdeal_server.core.office import Declined, Office
from fairdeal_server.features.accounts import moderation as accounts
from fairdeal_server.features.accounts import players
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.leaderboards import listings, moderation
from fairdeal_server.features.leaderboards.listings import ListedResult


def listed(office: Office, typed_name: str | None) -> list[ListedResult]:
    """All of one player's results, or everyone's that are flagged or voided."""
    with office.database.reading() as connection:
        if typed_name is None:
            return listings.flagged_or_voided(connection)
        return listings.results_of_player(connection, accounts.find(connection, typed_name).id)


def set_voided(office: Office, game_id: int, voided: bool) -> ListedResult:
    """Gives the result as it was."""
    with office.database.writing() as connection:
        if not (info := stored_games.infos(connection, [game_id]).get(game_id)):
            raise Declined(f"There is no game {game_id}. `fairdeal-server results list NAME` shows a player's")
        result, owner = moderation.result_of_game(connection, game_id), players.by_id(connection, info.player_id)
        if not (result and owner):
            why = "isn't finished" if info.ranked else "isn't a ranked game"
            raise Declined(f"Game {game_id} {why}, so it stands on no board")
        before = next(row for row in listings.results_of_player(connection, owner.id) if row.game == game_id)
        moderation.set_voided(connection, result, owner, voided)
    return before
