"""The league in a player's words."""

from datetime import date, timedelta

from fairdeal_client.text import harmless
from fairdeal_client.wording import counted, day_name, dotted
from fairdeal_protocol.replies import Champions, LeagueRecord, Outcome, Stakes, Standing
from fairdeal_protocol.rows import DateRange, Title

_DAYS_ON_PODIUM = 3
_BESTS = {"closest_to_par": "your closest to par", "fastest": "your fastest win"}


def standing_line(standing: Standing, *, is_monday: bool = False) -> str:
    """Says where the player stands this week. It is empty if they have neither a place nor a division."""
    table = f"Division {standing.division}" if standing.division else "This week"
    # Whoever misses Monday hears of their new division until they have played in it.
    move = _move_between_divisions(standing) if is_monday or not standing.rank else None
    if not standing.rank:
        return dotted(f"You are in {table} this week", move) if standing.division else ""
    change = None
    if standing.change:
        change = f"{'up' if standing.change > 0 else 'down'} {abs(standing.change)}"
    chase = None
    if standing.above:
        chase = f"{standing.above.points - standing.points} behind {harmless(standing.above.name)}"
    return dotted(f"{table}: number {standing.rank} with {counted(standing.points, 'point')}", move, change, chase)


def _move_between_divisions(standing: Standing) -> str | None:
    if not (standing.division and standing.last_division):
        return None
    if standing.division == standing.last_division:
        return "as last week"
    return f"{'up' if standing.division < standing.last_division else 'down'} from Division {standing.last_division}"


def period_name(title: Title) -> str:
    first = date.fromisoformat(title.first)
    if title.period == "year":
        return str(first.isocalendar().year)
    if title.period == "month":
        return f"{first:%B %Y}"
    return f"the week of {first.day} {first:%b %Y}"


def title_name(title: Title) -> str:
    if title.division:
        return f"Winner of Division {title.division} in {period_name(title)}"
    return f"Champion of {period_name(title)}"


def champions_line(champions: Champions, today: str) -> str:
    """Names the holders of the titles that were won in the last few days."""
    since = str(date.fromisoformat(today) - timedelta(days=_DAYS_ON_PODIUM))
    parts = []
    for title in champions.rows:
        if title.last < since:
            break
        if title.division:
            what = f"Division {title.division}"
        else:
            what = "last week" if title.period == "week" else period_name(title)
        parts.append(f"{', '.join(title.names)} ({what})")
    return harmless(f"Champions: {dotted(*parts)}") if parts else ""


def title_lines(record: LeagueRecord) -> list[str]:
    counts = [counted(total, kind) for kind, total in record.title_counts.items() if total]
    return [f"Titles: {', '.join(counts)}", title_name(record.titles[0])] if record.titles else []


def bests_line(outcome: Outcome) -> str:
    bests = [_BESTS[best] for best in outcome.bests if best in _BESTS]
    return f"A personal best: {', and '.join(bests)}" if bests else ""


def stakes_words(stakes: Stakes) -> str:
    if stakes.if_resigned is None:
        return ""
    words = f"Resigning gives you {counted(stakes.if_resigned, 'point')}. "
    words += f"A win gives at least {stakes.if_won}, however many moves it takes."
    if stakes.win_streak > 1:
        words += f" Resigning also ends your streak of {stakes.win_streak} wins."
    return words


def range_name(days: DateRange) -> str:
    return day_name(days.first) if days.first == days.last else f"{day_name(days.first)} to {day_name(days.last)}"
