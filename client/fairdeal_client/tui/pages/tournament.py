"""One tournament or challenge, for its players and for whoever has its code: its deals, or its table."""

from functools import partial

from textual.content import Content

from fairdeal_client.text import align
from fairdeal_client.tui.dialogs import confirm
from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import PAGE_ROWS, Item, PagedPage
from fairdeal_client.tui.pages import tournament_words as words
from fairdeal_client.tui.pages.profile import ProfilePage
from fairdeal_client.tui.pages.result import copy_and_show
from fairdeal_client.tui.pages.tournament_games import open_cell, open_deal, show_par_line
from fairdeal_client.tui.pages.tournament_table import MOST_ON_PODIUM, podium, table_lines
from fairdeal_client.wording import counted, dotted
from fairdeal_protocol.own_row import rows_with_mine
from fairdeal_protocol.replies import Tournament
from fairdeal_protocol.rows import TournamentListing, TournamentRow

_MARGINS = 5  # columns: the sheet's padding, the cursor and the scroll bar


class TournamentPage(PagedPage):
    def __init__(self, code: str, *, table: bool | None = None) -> None:
        super().__init__()
        self._code = code
        self._shown: Tournament | None = None
        self._podium = Content()
        self._wants_table = table  # None until the player chooses
        self._column = 0

    def heading(self) -> str:
        if not (shown := self._shown):
            return "Tournament"
        return dotted("Challenge" if shown.challenge else "Tournament", words.name_of(shown))

    async def load(self) -> None:
        top = shown = await self.read(Tournament, code=self._code, limit=PAGE_ROWS, offset=self.first)
        if shown.state == "finished" and shown.offset:
            top = await self.read(Tournament, code=self._code, limit=MOST_ON_PODIUM)
        showed_table, self._shown, self._podium = self._shows_table, shown, podium(top)
        if showed_table != self._shows_table:
            self.menu.show([])  # so that the cursor starts at the top
        self.set_total(shown.total)

    def challenges(self) -> list[TournamentListing]:
        return [row for row in super().challenges() if row.code != self._code]

    def intro(self) -> Content:
        if not (shown := self._shown):
            return Content()
        timing = words.timing(self.session, shown, counting_down=True)
        headline = Content.styled(timing[0].upper() + timing[1:], "bold $accent")
        stopped = f"\n{words.WHY_STOPPED[shown.why_stopped]}" if shown.why_stopped else ""
        if shown.cancelled:
            return headline
        if shown.state == "finished":
            return Content.assemble(
                headline, (f" · {counted(shown.total, 'player')}\n", "$muted"), self._podium, stopped
            )
        facts = (
            shown.difficulty,
            words.duration(shown.minutes),
            "weekly" if shown.weekly else None,
            None if shown.undo else "no undo",
        )
        if shown.challenge:
            who = "you" if shown.opponent == self.session.name else words.someone(shown.opponent)
            what = f"{words.someone(shown.maker)} challenges {who} to {counted(len(shown.deals), 'deal')}"
        else:
            what = dotted(f"Code {shown.code}", counted(shown.total, "player"), shown.club_name)
        return Content.assemble(headline, "\n", what, (f" · {dotted(*facts)}", "$muted"))

    def listing(self) -> tuple[str, list[Item[Action]]]:
        if not (shown := self._shown) or shown.cancelled or shown.offset != self.first:
            return "", []
        if self._shows_table:
            return self.tabulate(
                table_lines(shown, self._column, self.app.size.width - _MARGINS),
                [(_identity(row), partial(open_cell, self, shown, row, self._column)) for row in rows_with_mine(shown)],
            )
        cells = [
            (
                str(deal.index + 1),
                deal.title,
                str(deal.par or "…"),
                words.game_words(deal, me.games[deal.index]) if (me := shown.me) else "",
            )
            for deal in shown.deals
        ]
        return self.tabulate(
            align([("#", "Deal", "Par", "You" if shown.me else ""), *cells], "><><"),
            [(deal.index, partial(open_deal, self, shown, deal.index)) for deal in shown.deals],
        )

    def default_message(self) -> Content:
        if not (shown := self._shown) or shown.cancelled:
            return Content()
        if row := self._row():
            deal = shown.deals[self._column]
            game = words.game_words(deal, row.games[deal.index])
            return Content.styled(f"{row.name}, deal {deal.index + 1} ({deal.title}): {game}", "$muted")
        if (mine := shown.me) and any(map(words.is_done, mine.games)):
            return Content(f"Rank {mine.rank} of {shown.total} · {counted(mine.points, 'point')}")
        return Content.styled("One attempt at each deal, in any order. Fewer moves give more points.", "$muted")

    def shortcuts(self) -> list[Shortcut]:
        if not (shown := self._shown):
            return []
        following = []
        if shown.state == "finished" and shown.present:
            following = [Shortcut("w", "this week's", partial(self._open, shown.present))]
        elif shown.next:
            following = [Shortcut("w", "next week's", partial(self._open, shown.next))]
        if shown.cancelled:
            return following
        keys = [*self._ways_in_and_out(shown), *(self._table_keys(shown) if self._shows_table else [])]
        if not self._shows_table and shown.state != "waiting":
            keys.append(self.enter_key("play" if shown.state == "running" else "review"))
        keys.append(Shortcut("tab", "deals" if self._shows_table else "table", self._switch))
        if shown.state == "finished":
            keys += [Shortcut("s", "par line", partial(self._par_line, shown)), Shortcut("c", "share", self._share)]
        elif not shown.challenge:
            keys.append(
                Shortcut("c", "copy link", partial(self.copy, self.session.address.link("tournament", shown.code)))
            )
        return [*keys, *following]

    def tick(self) -> None:
        if self.is_active:
            self.paint_intro()

    def on_resize(self) -> None:
        self.paint()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw_bars()

    @property
    def _shows_table(self) -> bool:
        """At first, a player sees their deals, and an onlooker the table, as everyone does at the end."""
        if self._wants_table is not None or not (shown := self._shown):
            return bool(self._wants_table)
        return shown.state == "finished" or not (shown.me or words.is_unanswered(shown))

    def _row(self) -> TournamentRow | None:
        if not (self._shown and self.menu.current):
            return None
        return next((row for row in rows_with_mine(self._shown) if _identity(row) == self.menu.current.identity), None)

    def _ways_in_and_out(self, shown: Tournament) -> list[Shortcut]:
        if words.awaits_answer(shown, self.session.name):
            decline = partial(self._cancel, "Decline this challenge?", "It counts for neither of you.", "Decline")
            return [Shortcut("a", "accept", self._join), Shortcut("x", "decline", decline)]
        if not (shown.me or shown.challenge or shown.state == "finished"):
            return [Shortcut("j", "join", self._join)]
        if shown.state != "waiting" or shown.maker != self.session.name:
            return []
        verb, noun = ("Withdraw", "challenge") if shown.challenge else ("Call off", "tournament")
        text = "Nobody will play its deals. This can't be undone."
        if shown.weekly:
            text = "Nobody will play its deals, and it stops repeating. This can't be undone."
        return [Shortcut("x", verb.lower(), partial(self._cancel, f"{verb} this {noun}?", text, verb))]

    def _table_keys(self, shown: Tournament) -> list[Shortcut]:
        keys = [self.enter_key("game"), Shortcut("i", "profile", self._profile)]
        if (deals := len(shown.deals)) > 1:
            keys.append(Shortcut("left", "earlier deal", partial(self._choose_column, (self._column - 1) % deals)))
            keys.append(Shortcut("right", "later", partial(self._choose_column, (self._column + 1) % deals)))
        return [*keys, *self.paging_keys()]

    def _choose_column(self, column: int) -> None:
        self._column = column

    def _switch(self) -> None:
        self._wants_table = not self._shows_table
        self.menu.show([])

    async def _join(self) -> None:
        await self.client.tournament_join(self._code)

    async def _cancel(self, question: str, text: str, verb: str) -> None:
        if await self.ask(confirm(question, text, verb, "Keep it")):
            await self.client.tournament_cancel(self._code)

    async def _open(self, code: str) -> None:
        await self.ask(TournamentPage(code))

    async def _profile(self) -> None:
        if (row := self._row()) and not row.gone:
            await self.ask(ProfilePage(row.name))

    async def _par_line(self, shown: Tournament) -> None:
        await show_par_line(self, shown, self._column if self._shows_table else self.menu.highlighted or 0)

    async def _share(self) -> None:
        await copy_and_show(self, (await self.client.tournament_share(self._code)).text)


def _identity(row: TournamentRow) -> str:
    """Returns what tells a row from the others. The name can't, as deleted accounts all have the same one."""
    return f"{row.name} {row.rank}" if row.gone else row.name
