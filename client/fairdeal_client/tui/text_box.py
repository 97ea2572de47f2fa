"""A line to type in."""

from textual import events
from textual.widgets import Input


class TextBox(Input):
    """Takes keys strictly in order.

    Textual's own box runs Backspace, Tab and Enter after the letters that arrived with them, as on a slow link or from
    a password manager.
    """

    def __init__(self, label: str, value: str = "", *, secret: bool = False) -> None:
        super().__init__(value, password=secret)
        self.border_title = label
        self.cursor_blink = False
        self.is_last = True  # of its form, so that Enter submits

    async def on_key(self, event: events.Key) -> None:
        focused = self.screen.focused
        if focused is not self and isinstance(focused, TextBox):
            focused.post_message(events.Key(event.key, event.character))
        elif event.key in ("tab", "down") or (event.key == "enter" and not self.is_last):
            self.screen.focus_next()
        elif event.key in ("shift+tab", "up"):
            self.screen.focus_previous()
        elif not event.is_printable and (bound := self.screen.active_bindings.get(event.key)) and bound.node is self:
            await self.run_action(bound.binding.action)
        else:
            return
        event.stop()
        event.prevent_default()


def in_order(boxes: list[TextBox]) -> list[TextBox]:
    for box in boxes[:-1]:
        box.is_last = False
    return boxes
