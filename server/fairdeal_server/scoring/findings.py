"""What examining one won game finds. It is stored as JSON, so a new field needs a default."""

from collections.abc import Sequence
from statistics import median

from msgspec import Struct, structs

from fairdeal_rules.variants import VARIANTS

NEAR_PAR = 4  # a line that is further over par than this is no sign of anything
MOST_TIMES_PAR = 3  # a longer game isn't examined, which bounds the work


class Gamble(Struct, frozen=True):
    """A choice that is worse on average, over the orders that the stock might have had, than the careful player's."""

    move: int  # its number on the player's counter
    card: str
    was_lifted: bool  # off the waste, where the careful player leaves it; or else the other way round
    saved: int  # moves, on the true stock. Below 0, it cost them
    saves: float  # the share of the orders on which it saves any
    costs: float  # and on which it costs any


class Pace(Struct, frozen=True):
    hard_ms: int  # the mean pause before a hard choice
    usual_ms: int  # the median pause before the other moves


class Findings(Struct, frozen=True):
    over_par: int  # without the padding
    padding: int  # moves that were undone or made no difference, and the undos
    is_solvers_line: bool  # it puts the same cards on the same cards, in any order
    rivals: tuple[int | None, ...]  # how far over par each strong simulated player ends; None for a loss
    hard_choices: tuple[int, ...]  # indexes into the log
    gambles: tuple[Gamble, ...] = ()
    pace: Pace | None = None

    def timed(self, times_ms: Sequence[int]) -> "Findings":
        """Returns the findings with their pace, from the time of each entry of the log."""
        pauses = [later - earlier for earlier, later in zip([0, *times_ms], times_ms, strict=False)]
        others = [pause for index, pause in enumerate(pauses) if index not in self.hard_choices]
        if not (self.hard_choices and others):
            return self
        # A player may think the hard choices through beforehand, so the longest other pause is shared among them.
        usual = median(others)
        thought = sum(pauses[index] for index in self.hard_choices) + max(others) - usual
        return structs.replace(self, pace=Pace(round(thought / len(self.hard_choices)), round(usual)))


def is_worth_examining(variant: str, status: str, moves: int, par: int | None) -> bool:
    return status == "won" and VARIANTS[variant].par_is_a_feat and moves <= MOST_TIMES_PAR * (par or 0)
