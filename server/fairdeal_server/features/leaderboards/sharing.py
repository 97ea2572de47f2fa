"""A result to paste to friends. It names no card and no move."""

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.ranking import League, Scope
from fairdeal_server.features.dailies.contest import DAILY
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.leaderboards import results
from fairdeal_server.play.record import GameInfo, Result
from fairdeal_server.rules.cards import DECK
from fairdeal_server.rules.variants import VARIANTS

_SQUARES = 10


class Sharing:
    def __init__(self, context: Context, games: Games) -> None:
        self._context = context
        self._contests = games.contests
        self.routes: Routes = [Route(requests.Share, games.access.owner, self.share)]

    async def share(self, visitor: Visitor, request: requests.Share, info: GameInfo) -> replies.Share:
        settings, deal = self._context.settings, self._contests.of_deal(info).describe_deal(info)
        if not info.result:
            raise Refusal(ErrorCode.LOCKED, "This game isn't over yet")
        title = [settings.name, VARIANTS[info.variant].title, _occasion(info, deal)]
        outcome = [_outcome(info.result, info.par), _duration(info.result.time_ms)]
        if info.contest == DAILY and info.date:
            scope = Scope(League.of(bot=visitor.me.bot).value, info.variant, info.date)
            page = await self._context.store.read(results.RANKED.page, scope, 0, 0, info.player_id, None)
            outcome += [f"#{page.mine.rank} of {page.total}"] if page.mine else []
        lines = [" · ".join(title), " · ".join(outcome), _squares(info.result, info.par), settings.public_url]
        return replies.Share("\n".join(filter(None, lines)))


def _occasion(info: GameInfo, deal: str) -> str:
    return f"{deal}, with hints" if info.assisted else f"{deal}, practice" if info.is_practice else deal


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
