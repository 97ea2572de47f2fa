"""`fairdeal-server players`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import Force, confirm
from fairdeal_server.cli.organiser.links import Qr, draw_link, link_line
from fairdeal_server.cli.organiser.wiring import group, local_time, organising
from fairdeal_server.cli.output import progress, say, say_table

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation
    from fairdeal_server.features.accounts.moderation import ListedPlayer

app = group("Lists, renames, retires, bans, deletes and resets players.")

Name = Annotated[str, typer.Argument(help="The player's name, in any letter case.")]


@app.command("list")
@organising
def list_players(
    installation: "Installation", text: Annotated[str, typer.Argument(help="Only names that contain this.")] = ""
) -> None:
    """Lists players in the order that they joined."""
    from fairdeal_server.features.accounts import moderation

    with installation.database.reading() as connection:
        found = moderation.matching(connection, text)
    rows = [
        (
            local_time(installation, player.joined_ms),
            local_time(installation, player.last_game_ms) if player.last_game_ms else "-",
            player.games,
            _state(player),
            player.name,
        )
        for player in found
    ]
    say_table([("joined", "last game", "games", "state", "name"), *rows] if rows else [("No player was found.",)])


@app.command()
@organising
def rename(installation: "Installation", name: Name, new_name: str) -> None:
    """Gives a player another name, on past boards too."""
    from fairdeal_server.features.accounts import moderation

    with installation.database.writing() as connection:
        old, new = moderation.rename(connection, installation.actor, installation.hooks, name, new_name)
    say(f"{old} is now called {new}.")


@app.command()
@organising
def retire(installation: "Installation", name: Name) -> None:
    """Signs out a player who has left. Their name, results and titles stay."""
    from fairdeal_server.features.accounts import moderation

    with installation.database.writing() as connection:
        was = moderation.set_retired(connection, installation.actor, installation.hooks, name, retired=True)
    if was.retired:
        say(f"{was.name} was retired already.")
    else:
        say(f"{was.name} is retired. They can't sign in, and their results and titles stay.")


@app.command()
@organising
def unretire(installation: "Installation", name: Name) -> None:
    """Brings a retired player back."""
    from fairdeal_server.features.accounts import moderation

    with installation.database.writing() as connection:
        was = moderation.set_retired(connection, installation.actor, installation.hooks, name, retired=False)
    if not was.retired:
        say(f"{was.name} isn't retired.")
    elif was.banned:
        say(f"{was.name} is no longer retired, but is still banned.")
    else:
        say(f"{was.name} is back, and can sign in again.")


@app.command()
@organising
def ban(installation: "Installation", name: Name) -> None:
    """Signs a player out, and takes them off every board."""
    from fairdeal_server.features.accounts import invitations, moderation

    with installation.database.writing() as connection:
        was = moderation.set_banned(connection, installation.actor, installation.hooks, name, True)
        invitation = invitations.joined_by(connection, was.id, installation.now())
    say(f"{was.name} was banned already." if was.banned else f"{was.name} is banned, and stands on no board.")
    if invitation:
        say(
            "The invitation that they joined by still works, so they could join again under another name.",
            f"To revoke it, run: fairdeal-server invitations revoke {invitation.code}",
        )


@app.command()
@organising
def unban(installation: "Installation", name: Name) -> None:
    """Lets a player back in, with their results."""
    from fairdeal_server.features.accounts import moderation

    with installation.database.writing() as connection:
        was = moderation.set_banned(connection, installation.actor, installation.hooks, name, False)
    if not was.banned:
        say(f"{was.name} isn't banned.")
    elif was.retired:
        say(f"{was.name} is back on the boards, and is still retired.")
    else:
        say(f"{was.name} can sign in again, and is back on the boards.")


@app.command()
@organising
def delete(
    installation: "Installation",
    name: Name,
    force: Force = False,
) -> None:
    """Deletes a player and all their games, for good."""
    from fairdeal_server.features.accounts import erasure, moderation
    from fairdeal_server.features.games import stored_games

    with installation.database.reading() as connection:
        player = moderation.find(connection, name)
    if not force:
        confirm(f"Deleting {player.name} and all their games", f"Delete {player.name} and all their games, for good?")
    with installation.database.writing() as connection:
        moderation.delete(connection, installation.actor, installation.hooks, player)
        total = stored_games.count_of_player(connection, player.id)
    with progress() as report:
        done = 0
        for erased in erasure.erase_slices(installation.database, installation.hooks, player.id):
            report("Erasing games", done := done + erased, total)
    say(f"{player.name} is deleted.")


@app.command()
@organising
def reset(installation: "Installation", name: Name, qr: Qr = None) -> None:
    """Replaces a player's password and sign-ins with a code and its link."""
    from fairdeal_server.features.accounts import moderation, players

    with installation.database.writing() as connection:
        name, code = moderation.reset_sign_in(connection, installation.actor, name)
    say(
        f"Code: {code}",
        f"{name} is signed out everywhere, and has no password.",
        "The code signs them in once, within a day, like a code from another device.",
        link_line(installation.settings, players.SIGN_IN_ROUTE, code),
    )
    draw_link(installation.settings, players.SIGN_IN_ROUTE, code, qr)


def _state(player: "ListedPlayer") -> str:
    if player.banned:
        return "banned"
    if player.retired:
        return "retired"
    if player.organiser:
        return "organiser"
    return "bot" if player.bot else "-"
