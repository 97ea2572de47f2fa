"""What the pages with cards on them share."""

from textual.app import ComposeResult

from fairdeal_client.tui.page import Label, Page
from fairdeal_client.tui.table.controller import is_over
from fairdeal_client.tui.table.moves import cards_home
from fairdeal_client.tui.table.view import Table
from fairdeal_client.wording import against_par, counted, deal_name, dotted, stopwatch
from fairdeal_protocol.replies import Game, Replay


class TablePage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.strip = Label(classes="one-line")  # above the cards, for the pages that need it
        self.strip.display = False
        self.table = Table(self.capabilities)

    def body(self) -> ComposeResult:
        yield self.strip
        yield self.table


class LiveTablePage(TablePage):
    """A game that is going on, with its clock."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._seen_at = self.session.monotonic()

    def take(self, game: Game) -> None:
        if game is not self.game:
            self.game, self._seen_at = game, self.session.monotonic()

    def corner(self) -> str:
        game = self.game
        running = 0 if is_over(game) else (self.session.monotonic() - self._seen_at) * 1000
        par = None if game.par is None else f"par {game.par}"
        return dotted(counted(game.moves, "move"), par, stopwatch(game.elapsed_ms + running))

    def tick(self) -> None:
        self.redraw_bars()


def kind_of_game(game: Game) -> str:
    if game.race:
        return "race"
    if game.ranked and game.deal_from == "tournament":
        return "tournament"
    if game.ranked:
        return "ranked"
    return dotted(deal_name(game.deal), "assisted" if game.assisted else "practice")


def ending(game: Game | Replay) -> str:
    cards, time_ms = (game, game.elapsed_ms) if isinstance(game, Game) else (game.layouts[-1], game.time_ms)
    if game.status == "won":
        time = stopwatch(time_ms) if time_ms else None
        return dotted(f"Won in {counted(cards.moves, 'move')}", against_par(cards.moves, game.par), time)
    if game.ending == "no_first_move":
        return "This deal has no first move"
    progress = f"{counted(cards_home(cards), 'card')} home after {counted(cards.moves, 'move')}"
    if game.won_by_lead:
        return f"Won the race, leading with {progress}"
    # A rematch ends a game in the same way as the time limit does.
    timeout = "The round ended" if game.deal_from == "race" else "Out of time"
    why = {"resigned": "Resigned", "timeout": timeout}.get(game.ending or "", "No moves left")
    return f"{why}, with {progress}"
