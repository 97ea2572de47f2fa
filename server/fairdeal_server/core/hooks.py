"""How a feature acts on what happens in one that can't import it.

A subscriber runs inside the commit that caused it, on its connection. If it raises, nothing of that write is kept.
"""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, get_args

from sqlalchemy import Connection

from fairdeal_server.clock import SetBack
from fairdeal_server.core.visitor import Player
from fairdeal_server.play.record import Contest, FinishedGame, GameInfo

Event = TypeVar("Event")


class Hook(Generic[Event]):
    def __init__(self) -> None:
        self._subscribers: list[Callable[[Connection, Event], object]] = []

    def subscribe(self, subscriber: Callable[[Connection, Event], object]) -> None:
        self._subscribers.append(subscriber)

    def run(self, connection: Connection, event: Event) -> None:
        for subscriber in self._subscribers:
            subscriber(connection, event)


def _for_each_contest() -> dict[Contest, Hook[Event]]:
    return {contest: Hook() for contest in get_args(Contest)}


class Hooks:
    def __init__(self) -> None:
        # One for each contest, by its name: these are what a result does there.
        self.games_finished: dict[Contest, Hook[Sequence[FinishedGame]]] = _for_each_contest()
        self.result_voided: dict[Contest, Hook[GameInfo]] = _for_each_contest()  # also when it is restored
        self.game_set_aside: Hook[GameInfo] = Hook()  # not by contest, as that may be what is damaged
        # A game that was set aside counts again. If it has a result, its contest's `result_restored` runs next, in
        # place of `games_finished`, as an old result is no news.
        self.game_restored: Hook[GameInfo] = Hook()
        self.result_restored: dict[Contest, Hook[Sequence[FinishedGame]]] = _for_each_contest()
        self.day_opened: Hook[str] = Hook()  # its date
        self.day_closed: Hook[str] = Hook()  # its date
        self.day_closed_early: Hook[str] = Hook()  # under a false time, as it now turns out
        self.day_annulled: Hook[str] = Hook()  # also when that is undone. The seasons may still be being recounted
        self.day_withdrawn: Hook[str] = Hook()  # just before its row goes
        # Each runs once, with the id of a tournament or a challenge. Neither runs for one that is cancelled.
        self.tournament_started: Hook[int] = Hook()
        self.tournament_finished: Hook[int] = Hook()  # its table is final by then
        self.clock_set_back: Hook[SetBack] = Hook()
        self.player_renamed: Hook[Player] = Hook()
        self.player_banned: Hook[Player] = Hook()  # also when the ban is lifted
        self.player_retired: Hook[Player] = Hook()  # also when they are brought back
        self.player_erased: Hook[Player] = Hook()  # just before their row goes
