"""A player's record in each game."""

from datetime import datetime
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from fairdeal_client.tui.charts import calendar, distribution, form_by_week
from fairdeal_client.tui.keys import Shortcut
from fairdeal_client.tui.page import Label, Page
from fairdeal_client.tui.pages.challenging import challenge
from fairdeal_client.tui.pages.league_words import title_lines
from fairdeal_client.tui.pages.tournament_words import record_against
from fairdeal_client.wording import counted, dotted, stopwatch
from fairdeal_protocol.replies import Honours, LeagueRecord, Profile
from fairdeal_protocol.rows import Record, TournamentWin

_WINS_SHOWN = 3


class ProfilePage(Page):
    def __init__(self, player: str | None = None, variant: str | None = None) -> None:
        super().__init__()
        self._player, self._variant = player, variant
        self._profile: Profile | None = None
        self._honours: Honours | None = None
        self._league: LeagueRecord | None = None
        self._text, self._honours_text = Label(), Label(classes="gap-below")
        self._honours_text.display = False

    def heading(self) -> str:
        profile = self._profile
        if not profile:
            return "Profile"
        return dotted("Profile", profile.name, "bot" if profile.bot else None, "retired" if profile.retired else None)

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._honours_text, self._text, classes="sheet")

    async def load(self) -> None:
        self._profile = await self.read(Profile, name=self._player)
        self._honours = await self.read(Honours, name=self._profile.name)
        self._league = await self.read(LeagueRecord, name=self._profile.name)

    def paint(self) -> None:
        if not self._profile:
            return
        titles = [Content.styled(line, "bold") for line in title_lines(self._league)] if self._league else []
        tournaments = _honours_lines(self._honours) if self._honours else Content()
        self._honours_text.show(honours := Content("\n").join(filter(None, [*titles, tournaments])))
        self._honours_text.display = bool(honours)
        if not (record := self._record()):
            self._text.show("No ranked games yet.")
            return
        title = Content.styled(self.session.title(record.variant), "bold $accent")
        weeks = max(4, min(53, (self.size.width - 10) // 2))
        charts = [calendar(record.calendar, self._profile.today, weeks), distribution(record.distribution)]
        lines = [title, Content(_figures(record))]
        if record.fastest_ms is not None:
            lines.append(Content(f"Fastest win: {stopwatch(record.fastest_ms)}"))
        if self._league and self._league.weeks:
            lines.append(form_by_week(self._league.weeks, ascii_only=self.capabilities.ascii_only))
        if longest := self._profile.best_days_played:
            days = counted(self._profile.days_played, "day")
            lines.append(Content.styled(f"In all games: {days} played in a row, longest {longest}", "$muted"))
        self._text.show(Content("\n\n").join([Content("\n").join(lines), *charts]))

    def on_resize(self) -> None:
        self.paint()

    def shortcuts(self) -> list[Shortcut]:
        keys = [Shortcut("tab", "game", self._next_variant)]
        if self._honours and self._honours.name != self.session.name:
            keys.append(Shortcut("v", "challenge", partial(challenge, self, self._honours.name)))
        return keys

    def _record(self) -> Record | None:
        records = self._profile.records if self._profile else ()
        return max(records, key=lambda record: (record.variant == self._variant, record.played), default=None)

    def _next_variant(self) -> None:
        if self._profile and (record := self._record()):
            variants = [each.variant for each in self._profile.records]
            self._variant = variants[(variants.index(record.variant) + 1) % len(variants)]


def _honours_lines(honours: Honours) -> Content:
    lines = [Content.styled(_win_words(win), "bold") for win in honours.wins[:_WINS_SHOWN]]
    if earlier := honours.wins[_WINS_SHOWN:]:
        lines.append(Content.styled(f"Before that: {', '.join(win.name for win in earlier)}", "$muted"))
    return Content("\n").join(filter(None, [*lines, Content(record_against(honours))]))


def _win_words(win: TournamentWin) -> str:
    ended = datetime.fromisoformat(win.ended_at).astimezone()
    return dotted(f"Won {win.name}", f"{ended.day} {ended:%b %Y}", counted(win.players, "player"))


def _figures(record: Record) -> str:
    return dotted(
        f"won {record.wins} of {record.played}",
        f"{record.annulled} more on annulled days" if record.annulled else None,
        f"streak {counted(record.streak, 'day')}, longest {record.best_streak}",
        None if record.best_over_par is None else f"best par {record.best_over_par:+}",
        None if record.mean_over_par is None else f"mean par {record.mean_over_par:+.1f}",
    )
