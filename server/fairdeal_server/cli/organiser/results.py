"""`fairdeal-server results`."""

from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.wiring import group, organising
from fairdeal_server.cli.output import say, say_table

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation
    from fairdeal_server.features.leaderboards.judging import ListedResult

app = group("Lists flagged results, voids them and restores them.")

Game = Annotated[int, typer.Argument(min=1, max=2**53, help="The game's number, from `results list`.")]

_HEADINGS = ("game", "date", "variant", "result", "moves", "par", "time", "state", "flag", "name")


@app.command("list")
@organising
def list_results(
    installation: "Installation",
    name: Annotated[str | None, typer.Argument(help="List all of this player's instead.")] = None,
    reasons: Annotated[bool, typer.Option("--reasons", help="Say below the list why each was flagged.")] = False,
) -> None:
    """Lists the results that are flagged or voided, oldest first."""
    from fairdeal_server.features.leaderboards import judging

    with installation.database.reading() as connection:
        found = judging.flagged_or_voided(connection) if name is None else judging.of_player(connection, name)
    rows = list(map(_row, found))
    nothing = "No result is flagged or voided." if name is None else "That player has no ranked result."
    say_table([_HEADINGS, *rows] if rows else [(nothing,)])
    for result in found if reasons else ():
        if result.reason:
            say("", f"{_described(result)}: {result.reason}")


@app.command()
@organising
def void(installation: "Installation", game: Game) -> None:
    """Takes a result off its board and out of the seasons."""
    from fairdeal_server.features.leaderboards import judging

    with installation.database.writing() as connection:
        was = judging.set_voided(connection, installation.actor, installation.hooks, game, True)
    say(f"{_described(was)} {'was void already' if was.voided else 'is void. Ranks and seasons have followed'}.")


@app.command()
@organising
def restore(installation: "Installation", game: Game) -> None:
    """Makes a voided result count again."""
    from fairdeal_server.features.leaderboards import judging

    with installation.database.writing() as connection:
        was = judging.set_voided(connection, installation.actor, installation.hooks, game, False)
    when = " once the ban is lifted" if was.banned else ""
    say(f"{_described(was)} {f'counts again{when}' if was.voided else 'was not void'}.")


def _row(result: "ListedResult") -> tuple[object, ...]:
    if result.voided:
        state = "voided"
    elif result.banned:
        state = "banned"
    else:
        state = "stands"
    played = (result.status, result.moves, result.par, timedelta(seconds=result.time_ms // 1000))
    return (result.game, result.date, result.variant, *played, state, result.flag or "-", result.name)


def _described(result: "ListedResult") -> str:
    return f"Game {result.game} ({result.name}, {result.variant}, {result.date})"
