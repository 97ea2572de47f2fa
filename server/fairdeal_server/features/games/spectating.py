"""Watching, replaying and exporting games."""

from collections.abc import Sequence

from sqlalchemy import Connection

from fairdeal_protocol import replies, requests, rows
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.route import Live, Route, Routes, same_for_all, signed_in
from fairdeal_server.core.user_input import page_size
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.access import GameAccess
from fairdeal_server.features.games.cache import GameCache
from fairdeal_server.features.games.replaying import dealt
from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.limits import allowances
from fairdeal_server.limits.background import pause_for_moves
from fairdeal_server.play.game import Game
from fairdeal_server.play.record import GameInfo
from fairdeal_server.play.views import game_row, layouts

_LAYOUTS_A_TURN = 50  # between these, the event loop gets to answer moves


class Spectating:
    def __init__(self, context: Context, cache: GameCache, access: GameAccess) -> None:
        self._context = context
        self._cache = cache
        pushes = Live(lambda request, player_id: (), _while_in_play, same_for_all(self._watched_game))
        self._watching = Route(
            requests.Watch, access.watcher, lambda _, asked, __: self._watched_game(asked), live=pushes
        )
        self.routes: Routes = [
            Route(requests.Watch, signed_in, self.watch, starts_pushes=True),
            Route(requests.GameFacts, access.reader, self.facts, live=Live(_facts_subjects, _while_secret)),
            # These read whole logs, so they count as several requests.
            Route(requests.Replay, access.reader_of_finished, self.replay, cost=5),
            Route(requests.Export, signed_in, self.export, cost=20),
        ]

    async def watch(self, visitor: Visitor, request: requests.Watch, me: Player) -> replies.BaseReply:
        return await self._context.publisher.follow(
            visitor, self._watching, request, changes.game_subject(request.game)
        )

    async def _watched_game(self, request: requests.Watch) -> replies.Game:
        view = self._cache.view(await self._cache.caught_up(await self._cache.info(request.game)))
        view.race = view.tournament = None  # A code lets anyone in.
        return view

    async def facts(self, visitor: Visitor, request: requests.GameFacts, info: GameInfo) -> replies.GameFacts:
        return replies.GameFacts(
            game=info.id,
            name=info.name,
            deal=info.deal,
            deal_from=info.deal_from,
            voided=info.voided,
            annulled=info.annulled,
            hints=info.is_practice and not info.is_secret,
            secret=info.is_secret,
            tournament=info.tournament if info.player_id == visitor.player_id else None,
        )

    async def replay(self, visitor: Visitor, request: requests.Replay, info: GameInfo) -> replies.Replay:
        stored = await self._cache.with_log(info)
        assert info.result
        allowances.charge(len(stored.entries) / allowances.ENTRIES_REPLAYED)
        return replies.Replay(
            game=info.id,
            variant=info.variant,
            name=info.name,
            deal=info.deal,
            status=info.result.status,
            ending=stored.ending,
            par=info.par,
            time_ms=info.result.time_ms,
            log=stored.log,
            times_ms=stored.log_times_ms,
            layouts=await _all_layouts(dealt(info), stored.log),
            cards=None if info.is_secret else info.cards,
            has_stock=VARIANTS[info.variant].has_stock,
            deal_from=info.deal_from,
            private=info.is_practice,
            voided=info.voided,
            annulled=info.annulled,
            won_by_lead=info.won_by_lead,
        )

    async def export(self, visitor: Visitor, request: requests.Export, me: Player) -> replies.Export:
        def read(connection: Connection) -> tuple[Sequence[int], int]:
            ids = stored_games.oldest_ids(connection, me.id, page_size(request.limit), request.offset)
            return ids, stored_games.count_of_player(connection, me.id)

        ids, total = await self._context.store.read(read)
        allowances.charge(min(request.offset, total) / allowances.ROWS_SKIPPED)
        page = await self._cache.with_logs(ids)
        progress = await self._cache.progress([stored.info for stored in page])
        exported = [
            rows.ExportedGame(game_row(game.info, so_far), _public_cards(game.info), game.log, game.log_times_ms)
            for game, so_far in zip(page, progress, strict=True)
        ]
        return replies.Export(me.name, total, exported)


def _public_cards(info: GameInfo) -> Sequence[str] | None:
    return info.cards if info.result and not info.damage and not info.is_secret else None


def archived_game(stored: StoredGame, rank: int | None, *, is_bot: bool) -> rows.ArchivedGame:
    info = stored.info
    assert info.result
    return rows.ArchivedGame(
        game=info.id,
        name=info.name,
        bot=is_bot,
        rank=rank,
        **info.result._asdict(),
        started_at=to_iso(info.started_ms),
        log=stored.log,
        times_ms=stored.log_times_ms,
        ending=stored.ending,
    )


async def _all_layouts(game: Game, log: Sequence[str]) -> list[rows.Layout]:
    found = []
    for layout in layouts(game, log):
        found.append(layout)
        if len(found) % _LAYOUTS_A_TURN == 0:
            await pause_for_moves()
    return found


def _facts_subjects(request: requests.GameFacts, player_id: int | None) -> list[str]:
    """Returns the subjects of `game_facts`.

    The game's own isn't among them, or each move would have it read again. A new name changes every board.
    """
    # A rival's game opens to a racer when they finish, and to a visitor when everyone has.
    opening = changes.own_rooms_subject(player_id) if player_id else changes.ROUND_ENDED
    return [changes.DAYS, changes.GAMES, changes.BOARDS, changes.ENDINGS, opening]


def _while_in_play(game: replies.Game) -> list[str]:
    """Returns the game's subject until it is over.

    One account can watch thousands of finished games, and none of them can change.
    """
    return [] if game.status in ("won", "lost") else [changes.game_subject(game.game)]


def _while_secret(facts: replies.GameFacts) -> list[str]:
    return [changes.ROUND_ENDED] if facts.secret and facts.deal_from == "race" else []
