"""A sample of every console request, which an organiser is granted. test_console_access.py tries each."""

from types import SimpleNamespace

from fairdeal_server.features.accounts import moderation


def id_of(server, name):
    with server.database.reading() as connection:
        return moderation.find(connection, name).id


async def furnish(server, organiser):
    """Makes what the samples act on. `organiser` is a connection that has the role."""
    await server.player("Target")
    return SimpleNamespace(player=id_of(server, "Target"))


def samples(things):
    """For each request type, its fields. They are granted in this order, so what deletes a thing comes last."""
    return {
        "console_log": {},
        "console_set_role": {"player": things.player, "organiser": True},
    }
