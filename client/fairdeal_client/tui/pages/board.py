"""A day's leaderboard. Today's is live."""

from datetime import date, timedelta
from functools import partial

from msgspec.structs import replace
from textual.content import Content

from fairdeal_client.tui.dialogs import Choice, numbered
from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import PAGE_ROWS, Item
from fairdeal_client.tui.pages.replay import ReplayPage
from fairdeal_client.tui.pages.standings import StandingsPage
from fairdeal_client.tui.pages.watch import WatchPage
from fairdeal_client.wording import board_facts, board_lines, dotted, rows_with_mine
from fairdeal_protocol.replies import Board, Club
from fairdeal_protocol.rows import BoardRow


class BoardPage(StandingsPage):
    def __init__(self, variant: str, day: str | None = None, club: Club | None = None) -> None:
        super().__init__(variant, club)
        self._day = day  # None follows today, past midnight too
        self._board: Board | None = None
        self._seek_mine = False

    def heading(self) -> str:
        return dotted(
            "Leaderboard", self.session.title(self._board.variant if self._board else self.variant), self.whose
        )

    async def load(self) -> None:
        today = await self.session.today()
        self.variants = [deal.variant for deal in today.deals]
        if self._day not in (None, today.date):
            self._show(await self._fetch(self._day, self.first))
            return
        self._day = None
        async with self.client.subscribe(self.variant, club=self.club, bots=self.bots) as feed:
            async for pushed in feed:
                self._show(await self._complete(pushed))

    def intro(self) -> Content:
        if not (board := self._board):
            return Content()
        nobody = "" if board.total else "\n\nNo results." if board.closed else "\n\nNo results yet."
        return Content.assemble((board_facts(board), "bold $accent"), nobody)

    def listing(self) -> tuple[str, list[Item[Action]]]:
        if not self._board or self._board.offset != self.first:
            return "", []
        rows = rows_with_mine(self._board)
        return self.tabulate(board_lines(self._board, rows), [(row.game, partial(self._replay, row)) for row in rows])

    def shortcuts(self) -> list[Shortcut]:
        if not (board := self._board):
            return self.filter_keys()
        keys = [self.enter_key("replay"), Shortcut("i", "profile", self._profile)] if board.total else []
        if board.live:
            keys.append(Shortcut("w", "watch", partial(self._watch, board)))
        if board.closed:
            keys.append(Shortcut("s", "par line", partial(self._par_line, board)))
        if board.me and board.total > 1:
            keys.append(Shortcut("m", "my row", partial(self._find_mine, board.me)))
        keys.append(Shortcut("left", "earlier", partial(self._step_day, board, -1)))
        if self._day:
            keys.append(Shortcut("right", "later", partial(self._step_day, board, 1)))
        return [*keys, *self.filter_keys(), *self.paging_keys()]

    def _show(self, board: Board) -> None:
        self._board, self.total = board, board.total
        self.redraw()
        if self._seek_mine and board.me:
            self._seek_mine = False
            self.menu.go_to(board.me.game)

    async def _fetch(self, day: str | None, first: int) -> Board:
        return await self.client.board(self.variant, day, limit=PAGE_ROWS, offset=first, club=self.club, bots=self.bots)

    async def _complete(self, pushed: Board) -> Board:
        """A push holds the first page and nobody's own row, so ask only for what it lacks."""
        mine = next((row for row in pushed.rows if row.name == self.session.name), None)
        if self.first == 0 and (mine or pushed.total <= len(pushed.rows)):
            return replace(pushed, me=mine)
        self.first = min(self.first, max(0, pushed.total - 1) // PAGE_ROWS * PAGE_ROWS)
        return await self._fetch(pushed.date, self.first)

    async def _step_day(self, board: Board, days: int) -> None:
        day = (date.fromisoformat(board.date) + timedelta(days)).isoformat()
        self._board, self._day = await self._fetch(day, 0), day  # a day without a board leaves the page as it is
        self.turn_to(0)

    def _find_mine(self, mine: BoardRow) -> None:
        self._seek_mine = True
        self.turn_to(mine.rank - 1)

    async def _profile(self) -> None:
        game = self.menu.current and self.menu.current.identity
        for row in rows_with_mine(self._board) if self._board else ():
            if row.game == game:
                await self.open_profile(row.name)

    async def _replay(self, row: BoardRow) -> None:
        await self.ask(ReplayPage(await self.client.replay(row.game)))

    async def _par_line(self, board: Board) -> None:
        await self.ask(ReplayPage(await self.client.solution(board.variant, board.date)))

    async def _watch(self, board: Board) -> None:
        game = await self.ask(Choice("Watch a game", "", numbered([(live.name, live.game) for live in board.live])))
        if game is not None:
            async with self.client.watch(game) as feed:
                await self.ask(WatchPage(feed))
