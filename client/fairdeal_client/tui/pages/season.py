"""The tables for a week, a month and all time, overall or of one game."""

from datetime import date, timedelta
from functools import partial

from textual.content import Content

from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import Item
from fairdeal_client.tui.pages.season_chart import SeasonChartPage
from fairdeal_client.tui.pages.standings import StandingsPage
from fairdeal_client.wording import PERIODS, counted, dotted, season_facts, season_lines
from fairdeal_protocol import OVERALL
from fairdeal_protocol.replies import Club, Season, Today
from fairdeal_protocol.requests import Period


class SeasonPage(StandingsPage):
    def __init__(self, club: Club | None = None) -> None:
        super().__init__(OVERALL, club)
        self._period: Period = "week"
        self._day: str | None = None
        self._today = ""
        self._season: Season | None = None

    def heading(self) -> str:
        return dotted("Seasons", self.session.title(self.variant), self.whose)

    async def load(self) -> None:
        today = await self.read(Today)
        self._today, self.variants = today.date, [OVERALL, *(deal.variant for deal in today.deals)]
        self._season = await self.read(Season, period=self._period, date=self._day, **self.selection)
        self.set_total(self._season.total)

    def intro(self) -> Content:
        if not (season := self._season):
            return Content()
        mine = f"\nYou are number {season.me.rank}, with {counted(season.me.points, 'point')}." if season.me else ""
        return Content.assemble((season_facts(season), "bold $accent"), mine)

    def listing(self) -> tuple[str, list[Item[Action]]]:
        if not (season := self._season) or season.offset != self.first:
            return "", []
        rows, lines = season.rows, season_lines(season, season.rows)
        return self.tabulate(lines, [(row.name, partial(self.open_profile, row.name)) for row in rows])

    def shortcuts(self) -> list[Shortcut]:
        keys = [self.enter_key("profile")]
        keys += [
            Shortcut(period[0], "" if period == self._period else label, partial(self._show, period, None))
            for period, label in PERIODS.items()
        ]
        if (season := self._season) and season.first and season.last:
            if season.earlier:
                keys.append(Shortcut("left", "earlier", partial(self._show, self._period, season.earlier)))
            if season.last < self._today:
                keys.append(Shortcut("right", "later", partial(self._step, season.last, 1)))
        if self.total:
            keys.append(Shortcut("c", "chart", self._chart))
        return [*keys, *self.filter_keys(), *self.paging_keys()]

    async def _chart(self) -> None:
        heading = dotted("Leaders", self.session.title(self.variant), PERIODS[self._period], self.whose)
        table = {"variant": self.variant, "period": self._period, "date": self._day}
        await self.ask(SeasonChartPage(heading, table | {"club": self.club, "bots": self.bots}))

    def _step(self, edge: str, days: int) -> None:
        self._show(self._period, (date.fromisoformat(edge) + timedelta(days)).isoformat())

    def _show(self, period: Period, day: str | None) -> None:
        self._period, self._day = period, day
        self.turn_to(0)
