"""A race room: who is in it, the countdown, the standings and the rematch."""

from functools import partial
from math import ceil

from textual.content import Content

from fairdeal_client.text import align
from fairdeal_client.tui.dialogs import confirm
from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import Item, MenuPage
from fairdeal_client.tui.pages.race_game import RaceGamePage, is_racing, own_row
from fairdeal_client.tui.pages.replay import ReplayPage
from fairdeal_client.tui.pages.watch import WatchPage
from fairdeal_client.wording import dotted, stopwatch
from fairdeal_protocol.replies import Race
from fairdeal_protocol.rows import Racer


class RoomPage(MenuPage):
    def __init__(self, code: str) -> None:
        super().__init__()
        self._code = code
        self._race: Race | None = None
        self._dealt: int | None = None  # the game that was last put on the screen
        self._table: RaceGamePage | None = None

    def heading(self) -> str:
        race = self._race
        return (
            dotted("Race", self.session.title(race.variant), race.difficulty, f"{race.minutes} min") if race else "Race"
        )

    async def load(self) -> None:
        async with self.client.race_join(self._code) as feed:
            async for race in feed:
                before, self._race = self._race, race
                self.session.set_clock(race.now)
                if before and before.round != race.round:
                    self._close_pages_above()
                if self._table:
                    self._table.follow(race)
                mine = own_row(race, self.session.name)
                if race.state == "running" and mine and mine.game and is_racing(mine) and mine.game != self._dealt:
                    self._dealt = mine.game
                    self.in_background(partial(self._play, mine.game), "deal")
                self.redraw()

    def intro(self) -> Content:
        if not (race := self._race):
            return Content()
        code = Content.assemble("Friends join with the code ", (race.code, "bold $accent"), "\n\n")
        return code + Content.styled(self._state(race), "bold")

    def listing(self) -> tuple[str, list[Item[Action]]]:
        if not (race := self._race):
            return "", []
        cells = [self._cells(race, racer) for racer in race.players]
        heading = (
            "#" * bool(race.round),
            "Player".ljust(16),
            *(("Home", "", "Moves") if race.round else ("", "", "")),
            "",
        )
        lines = align([heading, *cells], "><><><")
        return self.tabulate(lines, [(racer.name, partial(self._look_at, racer)) for racer in race.players])

    def shortcuts(self) -> list[Shortcut]:
        if not (race := self._race):
            return []
        keys = []
        if race.host == self.session.name and _can_start(race):
            keys.append(Shortcut("s", "rematch" if race.round else "start", partial(self._start, race)))
        if race.state in ("running", "finished"):
            keys.append(self.enter_key("play, watch or replay"))
        return [*keys, Shortcut("c", "copy code", partial(self.copy, race.code)), Shortcut("x", "leave", self._leave)]

    def tick(self) -> None:
        self.paint_intro()

    def _state(self, race: Race) -> str:
        if race.state == "countdown" and race.starts_at:
            return f"Get ready… {max(1, ceil(self.session.ms_until(race.starts_at) / 1000))}"
        hosting = race.host == self.session.name
        if race.state == "waiting":
            if len(race.players) < 2:
                return "Waiting for someone to race against."
            return "Press s when everyone is here." if hosting else f"Waiting for {race.host} to start."
        left = stopwatch(self.session.ms_until(race.ends_at)) if race.ends_at and race.state == "running" else None
        won = f"{race.winner} won" if race.winner else "Racing" if left else "The race is over"
        return dotted(won, left and f"{left} left")

    def _cells(self, race: Race, racer: Racer) -> tuple[str, ...]:
        result = {"won": f"won in {stopwatch(racer.time_ms or 0)}", "lost": "out"}.get(racer.status or "")
        result = "set aside as damaged" if racer.set_aside else result
        notes = dotted(result, "host" * (racer.name == race.host), "bot" * racer.bot, "left" * (not racer.present))
        if racer.home is None:
            return "", racer.name, "", "", "", dotted(notes, "plays next round" * bool(race.round))
        filled = racer.home // 4
        return (
            str(racer.rank or ""),
            racer.name,
            str(racer.home),
            "■" * filled + "·" * (13 - filled),
            str(racer.moves),
            notes,
        )

    def _close_pages_above(self) -> None:
        """A new round doesn't wait for whatever is open over the room."""
        while self.app.screen is not self and self in self.app.screen_stack:
            self.app.screen.dismiss()

    async def _start(self, race: Race) -> None:
        self.tell("Finding a deal that can be won…", "$muted")
        await self.client.race_start(race)
        self.tell("")

    async def _play(self, game: int) -> None:
        position = await self.client.resume(game)
        if self._race:
            self._close_pages_above()
            self._table = RaceGamePage(position, self._race)
            try:
                await self.ask(self._table)
            finally:
                self._table = None

    async def _look_at(self, racer: Racer) -> None:
        if racer.game is None:
            return
        if racer.name == self.session.name:
            await self._play(racer.game)
        elif is_racing(racer):
            async with self.client.watch(racer.game) as feed:
                await self.ask(WatchPage(feed))
        else:
            await self.ask(ReplayPage(await self.client.replay(racer.game)))

    async def _leave(self) -> None:
        text = "A game that you are playing is resigned. To stay in the room but look elsewhere, use esc."
        if await self.ask(confirm("Leave this room?", text, "Leave")):
            await self.client.race_leave(self._code)
            self.go_back()


def _can_start(race: Race) -> bool:
    return race.state in ("waiting", "finished") or race.winner is not None
