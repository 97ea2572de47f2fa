"""How many played and won each recent daily. It reads tallies, so it costs the same however many games there are."""

from sqlalchemy import Connection, select

from fairdeal_protocol import console_replies, console_requests
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.context import Context
from fairdeal_server.core.route import Routes
from fairdeal_server.db import changes, ranking
from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.db.tables import days, deals
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_route
from fairdeal_server.scoring.order import is_winning_step

MOST_DAYS = 30


def routes(context: Context) -> Routes:
    return [console_route(context, console_requests.Charts, charts, follows=[changes.DAYS])]


async def charts(organiser: Organiser, _: console_requests.Charts) -> console_replies.Charts:
    return await organiser.read(_charts)


def _charts(connection: Connection) -> console_replies.Charts:
    """Returns the figures of the last closed days.

    An open day's are left out, as they would tell how hard its deal is.
    """
    closed = select(days.c.date).where(days.c.closed).order_by(days.c.date.desc()).limit(MOST_DAYS)
    dates = sorted(connection.scalars(closed))
    dealt = select(deals.c.date, deals.c.variant, deals.c.win_rate).where(deals.c.date.in_(dates))
    figures = {
        (row.variant, row.date): _figures(connection, row.variant, row.date, row.win_rate)
        for row in connection.execute(dealt).all()
    }
    by_variant = {variant: [figures.get((variant, date)) for date in dates] for variant in VARIANTS}
    return console_replies.Charts(dates, {variant: each for variant, each in by_variant.items() if any(each)})


def _figures(connection: Connection, variant: str, date: str, predicted: int | None) -> console_replies.DailyFigures:
    sizes = ranking.bucket_sizes(connection, Scope(Category.HUMANS.value, variant, date))
    wins = sum(size for step, size in sizes.items() if is_winning_step(step))
    return console_replies.DailyFigures(sum(sizes.values()), wins, predicted)
