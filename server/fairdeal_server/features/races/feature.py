from fairdeal_server.clock import DAY
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.code_kinds import CodeKind
from fairdeal_server.core.context import Context
from fairdeal_server.core.feature import Feature
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.races import rooms, rounds
from fairdeal_server.features.races.contest import RaceContest
from fairdeal_server.features.races.handlers import RaceHandlers


class Races(Feature):
    def __init__(self, context: Context, games: Games) -> None:
        self._context = context
        context.code_kinds.append(CodeKind("room", "race", rooms.host_name))
        games.contests.add(RaceContest(context))
        handlers = RaceHandlers(context, games.cache)
        self.routes = handlers.routes
        self.chores = [Chore(0.05, handlers.announce_starts), Chore(120, self.empty_idle_rooms)]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.games_finished[rounds.RACE].subscribe(rounds.note_winners)
        hooks.clock_set_back.subscribe(rounds.set_clocks_back)
        for hook in (hooks.player_renamed, hooks.player_banned):
            hook.subscribe(rooms.show_again)
        hooks.player_erased.subscribe(rooms.leave_all)

    async def empty_idle_rooms(self) -> None:
        await self._context.store.write(rooms.empty_idle, self._context.now.trusted() - DAY)
        while unused := await self._context.store.read(rooms.some_unused):
            await self._context.store.write(rooms.delete_if_unused, unused)
