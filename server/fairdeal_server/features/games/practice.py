"""The public numbered deals, which serve only for practice."""

import secrets

from fairdeal_protocol import ErrorCode
from fairdeal_rules.shuffles import LAST_NUMBER, numbered_deal
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import read_variant
from fairdeal_server.play.record import GameInfo
from fairdeal_server.solver import catalogue
from fairdeal_server.text import plain_choice


def is_numbered(deal: int | str) -> bool:
    """Returns whether this names a numbered deal: by its number, or by a level for the catalogue to pick one from."""
    return isinstance(deal, int) or plain_choice(deal) in catalogue.DIFFICULTIES


def numbered_game(player_id: int, name: str, typed_variant: str, deal: int | str, now: int) -> GameInfo:
    variant = read_variant(typed_variant)
    if isinstance(deal, str):
        if not (entries := catalogue.entries(variant.name, plain_choice(deal))):
            raise Refusal(ErrorCode.NOT_FOUND, f"The catalogue has no such deals of {variant.title}. Pick a number")
        deal = secrets.choice(entries).number
    if not 1 <= deal <= LAST_NUMBER:
        raise Refusal(ErrorCode.BAD_REQUEST, f"Deals are numbered from 1 to {LAST_NUMBER}")
    entry = catalogue.lookup(variant.name, deal)
    par = entry.par if entry else None
    return GameInfo(
        id=0,
        player_id=player_id,
        name=name,
        variant=variant.name,
        cards=numbered_deal(deal),
        started_ms=now,
        par=par,
        number=deal,
    )
