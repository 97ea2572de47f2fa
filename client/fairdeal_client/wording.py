"""Results, times and dates in the words that the player sees."""

from collections.abc import Sequence
from datetime import date, datetime

from fairdeal_client.text import align
from fairdeal_protocol.own_row import is_mine
from fairdeal_protocol.replies import Board, Game, Replay, Season
from fairdeal_protocol.requests import Period
from fairdeal_protocol.rows import BoardRow, GameRow, SeasonRow

PERIODS: dict[Period, str] = {"week": "week", "month": "month", "year": "year", "all": "all time"}
REST_DAY = "A rest day: it gives no points, and breaks no streak."


def stopwatch(milliseconds: float) -> str:
    minutes, seconds = divmod(max(0, int(milliseconds // 1000)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def against_par(moves: int, par: int | None) -> str:
    if par is None:
        return ""
    return "at par" if moves == par else f"par {moves - par:+}"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def outcome(status: str, moves: int, home: int, par: int | None) -> str:
    if status == "won":
        return dotted(f"won in {moves}", against_par(moves, par))
    return dotted("lost" if status == "lost" else "unfinished", f"{home} home")


def struck_off(game: Game | GameRow | Replay) -> str:
    """Returns the word for a result that no longer counts, or nothing if it counts."""
    if game.voided:
        return "voided"
    return "annulled" if game.annulled else ""


def is_result(row: GameRow) -> bool:
    """Says whether the game is finished, and its result still stands."""
    return row.status in ("won", "lost") and not (row.set_aside or struck_off(row))


def row_outcome(row: GameRow) -> str:
    if row.set_aside:
        return "set aside as damaged"
    if row.won_by_lead:
        return dotted("won the race", f"led with {row.home} home")
    return dotted(struck_off(row), outcome(row.status, row.moves, row.home, row.par))


def local_time(instant: str) -> str:
    """Writes a time in this computer's time zone."""
    moment = datetime.fromisoformat(instant).astimezone()
    return f"on {moment:%a} at {moment:%H:%M}, your time"


def day_name(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%a} {day.day} {day:%b %Y}"


def deal_name(deal: int | str | None) -> str:
    if deal is None:
        return "unnumbered deal"
    return f"deal {deal}" if isinstance(deal, int) else day_name(deal)


def par_and_careful(par: int, careful: int | None) -> str:
    return f"par {par} ({careful} without seeing the stock)" if careful else f"par {par}"


def board_facts(board: Board) -> str:
    if board.annulled:
        state = "annulled"
    elif board.closed:
        state = "closed"
    else:
        state = f"{board.playing} playing now"
    rest = "rest day" if board.rest_day else None
    return dotted(
        day_name(board.date), rest, par_and_careful(board.par, board.careful), f"{board.total} finished", state
    )


def board_lines(board: Board, rows: list[BoardRow]) -> list[str]:
    """Returns a heading, and then a line for each row."""
    cells = [
        (
            "•" if board.me and row.game == board.me.game else " ",
            str(row.rank),
            row.name,
            against_par(row.moves, board.par) if row.status == "won" else f"lost, {row.home} home",
            str(row.moves),
            stopwatch(row.time_ms),
            "–" if board.annulled or board.rest_day else str(row.points),
        )
        for row in rows
    ]
    return align([(" ", "#", "Player".ljust(16), "Result".ljust(13), "Moves", "Time", "Points"), *cells], "<><<>>>")


def season_facts(season: Season) -> str:
    span = f"{day_name(season.first)} to {day_name(season.last)}" if season.first and season.last else None
    best = f"best {counted(season.counted_days, 'day')}" if season.counted_days else None
    if season.period == "year":
        best = "whole weeks, added up"
    return dotted(PERIODS[season.period].capitalize(), span, best, counted(season.total, "player"))


def division_name(division: int | None) -> str | None:
    return f"Division {division}" if division else None


def season_lines(season: Season, rows: Sequence[SeasonRow]) -> list[str]:
    """Returns a heading, and then a line for each row."""
    cells = []
    for row in rows:
        mark = "•" if is_mine(season, row) else ""
        cells.append((mark, str(row.rank), row.name, str(row.points), str(row.played), str(row.wins)))
    return align([(" ", "#", "Player".ljust(16), "Points", "Played", "Won"), *cells], "<><>>>")
