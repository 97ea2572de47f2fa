"""What a page may ask of the app. It names no page, so that every page can import it."""

from contextlib import suppress
from typing import Any

from textual.app import App
from textual.screen import Screen

from fairdeal_client.errors import FairdealError
from fairdeal_client.session import Session
from fairdeal_client.tui.capabilities import Capabilities
from fairdeal_client.tui.keyboard import Keyboard
from fairdeal_protocol.replies import CodeInfo, Game
from fairdeal_protocol.rows import RaceRow, ReviewNote, TournamentListing

_COLOURS: dict[str | None, int] = {None: 0, "standard": 16, "windows": 16}


class BaseApp(App[None]):
    def __init__(self, session: Session, *, ascii_only: bool) -> None:
        super().__init__()
        self.session = session
        self.keyboard = Keyboard(session.settings.preferences)
        self.waiting_code: CodeInfo | None = None  # typed before signing in, and opened afterwards
        self.challenges: list[TournamentListing] = []  # those that wait for the player's answer
        self.rounds: list[RaceRow] = []  # the rooms in which the player has a game to finish
        colours = 0 if self.no_color else _COLOURS.get(self.console.color_system, 256)
        self.capabilities = Capabilities(colours, ascii_only)

    @property
    def announcement(self) -> str:
        """The organiser's, unless the player has dismissed it."""
        current = self.session.about.announcement
        dismissed = self.session.settings.preferences.dismissed.get(self.session.address.key)
        return current.text if current and current != dismissed else ""

    def dismiss_announcement(self) -> None:
        settings, server = self.session.settings, self.session.address.key
        if current := self.session.about.announcement:
            with suppress(FairdealError):  # it then returns at the next start
                settings.choose("dismissed", settings.preferences.dismissed | {server: current})

    def announcement_box(self) -> Screen[Any]:
        """Returns a box with the announcement, for a page that has no room to show it.

        Opening the box dismisses the announcement.
        """
        raise NotImplementedError

    async def open_code(self, page: Screen[None], info: CodeInfo) -> None:
        """Goes wherever the code leads, which may be a page that imports this one."""
        raise NotImplementedError

    def game_page(self, game: Game) -> Screen[None]:
        """Returns the page on which a game is played.

        A finished game leads on to boards, replays and profiles. If one of those imported the game's page in order to
        start a game, the imports would run in a circle, so pages ask the app for it.
        """
        raise NotImplementedError

    def puzzle_page(self, game: Game, source: int, note: ReviewNote) -> Screen[None]:
        """Returns the page for a retry at a mistake of the game `source`."""
        raise NotImplementedError

    def tournament_page(self, code: str, *, table: bool | None = None) -> Screen[None]:
        """Returns the page of a tournament or a challenge."""
        raise NotImplementedError

    def room_page(self, code: str) -> Screen[None]:
        """Returns the page of a race room that the player is in."""
        raise NotImplementedError
