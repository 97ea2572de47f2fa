"""What a tournament or a challenge is called, and when it takes place by this computer's clock."""

from datetime import datetime

from fairdeal_client.session import Session
from fairdeal_client.wording import counted, dotted, outcome, stopwatch
from fairdeal_protocol.replies import Honours, Tournament
from fairdeal_protocol.rows import HeadToHead, TournamentDeal, TournamentGame, TournamentListing

Heading = Tournament | TournamentListing

_HOUR_MS = 3_600_000
_WHY_CANCELLED = {
    "called_off": "called off",
    "missed": "cancelled, as the server was off",
    "unplayed": "stopped after three weeks without players",
    "results_lost": "cancelled, as its results were lost",
    "withdrawn": "withdrawn",
    "declined": "declined",
    "lapsed": "never answered",
    "player_gone": "cancelled, as a player has left",
}
WHY_STOPPED = {
    "unplayed": "It no longer repeats, as nobody played for three weeks.",
    "maker_left": "It no longer repeats, as its maker has left.",
    "called_off": "It no longer repeats, as it was called off.",
}


def someone(name: str | None) -> str:
    return name or "A former player"


def name_of(tournament: Heading) -> str:
    return f"{someone(tournament.maker)} vs {someone(tournament.opponent)}" if tournament.challenge else tournament.name


def is_unanswered(tournament: Heading) -> bool:
    return tournament.challenge and tournament.state == "waiting" and not tournament.starts_at


def awaits_answer(tournament: Heading, name: str) -> bool:
    return is_unanswered(tournament) and tournament.opponent == name


def is_playable(row: TournamentListing, name: str) -> bool:
    return awaits_answer(row, name) or (row.state == "running" and row.finished < row.deals)


def is_done(game: TournamentGame | None) -> bool:
    return game is not None and game.status in ("won", "lost")


def date_and_time(instant: str) -> str:
    moment = datetime.fromisoformat(instant).astimezone()
    return f"{moment:%a} {moment.day} {moment:%b, %H:%M}"


def duration(minutes: int) -> str:
    days, (hours, rest) = minutes // 1440, divmod(minutes % 1440, 60)
    return " ".join(
        counted(number, unit) for number, unit in ((days, "day"), (hours, "hour"), (rest, "minute")) if number
    )


def timing(session: Session, tournament: Heading, *, counting_down: bool = False) -> str:
    """Says in a few words where the tournament stands."""
    starts_at, ends_at = tournament.starts_at, tournament.ends_at
    if tournament.cancelled:
        return _WHY_CANCELLED.get(tournament.why_cancelled or "", "cancelled")
    if is_unanswered(tournament):
        return "waits for your answer" if tournament.opponent == session.name else "not accepted yet"
    if not (starts_at and ends_at) or (tournament.state == "waiting" and session.ms_until(starts_at) <= 0):
        return "its deals are being chosen"
    if tournament.state == "finished":
        return "finished" if tournament.challenge else f"ended {date_and_time(ends_at)}"
    verb, instant = ("ends", ends_at) if tournament.state == "running" else ("starts", starts_at)
    left = f", in {_time_left(session.ms_until(instant))}" if counting_down else ""
    return f"{verb} {date_and_time(instant)}{left}"


def progress(row: TournamentListing) -> str:
    if row.joined and row.state != "waiting" and not row.cancelled:
        return f"{row.finished} of {row.deals} played"
    is_offered = not (row.joined or row.challenge or row.cancelled)
    return dotted(counted(row.deals, "deal"), "open" if is_offered else None)


def game_words(deal: TournamentDeal, game: TournamentGame | None) -> str:
    if not game:
        return "not played"
    if not is_done(game):
        return "in play"
    points = counted(game.points, "point") if game.counts else "doesn't count"
    return dotted(outcome(game.status, game.moves, game.home, deal.par), points)


def record_against(honours: Honours) -> str:
    """Says how your challenges with this player have gone. It is empty on your own profile."""
    records = {"dailies": honours.dailies, "challenges": honours.challenges}
    return "\n".join(f"Your {kind} against them: {_score(record)}" for kind, record in records.items() if record)


def _score(record: HeadToHead) -> str:
    return f"{record.won} won, {record.drawn} drawn, {record.lost} lost"


def _time_left(milliseconds: float) -> str:
    days, hours = divmod(int(milliseconds // _HOUR_MS), 24)
    return f"{counted(days, 'day')} {hours} h" if days > 0 else stopwatch(milliseconds)
