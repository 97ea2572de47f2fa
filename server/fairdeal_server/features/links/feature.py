from fairdeal_protocol import replies, requests
from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.route import Live, Route
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db import changes
from fairdeal_server.features.clubs.access import KeyAccess, until_revoked
from fairdeal_server.features.clubs.read_keys import ReadKey
from fairdeal_server.features.links.keys import key_routes


class Links(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        live = until_revoked(Live(lambda request, player_id: (), _club_subjects))
        self.routes = [Route(requests.KeyInfo, KeyAccess(context).holder, _key_info, live=live), *key_routes(context)]


async def _key_info(visitor: Visitor, request: requests.KeyInfo, key: ReadKey) -> replies.KeyInfo:
    return replies.KeyInfo(key.club_id, key.club_name)


def _club_subjects(reply: replies.KeyInfo) -> list[str]:
    return [changes.club_subject(reply.club)] if reply.club else []
