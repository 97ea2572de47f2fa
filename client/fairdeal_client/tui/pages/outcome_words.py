"""A ranked result's place, its field and the player's streaks, in words. Each is empty if there is nothing to say."""

from collections.abc import Callable

from fairdeal_client.wording import counted, dotted
from fairdeal_protocol.replies import Game, Outcome, Replay, Streaks
from fairdeal_protocol.rows import Streak


def why_struck_off(game: Game | Replay) -> str:
    if game.voided:
        return "Voided by the organiser"
    return "This day was annulled" if game.annulled else ""


def place(outcome: Outcome) -> str:
    if not (outcome.rank and outcome.field):
        return ""
    rank = f"Rank {outcome.rank} of {outcome.field.finished}{'' if outcome.closed else ' so far'}"
    return dotted(rank, "rest day, no points" if outcome.rest_day else counted(outcome.points or 0, "point"))


def field(outcome: Outcome) -> str:
    if not outcome.field or outcome.field.finished < 2:
        return ""
    everyone = outcome.field
    best = f", best {everyone.best_moves}" if everyone.won else ""
    median = f", median {everyone.median_moves}" if everyone.won > 2 else ""
    return f"{everyone.won} of {everyone.finished} won{best}{median}"


def streaks(days_played: Streak | None, wins: Streak | None = None) -> str:
    parts = []
    if days_played and days_played.days:
        parts.append(f"{counted(days_played.days, 'day')} played{' in a row' if days_played.days > 1 else ''}")
    if wins and wins.days:
        parts.append(f"win streak {wins.days}")
    return dotted(*parts)


def todays_streaks(found: Streaks, title_of: Callable[[str], str]) -> str:
    wins = ", ".join(f"{title_of(variant)} {streak.days}" for variant, streak in found.wins.items() if streak.days)
    return dotted(streaks(found.days_played), wins and f"win streak: {wins}")
