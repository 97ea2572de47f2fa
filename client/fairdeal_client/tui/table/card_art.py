"""How one card looks, as lines of text."""

from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style

from fairdeal_client.tui.capabilities import Capabilities


@dataclass(frozen=True)
class CardStyles:
    red: str = "none"
    black: str = "none"
    face: str = "none"
    covered: tuple[str, str] = ("none", "none")  # in turn, so that each card's edge shows
    picked: str = "bold reverse"
    target: str = "bold"
    back: str = "none"
    outline: str = "none"
    key: str = "bold"
    marked_key: str = "bold reverse"


_STYLES = {
    0: CardStyles(),
    16: CardStyles(
        red="red",
        black="black",
        face="on bright_white",
        covered=("on white", "on white"),
        picked="on bright_yellow",
        target="on bright_cyan",
        back="bright_white on blue",
        outline="green",
        key="bold",
        marked_key="black on bright_cyan",
    ),
    256: CardStyles(
        red="bold #c4161c",
        black="bold #16181d",
        face="on #ffffff",
        covered=("on #d4d4d4", "on #e8e8e8"),
        picked="on #ffd75f",
        target="on #b5f0ff",
        back="#dfe8ff on #2f55a4",
        outline="#6fa584",
        key="bold #f2c94c",
        marked_key="bold #16181d on #b5f0ff",
    ),
}


class CardArt:
    def __init__(self, capabilities: Capabilities, width: int) -> None:
        self.capabilities = capabilities
        self.width = width
        self.styles = _STYLES[capabilities.colours]

    def style(self, card: str, background: str) -> Style:
        return Style.parse(self.styles.red if card[1:] in "DH" else self.styles.black) + Style.parse(background)

    def face(self, card: str, height: int, background: str) -> list[Segment]:
        name, style = self.capabilities.card(card), self.style(card, background)
        if not self.capabilities.colours:
            return [Segment(line, style) for line in self._boxed(name, "", height)]
        margin = " " if self.width > 4 else ""
        lines = [f"{margin}{name}".ljust(self.width), *[" " * self.width] * (height - 1)]
        if height > 2:
            lines[-1] = f"{name}{margin}".rjust(self.width)
        if height > 4:
            lines[height // 2] = self.capabilities.suit(card[1:]).center(self.width)
        return [Segment(line, style) for line in lines]

    def back(self, count: int, height: int) -> list[Segment]:
        return self._frame(str(count), height, self.styles.back)

    def outline(self, text: str, height: int, marked: bool) -> list[Segment]:
        return self._frame(text, height, self.styles.key if marked else self.styles.outline)

    def fold(self, count: int, background: str) -> Segment:
        return Segment(f"⋮+{count}".center(self.width), Style.parse(self.styles.black) + Style.parse(background))

    def _frame(self, text: str, height: int, style: str) -> list[Segment]:
        lines = self._boxed("", text, height) if height > 2 else self._boxed(text, "", height)
        return [Segment(line, Style.parse(style)) for line in lines]

    def _boxed(self, corner: str, middle: str, height: int) -> list[str]:
        inner = self.width - 2
        top = f"╭{corner.ljust(inner, '─')}╮"[: self.width]
        sides = [f"│{(middle if line == (height - 1) // 2 else '').center(inner)}│" for line in range(1, height - 1)]
        return [top, *sides, f"╰{'─' * inner}╯"][:height]
