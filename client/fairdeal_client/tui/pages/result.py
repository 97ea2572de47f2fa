"""The end of a game: how it went, and what can be done next."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.content import Content

from fairdeal_client.tui.dialogs import inform
from fairdeal_client.tui.keys import Shortcut
from fairdeal_client.tui.page import Label, Page
from fairdeal_client.tui.pages.board import BoardPage
from fairdeal_client.tui.pages.new_game import choose_practice
from fairdeal_client.tui.pages.replay import ReplayPage
from fairdeal_client.tui.pages.table_page import ending
from fairdeal_client.tui.table.card_art import CardArt
from fairdeal_client.wording import counted, dotted
from fairdeal_protocol.replies import Game


class Result:
    def __init__(self, page: Page, play: Callable[[Game], None]) -> None:
        self.banner = Label(id="verdict")
        self.standing = ""  # the place on the board, or in the race
        self.is_first = True  # False once someone else has won the race
        self._page = page
        self._play = play

    async def load(self, game: Game) -> None:
        client = self._page.client
        if game.ranked and isinstance(game.deal, str):
            board = await client.board(
                game.variant, game.deal, limit=1, bots=bool(client.account and client.account.bot)
            )
            if board.me:
                place = f"Rank {board.me.rank} of {board.total}{'' if board.closed else ' so far'}"
                self.standing = dotted(place, counted(board.me.points, "point"))

    def paint(self, game: Game) -> None:
        self.banner.display = game.status == "won"
        if game.status == "won":
            cheer = "You won!" if self.is_first else "All home!"
            lines = [self._kings(), Content.styled(cheer, "bold $accent"), Content(ending(game))]
            self.banner.show(Content("\n\n").join([*lines, Content.styled(self.standing, "$muted")]))

    def message(self, game: Game) -> Content:
        return (
            Content() if game.status == "won" else Content.styled(dotted(ending(game), self.standing), "bold $warning")
        )

    def shortcuts(self, game: Game) -> list[Shortcut]:
        """None is a pile's key, as some of those may still be on their way."""
        page = self._page
        keys = [
            Shortcut("c", "copy", partial(copy_result, page, game.game)),
            Shortcut("v", "review", partial(self._review, game)),
        ]
        if isinstance(game.deal, str):
            keys.append(Shortcut("l", "leaderboard", partial(self._board, game.variant, game.deal)))
        if not game.race:
            keys.append(Shortcut("g", "again", partial(self._again, game)))
            keys.append(Shortcut("n", "new deal", partial(self._another, game.variant)))
        return keys

    async def _board(self, variant: str, date: str) -> None:
        await self._page.visit(BoardPage(variant, date))

    async def _review(self, game: Game) -> None:
        await self._page.ask(ReplayPage(await self._page.client.replay(game.game), review=True))

    async def _again(self, game: Game) -> None:
        self._begin(await self._page.client.start(game.variant, game.deal or "daily"))

    async def _another(self, variant: str) -> None:
        self._begin(await choose_practice(self._page, variant))

    def _begin(self, game: Game | None) -> None:
        if game:
            self.standing = ""
            self._play(game)

    def _kings(self) -> Content:
        art = CardArt(self._page.capabilities, 7)
        faces = [art.face(f"K{suit}", 5, art.styles.face) for suit in "CDHS"]
        rows = [Text("  ").join(Text(line.text, line.style or "") for line in row) for row in zip(*faces, strict=True)]
        return Content.from_rich_text(Text("\n").join(rows))


async def copy_result(page: Page, game: int) -> None:
    text = await page.client.share(game)
    page.app.copy_to_clipboard(text)
    # No terminal says whether it took the text, so it is shown too.
    note = "If your terminal doesn't let programs copy, hold Shift and select it with the mouse."
    await page.ask(inform("Copied to the clipboard", Content.assemble(text, "\n\n", (note, "$muted"))))
