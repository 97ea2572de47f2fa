"""Playing in a race, with the rivals' progress above the cards."""

from textual.content import Content

from fairdeal_client.tui.keys import Shortcut
from fairdeal_client.tui.pages.game import GamePage
from fairdeal_client.tui.table.controller import is_over
from fairdeal_client.wording import counted, dotted, stopwatch
from fairdeal_protocol.replies import Game, Race
from fairdeal_protocol.rows import Racer

_IN_VIEW = 4  # racers who are sure to fit in 80 columns


def own_row(race: Race, name: str) -> Racer | None:
    return next((racer for racer in race.players if racer.name == name), None)


def is_racing(racer: Racer) -> bool:
    return racer.status in ("playing", "stuck")


class RaceGamePage(GamePage):
    def __init__(self, game: Game, race: Race) -> None:
        super().__init__(game)
        self._race = race
        self.strip.display = True

    def follow(self, race: Race) -> None:
        self._race = race
        mine = own_row(race, self.session.name)
        if mine and not is_racing(mine) and not is_over(self.game):
            self.controller.refresh()
        self.redraw()

    def heading(self) -> str:
        winner = self._race.winner
        return dotted(super().heading(), f"{winner} has won" if winner and winner != self.session.name else None)

    def corner(self) -> str:
        if is_over(self.game) or not self._race.ends_at:
            return super().corner()
        return dotted(counted(self.game.moves, "move"), f"{stopwatch(self.session.ms_until(self._race.ends_at))} left")

    def back_key(self) -> Shortcut:
        return Shortcut("escape", "room", self.go_back)

    def paint(self) -> None:
        racers = [racer for racer in self._race.players if racer.home is not None]
        mine = own_row(self._race, self.session.name)
        self.result.standing = f"Place {mine.rank} of {len(racers)} in the race" if mine and mine.rank else ""
        self.result.is_first = self._race.winner in (None, self.session.name)
        if mine and mine in racers[_IN_VIEW:]:
            racers.insert(_IN_VIEW - 1, racers.pop(racers.index(mine)))
        self.strip.show(Content("   ").join(self._progress(racer, len(racers) < _IN_VIEW) for racer in racers))
        super().paint()

    def _progress(self, racer: Racer, roomy: bool) -> Content:
        is_mine, home = racer.name == self.session.name, racer.home or 0
        name = Content.styled("You" if is_mine else racer.name, "bold").truncate(10, ellipsis=True)
        bar = Content.assemble(" ", ("■" * (home // 6), "$accent"), ("·" * (8 - home // 6), "$muted")) if roomy else ""
        state = {"won": "won", "lost": f"{home} out"}.get(racer.status or "", str(home))
        return Content.assemble(name, bar, f" {state}")
