"""The table as a widget."""

from collections.abc import Callable

from textual import events
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from fairdeal_client.tui.capabilities import Capabilities
from fairdeal_client.tui.table.moves import STOCK, Cards
from fairdeal_client.tui.table.pick import Marks
from fairdeal_client.tui.table.picture import Picture, Touch

_SLIP = Offset(2, 1)  # a mouse that moves no further while its button is down has clicked, not dragged


class Table(Widget):
    DEFAULT_CSS = "Table { height: 1fr; }"

    def __init__(self, capabilities: Capabilities) -> None:
        super().__init__()
        self.touched: Callable[[Touch | None], None] = lambda touch: None
        self.dropped: Callable[[str, str], None] = lambda source, target: None
        self._capabilities = capabilities
        self._shown: tuple[Cards, Marks, bool] | None = None
        self._picture: Picture | None = None
        self.holding: str | None = None  # the spot that is picked
        self._pressed: Touch | None = None
        self._pressed_at = Offset()
        self._wait_for_release = False

    @property
    def picture(self) -> Picture | None:
        if self._picture is None and self._shown:
            cards, marks, has_stock = self._shown
            self._picture = Picture(cards, marks, self._capabilities, *self.size, has_stock=has_stock)
        return self._picture

    def show(self, cards: Cards, marks: Marks, has_stock: bool) -> None:
        if self._shown != (cards, marks, has_stock):
            self._shown, self._picture = (cards, marks, has_stock), None
            self.refresh()

    def on_resize(self) -> None:
        self._picture = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        segments = self.picture.line(y) if self.picture else []
        return Strip(segments).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = touch = self._touch_at(event) if event.button == 1 else None
        self._pressed_at = event.offset
        # On the picked card, only the release tells a second click, which sends it home, from a drag.
        self._wait_for_release = touch is not None and touch.spot == self.holding
        if not self._wait_for_release:
            self.touched(touch)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, self._pressed = self._pressed, None
        moved = event.offset - self._pressed_at
        released = pressed if abs(moved.x) <= _SLIP.x and abs(moved.y) <= _SLIP.y else self._touch_at(event)
        if not pressed or not released:
            return
        if released.spot not in (pressed.spot, STOCK):
            self.dropped(pressed.spot, released.spot)
        elif released.spot == pressed.spot and self._wait_for_release:
            self.touched(pressed)

    def _touch_at(self, event: events.MouseEvent) -> Touch | None:
        return self.picture.touch_at(event.x, event.y) if self.picture else None
