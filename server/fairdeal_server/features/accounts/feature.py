from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.db.changes import Changes
from fairdeal_server.features.accounts import invitations, names, organisers, players
from fairdeal_server.features.accounts.about import About
from fairdeal_server.features.accounts.codes import QR_CODE_ROUTE, account_code_kinds
from fairdeal_server.features.accounts.erasure import Eraser
from fairdeal_server.features.accounts.moving import check_address_route
from fairdeal_server.features.accounts.own_account import OwnAccount
from fairdeal_server.features.accounts.presence import Presence
from fairdeal_server.features.accounts.signing_in import SigningIn


class Accounts(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        self._context = context
        about = About(context)
        self.presence = Presence(context)
        self.signing_in = SigningIn(context, self.presence)
        self.routes = [
            about.route,
            *self.signing_in.routes,
            *OwnAccount(context, self.presence).routes,
            QR_CODE_ROUTE,
            check_address_route(context),
        ]
        self.code_kinds = account_code_kinds(context.now)
        self.chores = [
            Chore(about.look_for_clubs_and_bots, subjects=[changes.PLAYERS, changes.CLUBS], pause_seconds=1),
            Chore(Eraser(context).erase_deleted, subjects=[changes.PLAYERS], pause_seconds=1),
            Chore(self._forget_held_names, longest_sleep_seconds=3600),
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.clock_set_back.subscribe(players.set_times_back)
        hooks.clock_set_back.subscribe(invitations.set_times_back)
        hooks.clock_set_back.subscribe(names.set_times_back)
        hooks.clock_set_back.subscribe(organisers.set_times_back)

    async def _forget_held_names(self) -> None:
        await self._context.store.write(names.forget_held, self._context.now.trusted())

    async def on_change(self, changed: Changes) -> None:
        for player_id in self.presence.player_ids() if changed.some_were_missed else changed.player_ids:
            await self.presence.recheck(player_id)
