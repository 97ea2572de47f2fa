"""Weighs a player's recent ranked games of one variant together. docs/fair-play.md gives the method.

A game's weight is roughly the natural logarithm of how unlikely its play is for a strong honest player, so weights add.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fairdeal_rules.variant import Variant
from fairdeal_server.scoring.findings import Findings, Gamble, Pace

RECENT_GAMES = 10
FEWEST_GAMES = 3  # anyone can have a wonderful game or two
HASTY_MS = 2000  # before a hard choice


class Scale(NamedTuple):
    least_chance: float  # of par, even where no rival comes near, as people aren't the simulated rivals
    most_chance: float  # of par, even where they all reach it
    growth: float  # of the least chance, with each move over par
    near_miss: float  # what a rival counts for that is one move longer than the player; squared for two
    same_line: float  # the weight of the solver's very moves
    allowance: float  # taken off each game's weight
    threshold: float


# No person follows a hundred lines at once, as Vineyard's rivals do. A person can be as careful as Grandfather's.
OPEN_CARDS = Scale(0.015, 0.16, growth=4, near_miss=0.15, same_line=1.5, allowance=1.7, threshold=2.8)
HIDDEN_STOCK = Scale(0.06, 1, growth=2, near_miss=0.1, same_line=1, allowance=0.8, threshold=4)

_HASTY, _UNHESITATING = 0.4, 0.2
# How much likelier someone who knows the stock is to make a gamble that saves moves, or changes nothing, than one that
# costs. They aren't higher because a rule of thumb judges the gambles, and it can be wrong.
_SAVING, _HARMLESS = 8, 4
_GAMBLES_SHARE = 0.5  # a gamble that pays also shortens the line, which has been counted
_GAMBLES_LIMITS = (-1.0, 2.5)


class Run(NamedTuple):
    """Games in a row that together pass the threshold."""

    games: range
    excess: float


def flagged(variant: Variant, games: Sequence[Findings | None]) -> dict[int, Run]:
    """Returns the places of the games to flag, each with the heaviest run that it adds to.

    The games are oldest first, with None for one that was lost or hasn't been examined.
    """
    scale = scale_of(variant)
    excesses = [(weight(scale, findings) if findings else 0) - scale.allowance for findings in games]
    adding = [place for place, excess in enumerate(excesses) if excess > 0]
    runs: dict[int, Run] = {}
    for start, first in enumerate(adding):
        for end in range(start + FEWEST_GAMES, len(adding) + 1):
            places = range(first, adding[end - 1] + 1)
            if len(places) > RECENT_GAMES:
                break
            run = Run(places, sum(excesses[first : places.stop]))
            if run.excess >= scale.threshold:
                runs |= {
                    place: run for place in adding[start:end] if place not in runs or runs[place].excess < run.excess
                }
    return runs


def scale_of(variant: Variant) -> Scale:
    return HIDDEN_STOCK if variant.hides_cards else OPEN_CARDS


def weight(scale: Scale, findings: Findings) -> float:
    least, most = _GAMBLES_LIMITS
    play = -math.log(chance_of_line(scale, findings)) + scale.same_line * findings.is_solvers_line
    play += min(max(_GAMBLES_SHARE * sum(map(_weight_of_gamble, findings.gambles)), least), most)
    # Many honest players are quick, so pace only adds to play that is unlikely in itself.
    return play + _weight_of_pace(findings.pace) if play > scale.allowance else play


def chance_of_line(scale: Scale, findings: Findings) -> float:
    """Returns the chance that a strong honest player's line on this deal is as short."""
    if not findings.rivals:
        return 1
    shares = [scale.near_miss ** max(over - findings.over_par, 0) for over in findings.rivals if over is not None]
    chance = sum(shares) / len(findings.rivals) + scale.least_chance * scale.growth**findings.over_par
    return min(chance, 1 if findings.over_par else scale.most_chance)


def _weight_of_gamble(gamble: Gamble) -> float:
    """Returns a gamble's weight.

    The ratio inside averages 1 for whoever can't see the stock, however well or badly they play.
    """
    outcome: float = 1
    if gamble.saved > 0:
        outcome = _SAVING
    elif gamble.saved == 0:
        outcome = _HARMLESS
    return math.log(outcome / (_SAVING * gamble.saves + _HARMLESS * (1 - gamble.saves - gamble.costs) + gamble.costs))


def _weight_of_pace(pace: Pace | None) -> float:
    if pace and pace.hard_ms < HASTY_MS:
        return _HASTY
    return _UNHESITATING if pace and pace.hard_ms < 1.25 * pace.usual_ms else 0
