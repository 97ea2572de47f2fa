"""`fairdeal-server players`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import fail
from fairdeal_server.cli.organiser.wiring import group, local_time, organising
from fairdeal_server.cli.output import harmless, say, say_table

if TYPE_CHECKING:
    from fairdeal_server.core.office import Office

app = group("Lists, renames, bans, deletes and resets players.")

Name = Annotated[str, typer.Argument(help="The player's name, in any letter case.")]


@app.command("list")
@organising
def list_players(
    office: "Office", text: Annotated[str, typer.Argument(help="Only names that contain this.")] = ""
) -> None:
    """Lists players in the order that they joined."""
    from fairdeal_server.features.accounts import moderation as players

    rows = [
        (
            local_time(office, player.joined_ms),
            local_time(office, player.last_game_ms) if player.last_game_ms else "-",
            player.games,
            "banned" if player.banned else "bot" if player.bot else "-",
            player.name,
        )
        for player in players.matching(office, text)
    ]
    say_table([("joined", "last game", "games", "state", "name"), *rows] if rows else [("No player was found.",)])


@app.command()
@organising
def rename(office: "Office", name: Name, new_name: str) -> None:
    """Gives a player another name, on past boards too."""
    from fairdeal_server.features.accounts import moderation as players

    old, new = players.rename(office, name, new_name)
    say(f"{old} is now called {new}.")


@app.command()
@organising
def ban(office: "Office", name: Name) -> None:
    """Signs a player out, and takes them off every board."""
    from fairdeal_server.features.accounts import moderation as players

    was = players.set_banned(office, name, True)
    say(f"{was.name} was banned already." if was.banned else f"{was.name} is banned, and stands on no board.")


@app.command()
@organising
def unban(office: "Office", name: Name) -> None:
    """Lets a player back in, with their results."""
    from fairdeal_server.features.accounts import moderation as players

    was = players.set_banned(office, name, False)
    say(f"{was.name} can sign in again, and is back on the boards." if was.banned else f"{was.name} isn't banned.")


@app.command()
@organising
def delete(
    office: "Office", name: Name, force: Annotated[bool, typer.Option("--force", help="Don't ask first.")] = False
) -> None:
    """Deletes a player and all their games, for good."""
    from fairdeal_server.features.accounts import moderation as players

    player = players.look_up(office, name)
    shown = harmless(player.name)
    if not force and not sys.stdin.isatty():
        fail(f"Deleting {shown} and all their games can't be undone. To do it, add --force")
    if not force:
        typer.confirm(f"Delete {shown} and all their games, for good?", abort=True)
    players.delete(office, player)
    say(f"{player.name} is deleted.")


@app.command()
@organising
def reset(office: "Office", name: Name) -> None:
    """Replaces a player's password and sign-ins with a code."""
    from fairdeal_server.features.accounts import moderation as players

    name, code = players.reset_sign_in(office, name)
    say(
        f"Code: {code}",
        f"{name} is signed out everywhere, and has no password.",
        "The code signs them in once, within a day, like a code from another device.",
    )
