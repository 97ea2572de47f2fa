"""The messages that wait to be sent.

A row says only what happened, such as which day closed. The words are found as it is sent, so the commit that causes
it stays short, and no row holds a name. Each address gets its rows in order: only the oldest is ever tried.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from fairdeal_server.clock import HOUR, SECOND, SetBack
from fairdeal_server.core import organiser_log
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.db import changes, nodes
from fairdeal_server.db.tables import outbox, webhooks
from fairdeal_server.features.webhooks import stored
from fairdeal_server.features.webhooks.outcomes import Outcome, Verdict

FIRST_WAIT = 4 * SECOND  # each further one is twice as long
LONGEST_WAIT = HOUR  # whatever the chat asks for
MOST_WAITING = 50  # for one webhook, and of each event, so that no flood of results can crowd out a digest


class Event(StrEnum):
    DIGEST = "day.closed"
    TOURNAMENT_STARTED = "tournament.started"
    TOURNAMENT_FINISHED = "tournament.finished"
    RESULT = "game.finished"
    REMINDER = "day.reminder"
    TEST = "webhook.test"


class OutboxEntry(NamedTuple):
    id: int
    webhook_id: int
    event: str
    about: str  # a date, the id of a game or a tournament, or the time of a test
    tries: int = 0
    due_ms: int = 0
    node_id: str | None = None  # the node that is sending it


_FIRST_IDS = select(func.min(outbox.c.id)).join(webhooks).group_by(webhooks.c.address).correlate(None)
_FIRST = (
    select(*(outbox.c[name] for name in OutboxEntry._fields)).where(outbox.c.id.in_(_FIRST_IDS)).order_by(outbox.c.id)
)
_SIZES = (
    select(outbox.c.webhook_id, func.count()).where(outbox.c.event == bindparam("event")).group_by(outbox.c.webhook_id)
)


def listening(connection: Connection, *conditions: ColumnElement[bool]) -> Sequence[int]:
    return connection.scalars(select(webhooks.c.id).where(~webhooks.c.stopped, *conditions)).all()


def add(connection: Connection, event: Event, messages: Sequence[tuple[int, object]]) -> None:
    """Queues messages. Each is a webhook's id, and what it is about."""
    if not messages:
        return
    sizes: dict[int, int] = dict(connection.execute(_SIZES, {"event": event.value}).all())
    rows = []
    for webhook_id, about in messages:
        if (size := sizes.get(webhook_id, 0)) < MOST_WAITING:
            sizes[webhook_id] = size + 1
            rows.append({"webhook_id": webhook_id, "event": event.value, "about": str(about), "tries": 0, "due_ms": 0})
    if rows:
        connection.execute(insert(outbox), rows)
        changes.announce(connection, stored.WEBHOOKS)


def first_in_line(connection: Connection, node_id: str) -> tuple[list[OutboxEntry], bool]:
    """Returns the oldest entry for each address that no other node is sending, and whether any other node is sending
    one.
    """
    entries = [OutboxEntry(*row) for row in connection.execute(_FIRST)]
    others = {node.id for node in nodes.others_running(connection, node_id)} if entries else set()
    free = [entry for entry in entries if entry.node_id not in others]
    return free, len(free) < len(entries)


def claim(connection: Connection, node_id: str, ids: Sequence[int], now: int) -> list[OutboxEntry]:
    """Claims those of the entries that are free and due.

    A claim lasts for as long as its node's heartbeat, which no change of a node's clock can cut short.
    """
    claimed = [entry for entry in first_in_line(connection, node_id)[0] if entry.id in ids and entry.due_ms <= now]
    connection.execute(update(outbox).where(outbox.c.id.in_([entry.id for entry in claimed])).values(node_id=node_id))
    return claimed


def settle(connection: Connection, entry: OutboxEntry, outcome: Outcome, now: int) -> None:
    its_row = outbox.c.id == entry.id
    if outcome.verdict is Verdict.TRY_AGAIN:
        retry = {"tries": entry.tries + 1, "due_ms": now + _wait(entry.tries, outcome), "node_id": None}
        connection.execute(update(outbox).where(its_row).values(retry))
    else:
        connection.execute(delete(outbox).where(its_row))
    _note(connection, entry.webhook_id, outcome, now)


def drop(connection: Connection, entry: OutboxEntry) -> None:
    """Deletes an entry that is no longer news."""
    was_there = connection.execute(delete(outbox).where(outbox.c.id == entry.id)).rowcount
    if was_there and entry.tries and (webhook := stored.by_id(connection, entry.webhook_id)) and not webhook.delivered:
        stored.change(connection, webhook.id, outcome=Outcome.given_up_after(webhook.outcome))
    changes.announce(connection, stored.WEBHOOKS)


def settle_test(connection: Connection, actor: Actor, test: OutboxEntry, outcome: Outcome) -> None:
    """Stores the outcome of a test, which is tried at once, ahead of what waits.

    If it got through, those are due now. If not, it joins them.
    """
    organiser_log.record(connection, actor, "tested a webhook", stored.find(connection, test.webhook_id).description)
    its_rows = outbox.c.webhook_id == test.webhook_id
    connection.execute(delete(outbox).where(its_rows, outbox.c.event == Event.TEST.value))
    if outcome.verdict is Verdict.DELIVERED:
        connection.execute(update(outbox).where(its_rows).values(due_ms=0))
    elif outcome.verdict is Verdict.TRY_AGAIN:
        retry = test._replace(tries=1, due_ms=actor.now + _wait(0, outcome))._asdict()
        connection.execute(insert(outbox).values({name: retry[name] for name in retry if name != "id"}))
    _note(connection, test.webhook_id, outcome, actor.now)


def set_times_back(connection: Connection, set_back: SetBack) -> None:
    is_late = outbox.c.due_ms > set_back.now_ms + LONGEST_WAIT
    connection.execute(update(outbox).where(is_late).values(due_ms=outbox.c.due_ms - set_back.by_ms))
    has_heard_the_future = webhooks.c.heard_until_ms > set_back.now_ms
    connection.execute(update(webhooks).where(has_heard_the_future).values(heard_until_ms=set_back.now_ms))
    changes.announce(connection, stored.WEBHOOKS)


def _wait(earlier_tries: int, outcome: Outcome) -> int:
    backing_off = FIRST_WAIT << min(earlier_tries, 20)
    return min(max(backing_off, outcome.asked_wait_ms), LONGEST_WAIT)


def _note(connection: Connection, webhook_id: int, outcome: Outcome, now: int) -> None:
    delivered, is_gone = outcome.verdict is Verdict.DELIVERED, outcome.verdict is Verdict.GONE
    stopped = is_gone if delivered or is_gone else webhooks.c.stopped
    stored.change(connection, webhook_id, tried_ms=now, delivered=delivered, outcome=outcome.words, stopped=stopped)
    if is_gone:
        connection.execute(delete(outbox).where(outbox.c.webhook_id == webhook_id))
