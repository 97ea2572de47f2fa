"""The tables for a week, a month and all time."""

from datetime import date, timedelta
from functools import partial

from textual.content import Content

from fairdeal_client.text import align
from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import Item
from fairdeal_client.tui.pages.standings import StandingsPage
from fairdeal_client.wording import counted, day_name, dotted
from fairdeal_protocol.replies import Club, Season, Today
from fairdeal_protocol.requests import Period

_PERIODS: dict[Period, str] = {"week": "week", "month": "month", "all": "all time"}


class SeasonPage(StandingsPage):
    def __init__(self, variant: str, club: Club | None = None) -> None:
        super().__init__(variant, club)
        self._period: Period = "week"
        self._day: str | None = None
        self._today = ""
        self._season: Season | None = None

    def heading(self) -> str:
        return dotted("Seasons", self.session.title(self.variant), self.whose)

    async def load(self) -> None:
        today = await self.read(Today)
        self._today, self.variants = today.date, [deal.variant for deal in today.deals]
        self._season = await self.read(Season, period=self._period, date=self._day, **self.selection)
        self.set_total(self._season.total)

    def intro(self) -> Content:
        if not (season := self._season):
            return Content()
        span = f"{day_name(season.first)} to {day_name(season.last)}" if season.first and season.last else None
        facts = dotted(_PERIODS[season.period].capitalize(), span, counted(season.total, "player"))
        mine = f"\nYou are number {season.me.rank}, with {counted(season.me.points, 'point')}." if season.me else ""
        return Content.assemble((facts, "bold $accent"), mine)

    def listing(self) -> tuple[str, list[Item[Action]]]:
        rows = self._season.rows if self._season and self._season.offset == self.first else ()
        cells = [
            (
                "•" * (row.name == self.session.name),
                str(row.rank),
                row.name,
                *map(str, (row.points, row.played, row.wins)),
            )
            for row in rows
        ]
        lines = align([(" ", "#", "Player".ljust(16), "Points", "Played", "Won"), *cells], "<><>>>")
        return self.tabulate(lines, [(row.name, partial(self.open_profile, row.name)) for row in rows])

    def shortcuts(self) -> list[Shortcut]:
        keys = [self.enter_key("profile")]
        keys += [
            Shortcut(period[0], "" if period == self._period else label, partial(self._show, period, None))
            for period, label in _PERIODS.items()
        ]
        if (season := self._season) and season.first and season.last:
            if season.earlier:
                keys.append(Shortcut("left", "earlier", partial(self._show, self._period, season.earlier)))
            elif self.session.has_first_server:  # it doesn't say where its days begin
                keys.append(Shortcut("left", "earlier", partial(self._step, season.first, -1)))
            if season.last < self._today:
                keys.append(Shortcut("right", "later", partial(self._step, season.last, 1)))
        return [*keys, *self.filter_keys(), *self.paging_keys()]

    def _step(self, edge: str, days: int) -> None:
        self._show(self._period, (date.fromisoformat(edge) + timedelta(days)).isoformat())

    def _show(self, period: Period, day: str | None) -> None:
        self._period, self._day = period, day
        self.turn_to(0)
