"""Making, listing and revoking invitations."""

from fairdeal_server.clock import DAY
from fairdeal_server.core.office import Declined, Office
from fairdeal_server.core.user_input import new_code, read_code
from fairdeal_server.features.accounts import invitations
from fairdeal_server.features.accounts.invitations import Invitation

CODE_LENGTH = 12
LONGEST_NOTE = 200


def create(office: Office, uses: int, days: int | None, note: str) -> Invitation:
    note, now = " ".join(note.split()), office.now()
    if len(note) > LONGEST_NOTE:
        raise Declined(f"A note has at most {LONGEST_NOTE} characters")
    invitation = Invitation(new_code(CODE_LENGTH), note, uses, now, now + days * DAY if days else None)
    with office.database.writing() as connection:
        invitations.add(connection, invitation)
    return invitation


def usable(office: Office) -> list[Invitation]:
    with office.database.reading() as connection:
        return invitations.usable(connection, office.now())


def revoke(office: Office, typed_code: str) -> None:
    with office.database.writing() as connection:
        if not invitations.revoke(connection, read_code(typed_code)):
            raise Declined("No invitation has that code. `fairdeal-server invitations list` shows them")
