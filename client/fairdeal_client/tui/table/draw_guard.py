"""Tells a held draw key from one that is pressed again.

A terminal sends no key-up, and a held key's first repeat comes after a pause as long as a deliberate second press.
The second repeat gives it away, by following at once. So a draw key that comes twice in a row waits for a moment, and
draws only if no repeat follows.
"""

from collections.abc import Callable

REPEAT_SECONDS = 0.15  # keyboards repeat 10 to 40 times a second
_RELEASE_SECONDS = 0.4  # a slow link can leave gaps between repeats


class DrawGuard:
    def __init__(self, draw: Callable[[], None]) -> None:
        self._draw = draw
        self._key: str | None = None
        self._pressed_at = 0.0
        self.in_doubt = False
        self.held = False

    def press(self, key: str, at: float) -> None:
        """Notes a press of the draw key. If this leaves the guard `in_doubt`, call `settle` after REPEAT_SECONDS."""
        gap, self._pressed_at = at - self._pressed_at, at
        if key != self._key:
            self.other_key()
            self._key = key
            self._draw()
        elif (self.held and gap < _RELEASE_SECONDS) or (self.in_doubt and gap < REPEAT_SECONDS):
            self.held, self.in_doubt = True, False
        else:
            self.settle(at)
            self.held, self.in_doubt = False, True

    def settle(self, pressed_at: float) -> None:
        """Notes that no repeat followed the press that was made at that time."""
        if self.in_doubt and pressed_at == self._pressed_at:
            self.in_doubt = False
            self._draw()

    def other_key(self) -> None:
        """Notes a press of any other key. It ends a repeat, and must come after the draw that was typed before it."""
        self.settle(self._pressed_at)
        self._key, self.held = None, False
