"""What the admin does with webhooks. None of it enters the history, which every token can read."""

import base64
from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.refusal import Refusal, check_choice
from scorekeeper.league.webhook_addresses import FORMATS, JSON, Address, allowed_address
from scorekeeper.league.webhook_messages import FAILED, MESSAGE_TYPES, PENDING, new_test_message
from scorekeeper.service.access import Call, Right
from scorekeeper.service.backend import Backend, new_id, now
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.leagues.write import league_write
from scorekeeper.service.webhooks.outbox import UNREADABLE, now_ms, queue, signing_key, url_of
from scorekeeper.store import webhooks as store
from scorekeeper.store.webhooks import DeliveryRow, WebhookRow

MAX_WEBHOOKS = 5
MAX_WAITING_TESTS = 10
ACTIVE, FAILING, STOPPED = WEBHOOK_STATUSES = ("active", "failing", "stopped")


def add_webhook(
    call: Call, url: str, format: str | None = None, events: Sequence[str] | None = None
) -> WriteResult:
    """Add a webhook, which is told of what happens from now on. Return it with its secret."""
    backend, webhook_id, url = call.backend, new_id("w"), url.strip()
    with league_write(call, Right.ADMIN) as write:
        connection = write.connection
        if not (earlier := write.earlier_result(webhook_id)):
            format = _checked_format(format, allowed_address(url, backend.settings.webhook_hosts))
            wanted = None if events is None else " ".join(_checked_events(events))
            if len(store.league_webhooks(connection, write.id)) >= MAX_WEBHOOKS:
                detail = f"A league can have at most {MAX_WEBHOOKS} webhooks."
                raise Refusal("limit_reached", detail)
            store.insert_webhook(
                connection, id=webhook_id, league_id=write.id, created_ms=now_ms(), format=format,
                sealed_url=backend.signer.seal(url, webhook_id), events=wanted,
                read_version=write.row.version,
            )  # fmt: skip
        webhook = _require_webhook(connection, write.id, earlier or webhook_id)
    secret = "whsec_" + base64.b64encode(signing_key(backend, webhook.id)).decode()
    return WriteResult(_webhook_view(backend, webhook) | {"secret": secret}, not earlier)


def _checked_format(format: str | None, address: Address) -> str:
    if format is None:
        return address.chat or JSON
    check_choice("format", format, FORMATS, ("format",))
    if address.chat not in (None, format):
        detail = f'That address takes only the format "{address.chat}".'
        raise Refusal("out_of_range", detail, ("format",))
    return format


def _checked_events(events: Sequence[str]) -> list[str]:
    if not events:
        raise Refusal("out_of_range", "Choose at least one thing to be told of.", ("events",))
    for at, type in enumerate(events):
        check_choice("An event", type, MESSAGE_TYPES, ("events", at))
    return [type for type in MESSAGE_TYPES if type in events]


def list_webhooks(backend: Backend, league_id: str) -> list[Json]:
    with backend.database.reading() as connection:
        webhooks = store.league_webhooks(connection, league_id)
    return [_webhook_view(backend, webhook) for webhook in webhooks]


def read_webhook(backend: Backend, league_id: str, webhook_id: str) -> Json:
    with backend.database.reading() as connection:
        webhook = _require_webhook(connection, league_id, webhook_id)
    return _webhook_view(backend, webhook)


def delete_webhook(call: Call, webhook_id: str) -> None:
    with league_write(call, Right.ADMIN) as write:
        if not write.is_retry():
            _require_webhook(write.connection, write.id, webhook_id)
            store.erase_webhook(write.connection, webhook_id)


def list_deliveries(backend: Backend, league_id: str, webhook_id: str) -> list[Json]:
    with backend.database.snapshot() as connection:
        webhook = _require_webhook(connection, league_id, webhook_id)
        deliveries = store.recent_deliveries(connection, webhook_id)
    return [_delivery_view(webhook, delivery) for delivery in deliveries]


