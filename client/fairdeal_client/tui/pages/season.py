"""The tables for a week, a month, a year and all time, overall or of one game."""

from datetime import date, timedelta
from functools import partial

from textual.content import Content

from fairdeal_client.text import harmless
from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import Item
from fairdeal_client.tui.pages.champions import ChampionsPage
from fairdeal_client.tui.pages.season_chart import SeasonChartPage
from fairdeal_client.tui.pages.standings import StandingsPage
from fairdeal_client.wording import PERIODS, counted, division_name, dotted, season_facts, season_lines
from fairdeal_protocol import OVERALL
from fairdeal_protocol.replies import Club, Season, Standing, Today
from fairdeal_protocol.requests import Period


class SeasonPage(StandingsPage):
    def __init__(self, club: Club | None = None) -> None:
        super().__init__(OVERALL, club)
        self._period: Period = "week"
        self._day: str | None = None
        self._today = ""
        self._season: Season | None = None
        self._last_season: Season | None = None  # the one before, while this one is empty
        self._wants_whole_table = False
        self._own_division: int | None = None

    def heading(self) -> str:
        return dotted("Seasons", self.session.title(self.variant), self.whose, division_name(self._division))

    async def load(self) -> None:
        today = await self.read(Today)
        self._today, self.variants = today.date, [OVERALL, *(deal.variant for deal in today.deals)]
        self._own_division = await self._find_own_division()
        season = await self.read(Season, period=self._period, date=self._day, division=self._division, **self.selection)
        self._last_season = None
        if not season.total and season.earlier and not self._day:
            self._last_season = await self.read(Season, period=self._period, date=season.earlier, **self.selection)
        self._season = season
        self.set_total(season.total)

    @property
    def _division(self) -> int | None:
        return None if self._wants_whole_table else self._own_division

    async def _find_own_division(self) -> int | None:
        if self.variant != OVERALL or self._period != "week" or self.whose:
            return None
        standing = await self.read(Standing)
        if not self._day or self._day >= standing.first:
            return standing.division
        mine = (await self.read(Season, variant=OVERALL, date=self._day, limit=0)).me
        return mine.division if mine else None

    def intro(self) -> Content:
        if not (season := self._season):
            return Content()
        mine = f"\nYou are number {season.me.rank}, with {counted(season.me.points, 'point')}." if season.me else ""
        waiting = harmless(f"No result: {', '.join(season.yet_to_play)}") if season.yet_to_play else ""
        last = f"This is how the {self._period} before ended:" if self._last_season and self._last_season.total else ""
        more = "".join(f"\n{line}" for line in (waiting, last) if line)
        return Content.assemble((season_facts(season), "bold $accent"), mine, (more, "$muted"))

    def listing(self) -> tuple[str, list[Item[Action]]]:
        if not (season := self._last_season or self._season) or season.offset != self.first:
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
        if self._own_division:
            keys.append(Shortcut("d", "my division" if self._wants_whole_table else "everyone", self._switch_table))
        keys.append(Shortcut("h", "hall of fame", lambda: self.ask(ChampionsPage())))
        return [*keys, *self.filter_keys(), *self.paging_keys()]

    async def _chart(self) -> None:
        heading = dotted("Day by day", self.session.title(self.variant), PERIODS[self._period], self.whose)
        table = {"variant": self.variant, "period": self._period, "date": self._day}
        players = {"club": self.club, "bots": self.bots, "division": self._division, "around_me": True}
        await self.ask(SeasonChartPage(heading, table | players))

    def _switch_table(self) -> None:
        self._wants_whole_table = not self._wants_whole_table
        self.turn_to(0)

    def _step(self, edge: str, days: int) -> None:
        self._show(self._period, (date.fromisoformat(edge) + timedelta(days)).isoformat())

    def _show(self, period: Period, day: str | None) -> None:
        self._period, self._day = period, day
        self.turn_to(0)
