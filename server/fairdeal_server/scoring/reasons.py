"""Puts the flags that weighing gives into words."""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal_rules.variant import Variant
from fairdeal_server.scoring.findings import Findings, Gamble
from fairdeal_server.scoring.weighing import flagged
from fairdeal_server.text import counted

LIKE_A_SOLVER = "plays like a solver"
KNOWS_THE_STOCK = "seems to know the stock"
KNOWS_HIDDEN_CARDS = "seems to know the hidden cards"


class Flag(NamedTuple):
    flag: str
    reason: str  # only counts and times, which help with no deal
    spoiler: str | None  # names moves and cards, and only those of the flagged game


def flags(variant: Variant, games: Sequence[Findings | None]) -> dict[int, Flag]:
    """Returns the flags by their game's place in the list, which is as `flagged` takes it."""
    runs, found = flagged(variant, games), {}
    for place, findings in enumerate(games):
        if findings and (run := runs.get(place)):
            together = [games[each] for each in run.games]
            sentences = [*_of_run(variant, together), *_of_game(findings)]
            found[place] = Flag(_name_of_flag(variant), " ".join(sentences), _spoiler(findings))
    return found


def _name_of_flag(variant: Variant) -> str:
    if variant.has_face_down:
        return KNOWS_HIDDEN_CARDS
    return KNOWS_THE_STOCK if variant.has_stock else LIKE_A_SOLVER


def _of_run(variant: Variant, games: Sequence[Findings | None]) -> list[str]:
    examined = [findings for findings in games if findings]
    overs = ", ".join(str(findings.over_par) for findings in examined)
    which = "" if len(examined) == len(games) else f"{len(examined)} of "
    sentences = [
        f"Without undone and needless moves, {which}{len(games)} ranked games in a row were won {overs} moves over par."
    ]
    if tries := sum(len(findings.rivals) for findings in examined):
        matched = sum(over is not None and over <= each.over_par for each in examined for over in each.rivals)
        players = (
            "careful simulated players who can't see the stock" if variant.hides_cards else "strong simulated players"
        )
        sentences.append(f"On the same deals, {players} did as well in {matched} of {tries} games.")
    if gambles := [gamble for findings in examined for gamble in findings.gambles]:
        sentences.append(
            f"The player took {counted(len(gambles), 'gamble')} that a careful one wouldn't. "
            "Played out on the true stock by a rule of thumb, "
            f"{sum(gamble.saved > 0 for gamble in gambles)} saved moves and "
            f"{sum(gamble.saved < 0 for gamble in gambles)} cost some; by luck, about "
            f"{sum(gamble.saves for gamble in gambles):.0f} would save and "
            f"{sum(gamble.costs for gamble in gambles):.0f} would cost."
        )
    return sentences


def _of_game(findings: Findings) -> list[str]:
    sentences = []
    if findings.padding:
        sentences.append(f"In this game, {counted(findings.padding, 'move')} made no difference.")
    if findings.is_solvers_line:
        sentences.append("The line that was kept is the solver's own, move for move or in another order.")
    if pace := findings.pace:
        sentences.append(
            f"This game's {counted(len(findings.hard_choices), 'hard choice')} took {pace.hard_ms / 1000:.1f} s "
            f"on average, and a usual move {pace.usual_ms / 1000:.1f} s."
        )
    return sentences


def _spoiler(findings: Findings) -> str | None:
    return " ".join(_of_gamble(gamble) for gamble in findings.gambles if gamble.saved > 0) or None


def _of_gamble(gamble: Gamble) -> str:
    done = f"Lifting the {gamble.card} off" if gamble.was_lifted else f"Leaving the {gamble.card} on"
    return (
        f"{done} the waste, from move {gamble.move}, was right for this stock, "
        f"but pays on {gamble.saves:.0%} of its orders and costs on {gamble.costs:.0%}."
    )
