"""What this terminal can show, and the colours and letters that follow from it."""

from dataclasses import dataclass

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from fairdeal_client.text import harmless, to_ascii

_SUITS = dict(zip("CDHS", "♣♦♥♠", strict=True))
# Without colour, the red suits are hollow, and in ASCII they are lower case.
_SUITS_WITHOUT_COLOUR = _SUITS | {"D": "♢", "H": "♡"}


@dataclass(frozen=True)
class Capabilities:
    colours: int  # 0, 16, or 256 for that many or more
    ascii_only: bool

    def suit(self, suit: str) -> str:
        return (_SUITS if self.colours and not self.ascii_only else _SUITS_WITHOUT_COLOUR).get(suit, suit)

    def card(self, card: str) -> str:
        return card[0].replace("T", "10") + self.suit(card[1:])

    def suits_in(self, text: str) -> str:
        """Returns the server's words with the suits written as they look on the table."""
        return text.translate({ord(symbol): self.suit(suit) for suit, symbol in _SUITS.items()})


class SafeText(LineFilter):
    """The last stop before the terminal: no control codes from anyone's text, and nothing that it can't show."""

    def __init__(self, capabilities: Capabilities) -> None:
        super().__init__()
        self._capabilities = capabilities

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        cleaned = [Segment(self._clean(segment.text), segment.style) for segment in segments]
        return cleaned if self._capabilities.colours else list(Segment.remove_color(cleaned))

    def _clean(self, text: str) -> str:
        return to_ascii(harmless(text)) if self._capabilities.ascii_only else harmless(text)
