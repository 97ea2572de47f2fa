"""A sample of every console request, which an organiser is granted. test_console_access.py tries each."""

from types import SimpleNamespace

from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.features.accounts import moderation
from fairdeal_server.features.webhooks import stored as webhooks
from tests.support.keys import make_key
from tests.support.tournaments import running_tournament, use_known_deals


def id_of(server, name):
    with server.database.reading() as connection:
        return moderation.find(connection, name).id


async def furnish(server, organiser):
    """Makes what the samples act on. `organiser` is a connection that has the role."""
    use_known_deals(server)
    target = await server.player("Target")
    await running_tournament(server, target)
    with server.database.writing() as connection:  # as a command would, since the console takes no local address
        webhook = webhooks.add(connection, Actor(None, server.clock()), f"{server.http_url}/nowhere", "ntfy", None).id
    return SimpleNamespace(
        webhook=webhook,
        player=id_of(server, "Target"),
        game=(await target.lose(after=2))["game"],
        club=(await target.get("club_create", name="Club"))["club"],
        tournament=(await organiser.get("console_tournaments"))["rows"][0]["tournament"],
        key=make_key(server).id,
        invitation=(await organiser.get("console_invite"))["code"],
    )


def samples(things):
    """For each request type, its fields. They are granted in this order, so what deletes a thing comes last."""
    return {
        "console_log": {},
        **{f"console_{shown}": {} for shown in ("settings", "health", "charts")},
        "console_change_settings": {"values": {"name": "Renamed"}},
        "console_back_up": {},
        "console_announce": {"text": "Cake at three"},
        "console_webhooks": {},
        "console_webhook_add": {"address": "https://192.0.2.1/never-posted-to", "service": "json"},
        "console_webhook_change": {"webhook": things.webhook, "results": True, "reminder_hour": 9},
        "console_webhook_test": {"webhook": things.webhook},
        "console_webhook_renew_key": {"webhook": things.webhook},
        "console_webhook_remove": {"webhook": things.webhook},
        "console_keys": {},
        "console_add_key": {"club": things.club, "note": "For a sheet"},
        "console_remove_key": {"number": things.key},
        "console_set_role": {"player": things.player, "organiser": True},
        **{
            f"console_{listed}": {} for listed in ("invitations", "players", "days", "holidays", "clubs", "tournaments")
        },
        "console_invite": {"uses": 3},
        "console_revoke_invitation": {"code": things.invitation},
        "console_results": {"player": things.player},
        "console_result": {"game": things.game},
        "console_set_voided": {"game": things.game, "voided": True},
        "console_set_annulled": {"date": "today", "annulled": True},
        "console_set_holidays": {"first": "2027-01-01", "last": "2027-01-02"},
        "console_player": {"player": things.player},
        "console_rename_player": {"player": things.player, "name": "Renamed"},
        "console_rename_club": {"club": things.club, "name": "Renamed"},
        "console_rename_tournament": {"tournament": things.tournament, "name": "Renamed"},
        "console_reset_player": {"player": things.player},
        "console_set_retired": {"player": things.player, "retired": True},
        "console_set_banned": {"player": things.player, "banned": True},
        "console_delete_tournament": {"tournament": things.tournament},
        "console_delete_club": {"club": things.club},
        "console_delete_player": {"player": things.player},
    }
