"""An installation at a glance."""

from typing import NamedTuple

from fairdeal_server.core.office import Office
from fairdeal_server.db import ranking, schema
from fairdeal_server.db.visiting import running_servers
from fairdeal_server.features.accounts import invitations
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.leaderboards import listings
from fairdeal_server.features.leaderboards.listings import Totals


class Status(NamedTuple):
    schema: str | None
    servers: int
    newest_day: Day | None
    on_the_boards: dict[str, int]  # the humans' results on the newest day, by variant
    prepared_until: str | None
    totals: Totals
    invitations: int


def read_status(office: Office) -> Status:
    servers = running_servers(office.database)
    with office.database.reading() as connection:
        day = days.latest(connection)
        sizes = ranking.sizes(connection, ranking.League.HUMANS, [day.date]) if day else {}
        return Status(
            schema=schema.revision(connection),
            servers=servers,
            newest_day=day,
            on_the_boards={variant: sizes.get((variant, day.date), 0) for variant in day.dailies} if day else {},
            prepared_until=listings.last_prepared_date(connection),
            totals=listings.totals(connection),
            invitations=len(invitations.usable(connection, office.now())),
        )
