"""How a round stands and why, in a player's words."""

from fairdeal_client.text import align
from fairdeal_client.wording import counted, dotted, stopwatch
from fairdeal_protocol.replies import Race
from fairdeal_protocol.rows import Racer

INTERRUPTED = "The host started a new round, which ended your game. You keep the place that you had."
_STOPPED = {"left": "left", "cut_short": "cut short"}


def own_row(race: Race, name: str) -> Racer | None:
    return next((racer for racer in race.players if racer.name == name), None)


def is_racing(racer: Racer) -> bool:
    return racer.status in ("playing", "stuck")


def verdict(race: Race, name: str) -> str:
    """Says who took the round, and why. `name` is the reader's."""
    who = "You" if race.winner == name else race.winner
    end = {"time_limit": "Time ran out", "all_out": "Nobody got every card home"}.get(race.decided_by or "")
    if end and not who and not any(racer.home for racer in race.players):
        return "Nobody won, as nobody got a card home."
    if not who:
        return f"Nobody won. {end}, and nobody led alone." if end else "The race is over"
    if not (end and (best := own_row(race, race.winner or ""))):
        return f"{who} won the race"
    lead = f"{counted(best.home or 0, 'card')} home after {counted(best.moves or 0, 'move')}"
    return f"{who} won the race. {end}, and {'you' if best.name == name else 'they'} led with {lead}."


def own_place(race: Race, name: str) -> str:
    if not ((mine := own_row(race, name)) and mine.rank):
        return ""
    points = None if mine.points is None else counted(mine.points, "point")
    return dotted(f"Place {mine.rank} of {sum(racer.game is not None for racer in race.players)} in the race", points)


def table_lines(race: Race) -> list[str]:
    """Returns a heading, and a line for each player."""
    columns = ("Home", "", "Moves") if race.round else ("", "", "")
    heading = ("#" if race.round else "", "Player".ljust(16), *columns, "")
    return align([heading, *(_cells(race, racer) for racer in race.players)], "><><><")


def _cells(race: Race, racer: Racer) -> tuple[str, ...]:
    notes = dotted(
        _result(race, racer),
        "host" if racer.name == race.host else None,
        "away" if racer.away else None,
        "bot" if racer.bot else None,
        "gone" if not racer.present and racer.stopped != "left" else None,
    )
    if racer.home is None:
        if race.round and not racer.away:
            notes = dotted(notes, "plays next round")
        return "", racer.name, "", "", "", notes
    filled = racer.home // 4
    return (
        str(racer.rank or ""),
        racer.name,
        str(racer.home),
        "■" * filled + "·" * (13 - filled),
        str(racer.moves),
        notes,
    )


def _result(race: Race, racer: Racer) -> str | None:
    if racer.set_aside:
        return "set aside as damaged"
    if racer.status == "won":
        return f"won in {stopwatch(racer.time_ms or 0)}"
    # Once the round is over everyone is out, even its winner.
    return _STOPPED.get(racer.stopped or "", "out" if racer.status == "lost" and race.state != "finished" else None)
