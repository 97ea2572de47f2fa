"""Practice: games that count nowhere, and the public numbered deals that serve only for that."""

import secrets

from fairdeal_protocol import ErrorCode
from fairdeal_rules.shuffles import LAST_NUMBER, numbered_deal
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import read_variant
from fairdeal_server.core.visitor import Player
from fairdeal_server.features.games.contests import Contest
from fairdeal_server.features.games.new_games import NewGame
from fairdeal_server.play.record import PRACTICE, GameInfo
from fairdeal_server.solver import catalogue
from fairdeal_server.text import plain_choice


class Practice(Contest):
    name = PRACTICE
    gives_hints = True
    is_private = True

    async def is_contested(self, info: GameInfo) -> bool:
        return False

    async def check_may_look(self, player: Player, info: GameInfo) -> None:
        pass

    def describe_deal(self, info: GameInfo) -> str:
        return f"deal {info.number}" if info.number else "a withdrawn daily"


def is_numbered(deal: int | str) -> bool:
    """A number, or a difficulty for the catalogue to pick one by."""
    return isinstance(deal, int) or plain_choice(deal) in catalogue.DIFFICULTIES


def numbered_game(player_id: int, typed_variant: str, deal: int | str, now: int) -> NewGame:
    variant = read_variant(typed_variant)
    if isinstance(deal, str):
        if not (entries := catalogue.entries(variant.name, plain_choice(deal))):
            raise Refusal(ErrorCode.NOT_FOUND, f"The catalogue has no such deals of {variant.title}. Pick a number")
        deal = secrets.choice(entries).number
    if not 1 <= deal <= LAST_NUMBER:
        raise Refusal(ErrorCode.BAD_REQUEST, f"Deals are numbered from 1 to {LAST_NUMBER}")
    entry = catalogue.lookup(variant.name, deal)
    par = entry.par if entry else None
    return NewGame(player_id, PRACTICE, PRACTICE, variant.name, numbered_deal(deal), now, par=par, number=deal)
