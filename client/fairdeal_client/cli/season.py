"""`fairdeal season`."""

from functools import partial

from fairdeal_client.cli.output import complain, say
from fairdeal_client.cli.tables import Destination, TableQuery, fetch_rows, find_club, rows_note
from fairdeal_client.dates import read_date
from fairdeal_client.errors import FairdealError
from fairdeal_client.saved.downloads import as_json
from fairdeal_client.session import Session
from fairdeal_client.typed import folded
from fairdeal_client.wording import division_name, dotted, season_facts, season_lines
from fairdeal_protocol import OVERALL
from fairdeal_protocol.csv_tables import season_csv
from fairdeal_protocol.own_row import rows_with_mine
from fairdeal_protocol.replies import Season
from fairdeal_protocol.requests import Period

_PERIODS: dict[str, Period] = {
    **dict.fromkeys(("week", "weekly"), "week"),
    **dict.fromkeys(("month", "monthly"), "month"),
    **dict.fromkeys(("year", "yearly"), "year"),
    **dict.fromkeys(("all", "all time", "all-time", "alltime"), "all"),
}


async def print_season(
    session: Session, query: TableQuery, typed_period: str, division: int | None, destination: Destination
) -> None:
    destination.check()
    if not (period := _PERIODS.get(folded(typed_period))):
        raise FairdealError(f"--period is week, month, year or all, and not {typed_period!r}")
    client, variant = session.client, query.variant or OVERALL
    if folded(variant) in _PERIODS:
        raise FairdealError(f"{variant!r} is no game. Did you mean --period {_PERIODS[folded(variant)]}?")
    today = await session.today()
    date = today.date if query.date is None else read_date(query.date, today.date)
    club = await find_club(client, query.club)
    page = partial(client.season, variant, period, date, club=club, bots=query.bots, division=division)
    season = await fetch_rows(page, query)
    if destination.form == "json":
        destination.write(as_json(season))
    elif destination.form == "csv":
        destination.write_csv(season_csv(season))
    else:
        say(_as_table(session.title(season.variant), season))
    if session.warning:
        complain(session.warning)


def _as_table(title: str, season: Season) -> str:
    rows = rows_with_mine(season)
    lines = season_lines(season, rows) if rows else []
    if not season.total:
        lines = ["No results."]
    heading = dotted(title, "bots" if season.bots else None, division_name(season.division), season_facts(season))
    return "\n".join([heading, *lines, *rows_note(season)])
