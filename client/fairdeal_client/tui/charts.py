"""A profile's charts. Each reads without colour."""

from collections.abc import Sequence
from datetime import date, timedelta

from textual.content import Content

from fairdeal_client.text import align
from fairdeal_protocol.rows import Bar, CalendarDay

_WEEKDAYS = ("Mon", "", "Wed", "", "Fri", "", "Sun")
_AT_PAR, _WON, _LOST, _MISSED = ("●", "$accent"), ("■", "$success"), ("×", "$error"), ("·", "$muted")
_LONGEST_BAR = 40


def calendar(days: Sequence[CalendarDay], today: str, weeks: int) -> Content:
    """A column for each week, up to this one."""
    last = date.fromisoformat(today)
    mondays = [last - timedelta(last.weekday(), weeks=ago) for ago in reversed(range(weeks))]
    marks = {day.date: _LOST if day.status != "won" else _AT_PAR if day.moves <= day.par else _WON for day in days}
    months = ""
    for column, monday in enumerate(mondays):
        if monday.day <= 7 and column < weeks - 1:
            months = months.ljust(2 * column) + f"{monday:%b}"
    lines = [Content.styled(f"    {months}", "$muted")]
    for weekday, name in enumerate(_WEEKDAYS):
        dates = [day for monday in mondays if (day := monday + timedelta(weekday)) <= last]
        cells = [Content.styled(*marks.get(day.isoformat(), _MISSED)) for day in dates]
        lines.append(Content(" ").join([Content.styled(name.ljust(3), "$muted"), *cells]))
    lines.append(Content.assemble("    ", _AT_PAR, " at par  ", _WON, " won  ", _LOST, " lost"))
    return Content("\n").join(lines)


def distribution(bars: Sequence[Bar]) -> Content:
    most = max((bar.count for bar in bars), default=0) or 1
    labels = align([(bar.label, str(bar.count)) for bar in bars], "<>")
    lengths = [-(-bar.count * _LONGEST_BAR // most) for bar in bars]
    return Content("\n").join(
        Content.assemble(label, " ", ("■" * length, "$success")) for label, length in zip(labels, lengths, strict=True)
    )
