"""Webhooks and their deliveries. Whoever changes either holds the lock of their league."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from scorekeeper.league.webhook_messages import PENDING
from scorekeeper.store.tables import webhook_deliveries as deliveries
from scorekeeper.store.tables import webhooks

WebhookRow = Row[Any]
DeliveryRow = Row[Any]

KEPT_DELIVERIES = 50
DUE_AT_ONCE = 500

_DUE = (
    select(webhooks.c.league_id, webhooks.c.id)
    .where(webhooks.c.due_ms <= bindparam("now"))
    .order_by(webhooks.c.due_ms)
    .limit(DUE_AT_ONCE)
)
_WAKE = webhooks.update().where(
    webhooks.c.league_id == bindparam("league"), webhooks.c.due_ms.is_(None), ~webhooks.c.stopped
)
# Without the body, which only the sender needs.
_LISTED = select(*(column for column in deliveries.c if column.name != "body"))


def league_webhooks(connection: Connection, league_id: str) -> Sequence[WebhookRow]:
    own = select(webhooks).filter_by(league_id=league_id)
    return connection.execute(own.order_by(webhooks.c.created_ms, webhooks.c.id)).all()


def find_webhook(connection: Connection, league_id: str, webhook_id: str) -> WebhookRow | None:
    own = select(webhooks).filter_by(league_id=league_id, id=webhook_id)
    return connection.execute(own).first()


def due_webhooks(connection: Connection, now_ms: int) -> list[tuple[str, str]]:
    """List the league and id of each webhook that may have something to send by now."""
    return [(row.league_id, row.id) for row in connection.execute(_DUE, {"now": now_ms})]


def insert_webhook(connection: Connection, **columns: object) -> None:
    blank = {"failures": 0, "held_until_ms": 0, "stopped": False}
    connection.execute(webhooks.insert(), blank | columns)


def update_webhook(connection: Connection, webhook_id: str, **columns: object) -> None:
    connection.execute(webhooks.update().filter_by(id=webhook_id).values(columns))


def wake_webhooks(connection: Connection, league_id: str, now_ms: int) -> None:
    """Make a league's idle webhooks due. Those that are sending or waiting will read on anyway."""
    connection.execute(_WAKE, {"league": league_id, "due_ms": now_ms})


def erase_webhook(connection: Connection, webhook_id: str) -> None:
    connection.execute(webhooks.delete().filter_by(id=webhook_id))


def recent_deliveries(connection: Connection, webhook_id: str) -> Sequence[DeliveryRow]:
    """List a webhook's deliveries, newest first."""
    own = _LISTED.where(deliveries.c.webhook_id == webhook_id)
    return connection.execute(own.order_by(deliveries.c.number.desc())).all()


def first_pending(connection: Connection, webhook_id: str) -> DeliveryRow | None:
    pending = select(deliveries).filter_by(webhook_id=webhook_id, status=PENDING)
    return connection.execute(pending.order_by(deliveries.c.number).limit(1)).first()


def append_delivery(connection: Connection, webhook_id: str, **columns: object) -> None:
    """Queue a message, and drop the oldest of those that are no longer waiting."""
    own = deliveries.c.webhook_id == webhook_id
    number = (connection.scalar(select(func.max(deliveries.c.number)).where(own)) or 0) + 1
    new = {"webhook_id": webhook_id, "number": number, "status": PENDING, "attempts": 0}
    connection.execute(deliveries.insert(), new | columns)
    is_old = deliveries.c.number <= number - KEPT_DELIVERIES
    connection.execute(deliveries.delete().where(own, is_old, deliveries.c.status != PENDING))


def update_delivery(connection: Connection, delivery: DeliveryRow, **columns: object) -> None:
    this = deliveries.update().filter_by(webhook_id=delivery.webhook_id, number=delivery.number)
    connection.execute(this.values(columns))
