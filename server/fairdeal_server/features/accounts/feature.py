from fairdeal_server.core.change_listener import Changes
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.codes import digest
from fairdeal_server.core.context import Context
from fairdeal_server.core.feature import Feature
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.accounts import invitations, names, organisers, players
from fairdeal_server.features.accounts.about import about_route
from fairdeal_server.features.accounts.codes import CodeHandlers
from fairdeal_server.features.accounts.erasure import Eraser
from fairdeal_server.features.accounts.handlers import AccountHandlers
from fairdeal_server.features.accounts.presence import Presence


class Accounts(Feature):
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self.presence = Presence(context)
        self.routes = [
            about_route(context),
            *AccountHandlers(context, self.presence).routes,
            *CodeHandlers(context).routes,
        ]
        self.chores = [Chore(1, Eraser(context).erase_deleted)]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.clock_set_back.subscribe(players.set_times_back)
        hooks.clock_set_back.subscribe(invitations.set_times_back)
        hooks.clock_set_back.subscribe(names.set_times_back)
        hooks.clock_set_back.subscribe(organisers.set_times_back)

    async def revoke(self, token: str) -> None:
        """Signs out the device that holds the token, if there is one."""
        if player := await self._store.read(players.by_token, digest(token)):
            await self._store.write(players.revoke_token, player.id, digest(token))

    async def take_in(self, changed: Changes) -> None:
        for player_id in self.presence.player_ids() if changed.some_were_missed else changed.player_ids:
            await self.presence.recheck(player_id)
