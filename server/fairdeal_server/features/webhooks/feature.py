from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.webhooks import causes, handlers, outbox, reminders
from fairdeal_server.features.webhooks.http_sender import HttpSender
from fairdeal_server.features.webhooks.sender import Sender
from fairdeal_server.play.record import DAILY


class Webhooks(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        dailies = features[Dailies]
        self._http_sender = HttpSender(context.now)
        self.sender = Sender(context, self._http_sender)
        self.routes = handlers.routes(context, self._http_sender)
        self.chores = [reminders.Reminders(context, dailies.calendar).chore, self.sender.chore]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.day_closed.subscribe(causes.day_closed)
        hooks.games_finished[DAILY].subscribe(causes.dailies_finished)
        hooks.tournament_started.subscribe(causes.tournament_started)
        hooks.tournament_finished.subscribe(causes.tournament_finished)
        hooks.day_withdrawn.subscribe(reminders.forget_day)
        hooks.clock_set_back.subscribe(outbox.set_times_back)

    async def close(self) -> None:
        await self.sender.close()
        self._http_sender.close()