def send_test(call: Call, webhook_id: str) -> Json:
    """Queue a test message, and return its delivery."""
    with league_write(call, Right.ADMIN) as write:
        connection = write.connection
        webhook = _require_webhook(connection, write.id, webhook_id)
        new = new_id("m")
        if not (earlier := write.earlier_result(new)):
            recent = store.recent_deliveries(connection, webhook_id)
            if sum(delivery.status == PENDING for delivery in recent) >= MAX_WAITING_TESTS:
                detail = f"{MAX_WAITING_TESTS} messages are waiting to go to that address already."
                raise Refusal("limit_reached", detail)
            queue(connection, write.row, webhook, new_test_message(now()), new)
            _hurry(connection, webhook)
        return _read_delivery(connection, write.id, webhook_id, earlier or new)


def send_again(call: Call, webhook_id: str, delivery_id: str) -> Json:
    """Put a message back in its place in the queue, with the same id, and return its delivery."""
    with league_write(call, Right.ADMIN) as write:
        connection = write.connection
        webhook = _require_webhook(connection, write.id, webhook_id)
        if not write.is_retry():
            delivery = _require_delivery(connection, webhook_id, delivery_id)
            store.update_delivery(connection, delivery, status=PENDING)
            _hurry(connection, webhook)
        return _read_delivery(connection, write.id, webhook_id, delivery_id)


def _hurry(connection: Connection, webhook: WebhookRow) -> None:
    """Start a stopped webhook, or cut short its back-off, but not a wait that it asked for."""
    if webhook.claim is None:
        due = max(now_ms(), webhook.held_until_ms)
        problem = webhook.problem if due == webhook.held_until_ms else None
        store.update_webhook(
            connection, webhook.id, due_ms=due, stopped=False, failures=0, problem=problem
        )


def _require_webhook(connection: Connection, league_id: str, webhook_id: str) -> WebhookRow:
    if webhook := store.find_webhook(connection, league_id, webhook_id):
        return webhook
    raise Refusal("not_found", "This league has no such webhook. It may have been deleted.")


def _require_delivery(connection: Connection, webhook_id: str, delivery_id: str) -> DeliveryRow:
    for delivery in store.recent_deliveries(connection, webhook_id):
        if delivery.id == delivery_id:
            return delivery
    detail = f"That message is not among this webhook's latest {store.KEPT_DELIVERIES}."
    raise Refusal("not_found", detail)


def _read_delivery(
    connection: Connection, league_id: str, webhook_id: str, delivery_id: str
) -> Json:
    webhook = _require_webhook(connection, league_id, webhook_id)
    return _delivery_view(webhook, _require_delivery(connection, webhook_id, delivery_id))


def _webhook_view(backend: Backend, webhook: WebhookRow) -> Json:
    url = url_of(backend, webhook)
    problem = webhook.problem if url else UNREADABLE
    is_waiting = webhook.problem and webhook.due_ms and not webhook.claim
    return without_none(
        id=webhook.id,
        url=url,
        format=webhook.format,
        events=MESSAGE_TYPES if webhook.events is None else webhook.events.split(),
        created_at=_time(webhook.created_ms // 1000),
        status=STOPPED if webhook.stopped else FAILING if problem else ACTIVE,
        problem=problem,
        next_attempt_at=_time(webhook.due_ms // 1000) if is_waiting else None,
    )


def _delivery_view(webhook: WebhookRow, delivery: DeliveryRow) -> Json:
    is_given_up = webhook.stopped and delivery.status == PENDING
    return without_none(
        id=delivery.id,
        type=delivery.type,
        text=delivery.text,
        created_at=_time(delivery.created_at),
        status=FAILED if is_given_up else delivery.status,
        attempts=delivery.attempts,
        attempted_at=delivery.attempted_at and _time(delivery.attempted_at),
        reply_status=delivery.reply_status,
        problem=delivery.problem,
    )


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
