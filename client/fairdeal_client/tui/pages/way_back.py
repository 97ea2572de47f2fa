"""Choosing an earlier position to go back to, in place of resigning."""

from functools import partial

from textual.content import Content

from fairdeal_client.tui.keys import Shortcut
from fairdeal_client.tui.pages.table_page import TablePage
from fairdeal_client.tui.table.pick import Marks
from fairdeal_client.wording import counted, dotted
from fairdeal_protocol.replies import Game, WayBack


class WayBackPage(TablePage):
    def __init__(self, game: Game, way_back: WayBack) -> None:
        super().__init__()
        self.chosen_undos: int | None = None  # once the player has confirmed them
        self._game = game
        self._layouts = way_back.layouts
        self._undos = 1

    def heading(self) -> str:
        return dotted("Go back", self.session.title(self._game.variant))

    def paint(self) -> None:
        self.table.show(self._layouts[self._undos - 1], Marks(), self._game.has_stock)

    def default_message(self) -> Content:
        return Content.styled(f"Going back to here costs {counted(self._undos, 'move')}.", "bold $accent")

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("left", "earlier", partial(self._show, self._undos + 1)),
            Shortcut("right", "later", partial(self._show, self._undos - 1)),
            Shortcut("home", "earliest", partial(self._show, len(self._layouts))),
            Shortcut("enter", "go back to here", self._choose),
        ]

    def _show(self, undos: int) -> None:
        self._undos = max(1, min(undos, len(self._layouts)))

    def _choose(self) -> None:
        self.chosen_undos = self._undos
        self.go_back()
