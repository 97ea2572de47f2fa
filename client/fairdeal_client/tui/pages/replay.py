"""A finished game or a par line, move by move, with the solver's review."""

from functools import partial

from textual.content import Content

from fairdeal_client.tui.keys import Shortcut
from fairdeal_client.tui.pages.table_page import TablePage, ending
from fairdeal_client.tui.table.moves import describe, has_stock
from fairdeal_client.tui.table.pick import Marks, marks_of_move
from fairdeal_client.tui.table.review_words import note_words, summary
from fairdeal_client.wording import counted, dotted, stopwatch
from fairdeal_protocol.replies import Replay, Review
from fairdeal_protocol.rows import ReviewNote

_STEADY_SECONDS = 0.6
_TRACK = 40


class ReplayPage(TablePage):
    """Shows the table before `log[at]`, with that move marked."""

    def __init__(self, replay: Replay, *, review: bool = False) -> None:
        super().__init__()
        self._replay = replay
        self._wants_review = review
        self._review: Review | None = None
        self._at = 0
        self._pace: str | None = None  # "steady" or "real" while playing
        self.strip.display = True

    def heading(self) -> str:
        replay = self._replay
        what = "Par line" if replay.game is None else f"{'Review' if self._wants_review else 'Replay'} of {replay.name}"
        return dotted(what, self.session.title(replay.variant))

    def corner(self) -> str:
        replay = self._replay
        time = stopwatch([0, *replay.times_ms][self._at]) if self._is_timed else None
        return dotted(
            counted(replay.layouts[self._at].moves, "move"), f"par {replay.par}" if replay.par else None, time
        )

    async def load(self) -> None:
        if self._wants_review and not self._review and self._replay.game is not None:
            self.tell("The solver is going through the game… You can step through it meanwhile.", "$muted")
            self._review = await self.client.review(self._replay.game)
            if self._at == 0 and self._review.losing_move is not None:
                self._at = self._review.losing_move
            self.tell("")

    def paint(self) -> None:
        log, cards = self._replay.log, self._replay.layouts[self._at]
        at_end = self._at == len(log)
        self.table.show(cards, Marks() if at_end else marks_of_move(cards, log[self._at]), has_stock(self._replay))
        step = (
            "the end" if at_end else f"{self._at + 1}/{len(log)}  {describe(self.capabilities, cards, log[self._at])}"
        )
        self.strip.show(Content.assemble(self._track(), "  ", (step, "bold")))

    def default_message(self) -> Content:
        if self._review and (note := self._notes().get(self._at)):
            words = note_words(self.capabilities, self._replay.layouts[self._at], note, self._review)
            return Content.styled(words, "bold $error" if note.kind == "losing" else "bold $warning")
        if self._at == len(self._replay.log):
            return Content.styled(ending(self._replay), "bold $accent")
        return Content(summary(self._review, self._replay) if self._review else "")

    def shortcuts(self) -> list[Shortcut]:
        replay, at = self._replay, self._at
        keys = [
            Shortcut("left", "back", partial(self._go, at - 1)),
            Shortcut("right", "step", partial(self._go, at + 1)),
            Shortcut("space", "pause" if self._pace else "play", partial(self._play, None if self._pace else "steady")),
            Shortcut("home", "", partial(self._go, 0)),
            Shortcut("end", "", partial(self._go, len(replay.log))),
            Shortcut("pageup", "", partial(self._go, at - 10)),
            Shortcut("pagedown", "", partial(self._go, at + 10)),
        ]
        if self._is_timed:
            keys.append(Shortcut("t", "real time", partial(self._play, None if self._pace == "real" else "real")))
        if notes := sorted(self._notes()):
            later, earlier = [index for index in notes if index > at], [index for index in notes if index < at]
            keys.append(Shortcut("n", "next note", partial(self._go, (later or notes)[0])))
            keys.append(Shortcut("p", "", partial(self._go, (earlier or notes)[-1])))
        if replay.game is not None and not self._review:
            keys.append(Shortcut("v", "review", self._ask_review))
        if replay.game is not None and isinstance(replay.deal, str):
            keys.append(Shortcut("s", "par line", partial(self._par_line, replay.deal)))
        return keys

    def back_key(self) -> Shortcut:
        return Shortcut("escape", "leave", self.go_back)

    @property
    def _is_timed(self) -> bool:
        return any(self._replay.times_ms)

    def _notes(self) -> dict[int, ReviewNote]:
        return {note.index: note for note in self._review.notes} if self._review else {}

    def _track(self) -> Content:
        def cell(index: int) -> int:
            return index * (_TRACK - 1) // max(1, len(self._replay.log))

        cells = [("━", "$accent") if place < cell(self._at) else ("─", "$muted") for place in range(_TRACK)]
        for index, note in self._notes().items():
            cells[cell(index)] = ("?", "$muted") if note.kind == "unknown" else ("!", "bold $error")
        cells[cell(self._at)] = ("●", "$accent")
        return Content.assemble(*cells)

    def _go(self, index: int) -> None:
        self._play(None)
        self._at = max(0, min(index, len(self._replay.log)))

    def _play(self, pace: str | None) -> None:
        self._pace = pace
        if pace and self._at == len(self._replay.log):
            self._at = 0
        if pace:
            self.in_background(self._run, "play")
        else:
            self.workers.cancel_group(self, "play")

    async def _run(self) -> None:
        times = [0, *self._replay.times_ms]
        while self._at < len(self._replay.log):
            real = self._pace == "real"
            await self.session.sleep((times[self._at + 1] - times[self._at]) / 1000 if real else _STEADY_SECONDS)
            self._at += 1
            self.redraw()
        self._pace = None

    def _ask_review(self) -> None:
        self._wants_review = True
        self.reload()

    async def _par_line(self, day: str) -> None:
        self._play(None)
        await self.ask(ReplayPage(await self.client.solution(self._replay.variant, day)))
