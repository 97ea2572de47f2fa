"""What a chat shows of a link.

All that it says is asked through the Routes, as a stranger would. So it can't tell more than the page tells anybody.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from fairdeal_protocol import replies, requests
from fairdeal_rules.variants import VARIANTS

Ask = Callable[[requests.BaseRequest], Awaitable[replies.BaseReply]]

_PERIODS = {"week": "the week's", "month": "the month's", "year": "the year's", "all": "the all-time"}


class Preview(NamedTuple):
    title: str  # empty for the server as a whole
    description: str


SERVER = Preview("", "One winnable solitaire deal a day, the same for everyone.")
_FIXED = {
    "board": Preview("The day's board", "One deal, the same for everyone. The fewest moves win."),
    "season": Preview("The season's table", "Points from the daily deals."),
    "daily": Preview("A daily deal", SERVER.description),
    "replay": Preview("A replay", "Watch a game, move by move."),
    "race": Preview("A race", "Everyone gets the same cards at the same moment. The first to win takes it."),
    "follow": Preview("A race to follow", "See who is ahead, as it happens."),
    "tournament": Preview("A tournament", "The same deals for everyone, with one attempt at each."),
    "join": Preview("An invitation to a club", "A club has boards and seasons of its own."),
}


async def preview(ask: Ask, parts: Sequence[str]) -> Preview:
    """Returns the preview of a link. `parts` are those of the page's address, such as `board`, `vineyard`."""
    usual = _FIXED.get(parts[0], SERVER) if parts else SERVER
    return usual._replace(title=await _title(ask, parts) or usual.title)


async def _title(ask: Ask, parts: Sequence[str]) -> str | None:
    """Returns a link's title.

    Only the server's replies go into it, so nobody can make up a link that speaks in the server's name.
    """
    match parts:
        case ["board" | "daily" as view, variant, *date]:
            board = await ask(requests.Board(variant, next(iter(date), None), limit=0))
            if isinstance(board, replies.Board):
                # Chats keep a preview, so a link that moves on at midnight names no date.
                day = f"{board.date}: the" if date else "today's"
                return f"{_game(board.variant)}, {day} {'board' if view == 'board' else 'deal'}"
        case ["season", variant, period, *_] if period in _PERIODS:
            season = await ask(requests.Season(variant, limit=0))
            if isinstance(season, replies.Season):
                return f"{_game(season.variant)}, {_PERIODS[period]} table"
        case ["replay", number] if number.isascii() and number.isdigit() and len(number) <= 15:
            game = await ask(requests.GameFacts(int(number)))
            if isinstance(game, replies.GameFacts):
                return f"A replay of {game.name}'s game"
        case ["race" | "tournament", code]:
            found = await ask(requests.CodeInfo(code))
            if isinstance(found, replies.CodeInfo) and found.name:
                return {"room": f"A race with {found.name}", "tournament": found.name}.get(found.kind)
    return None


def _game(variant: str) -> str:
    return VARIANTS[variant].title if variant in VARIANTS else variant.capitalize()
