"""A result to paste to friends. It names no card and no move."""

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.ranking import League, Scope
from fairdeal_server.features.games.cache import Sittings
from fairdeal_server.features.leaderboards import results
from fairdeal_server.play.record import Header, Result
from fairdeal_server.rules.cards import DECK
from fairdeal_server.rules.variants import VARIANTS

_SQUARES = 10


class Sharing:
    def __init__(self, context: Context, sittings: Sittings) -> None:
        self._context = context
        self._sittings = sittings

    async def share(self, visitor: Visitor, request: requests.Share) -> replies.Share:
        header, settings = await self._sittings.header(request.game), self._context.settings
        if not header.result:
            raise Refusal(ErrorCode.LOCKED, "This game isn't over yet")
        title = [settings.name, VARIANTS[header.variant].title, _occasion(header)]
        outcome = [_outcome(header.result, header.par), _duration(header.result.time_ms)]
        if header.ranked and header.date:
            scope = Scope(League.of(bot=visitor.me.bot).value, header.variant, header.date)
            page = await self._context.store.read(results.LADDER.page, scope, 0, 0, header.player_id, None)
            outcome += [f"#{page.mine.rank} of {page.total}"] if page.mine else []
        lines = [" · ".join(title), " · ".join(outcome), _squares(header.result, header.par), settings.public_url]
        return replies.Share("\n".join(filter(None, lines)))


def _occasion(header: Header) -> str:
    deal = "race" if header.room else header.date or f"deal {header.number}"
    return f"{deal}, with hints" if header.assisted else f"{deal}, practice" if header.is_practice else deal


def _outcome(result: Result, par: int | None) -> str:
    if result.status != "won":
        return f"{result.home} of {len(DECK)} cards home"
    against_par = "" if par is None else " (par)" if result.moves == par else f" (par {result.moves - par:+})"
    return f"Won in {result.moves} moves{against_par}"


def _duration(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def _squares(result: Result, par: int | None) -> str:
    """For a win, the share of its moves that were needed. For a loss, the share of the cards that got home."""
    if result.status == "won":
        filled = min(_SQUARES, _SQUARES * (par or result.moves) // result.moves)
        return "🟩" * filled + "🟨" * (_SQUARES - filled)
    filled = _SQUARES * result.home // len(DECK)
    return "🟦" * filled + "⬜" * (_SQUARES - filled)
