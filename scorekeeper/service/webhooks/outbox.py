"""Works through each webhook's messages: at least once, in order, and on any number of servers.

The league's history is the outbox, and a webhook's row says how far it has read. A worker claims
the row for one attempt, posts with no lock or connection held, and records the reply. If the
worker dies, its claim runs out and the same message is sent again, with the same id.
"""

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.webhook_addresses import allowed_address
from scorekeeper.league.webhook_messages import (
    PENDING,
    SECONDS_BETWEEN,
    Message,
    message_of,
    message_type,
    next_step,
    payload,
)
from scorekeeper.service.backend import Backend, new_id
from scorekeeper.service.leagues.write import LeagueWrite
from scorekeeper.service.webhooks import http_post
from scorekeeper.service.webhooks.http_post import Reply
from scorekeeper.store import leagues
from scorekeeper.store import webhooks as store
from scorekeeper.store.database import log_setback
from scorekeeper.store.leagues import LeagueRow
from scorekeeper.store.webhooks import DeliveryRow, WebhookRow

CLAIM_SECONDS = http_post.TIMEOUT_SECONDS + 5
MAX_SENDERS = 500  # at once, in each worker
EVENTS_AT_ONCE = 50
MAX_SUMMARY_LENGTH = 300
UNREADABLE = "The server's secret has changed, so the address cannot be read. Add it again."
log = logging.getLogger(__name__)

_sending: set[str] = set()  # the webhooks that this worker has a sender for


class Attempt(NamedTuple):
    webhook: WebhookRow
    delivery: DeliveryRow
    claim: str


def now_ms() -> int:
    return int(time.time() * 1000)


def url_of(backend: Backend, webhook: WebhookRow) -> str | None:
    """Return a webhook's address, or None if it was sealed under another secret."""
    url = backend.signer.unseal(webhook.sealed_url, webhook.id)
    return url if url.lower().startswith(("http://", "https://")) else None


def signing_key(backend: Backend, webhook_id: str) -> bytes:
    """Derive the key that signs a webhook's messages. Like a token, it is never stored."""
    return backend.signer.derive(webhook_id, "webhook", 0).removeprefix("webhook_").encode()


def wake_webhooks(write: LeagueWrite) -> None:
    """End a write to a league by making its webhooks due, if it has anything to tell them."""
    if any(map(message_type, write.history)):
        store.wake_webhooks(write.connection, write.id, now_ms())


def queue(
    connection: Connection,
    league: LeagueRow,
    webhook: WebhookRow,
    message: Message,
    delivery_id: str,
) -> None:
    """Make a message into a delivery, whose id and body every attempt shares."""
    body = payload(webhook.format, message, league.id, leagues.league_settings(league).name)
    store.append_delivery(
        connection, webhook.id, id=delivery_id, type=message.type, body=leagues.as_text(body),
        text=message.text.partition("\n")[0][:MAX_SUMMARY_LENGTH],
        created_at=int(message.at.timestamp()),
    )  # fmt: skip


def start_due_senders(backend: Backend) -> None:
    """Give each webhook that is due a sender of its own, so that none waits for another."""
    with backend.database.reading() as connection:
        due = store.due_webhooks(connection, now_ms())
    for league_id, webhook_id in due:
        if webhook_id not in _sending and len(_sending) < MAX_SENDERS:
            _sending.add(webhook_id)
            arguments = (backend, league_id, webhook_id)
            threading.Thread(target=_keep_sending, args=arguments, daemon=True).start()


def _keep_sending(backend: Backend, league_id: str, webhook_id: str) -> None:
    try:
        while not backend.hub.closed:
            wait = send_next(backend, league_id, webhook_id)
            if wait is None or wait > max(SECONDS_BETWEEN.values()):
                return
            time.sleep(wait)
            pause()
    except Exception as error:
        log_setback(log, f"Webhook {webhook_id}", error)
        time.sleep(CLAIM_SECONDS)
    finally:
        _sending.discard(webhook_id)


def send_next(backend: Backend, league_id: str, webhook_id: str) -> float | None:
    """Make one attempt, if one is due. Return the seconds until there may be another to make."""
    with _locked(backend, league_id, webhook_id) as (connection, league, webhook):
        if not (league and webhook) or webhook.due_ms is None or webhook.due_ms > now_ms():
            return None
        attempt = _claim(connection, league, webhook)
        if attempt is None:
            return 0
    reply = _post(backend, attempt)
    with _locked(backend, league_id, webhook_id) as (connection, _, webhook):
        if webhook is None or webhook.claim != attempt.claim:  # deleted, or taken over
            return None
        return _record(connection, webhook, attempt.delivery, reply)


@contextmanager
def _locked(
    backend: Backend, league_id: str, webhook_id: str
) -> Iterator[tuple[Connection, LeagueRow | None, WebhookRow | None]]:
    """Lock the league, so that a webhook cannot go idle just as a write adds to the history."""
    with backend.database.writing() as connection:
        league = leagues.locked_league(connection, league_id)
        yield connection, league, store.find_webhook(connection, league_id, webhook_id)


def _claim(connection: Connection, league: LeagueRow, webhook: WebhookRow) -> Attempt | None:
    """Claim the webhook for its next message. With none to come, leave it idle."""
    read, delivery = webhook.read_version, store.first_pending(connection, webhook.id)
    if delivery is None:
        read = _read_history(connection, league, webhook)
        delivery = store.first_pending(connection, webhook.id)
    if delivery is None or league.hidden:
        due = None if league.hidden or read >= league.version else webhook.due_ms
        store.update_webhook(connection, webhook.id, read_version=read, due_ms=due, claim=None)
        return None
    claim, due = secrets.token_hex(8), now_ms() + CLAIM_SECONDS * 1000
    store.update_webhook(connection, webhook.id, read_version=read, due_ms=due, claim=claim)
    store.update_delivery(
        connection, delivery, attempts=delivery.attempts + 1, attempted_at=int(time.time())
    )
    return Attempt(webhook, delivery, claim)


def _read_history(connection: Connection, league: LeagueRow, webhook: WebhookRow) -> int:
    """Queue the next message that the webhook wants, if it is near. Return the version reached."""
    after, before = webhook.read_version, league.version + 1
    events = leagues.history_between(connection, league.id, after, before, EVENTS_AT_ONCE)
    for event in events:
        message = message_of(event)
        if message and (webhook.events is None or message.type in webhook.events.split()):
            queue(connection, league, webhook, message, new_id("m"))
            return event.version
    return events[-1].version if len(events) == EVENTS_AT_ONCE else int(league.version)


def _post(backend: Backend, attempt: Attempt) -> Reply:
    """Post a message. The address is checked each time, as the operator's list may have changed."""
    webhook, delivery, _ = attempt
    if (url := url_of(backend, webhook)) is None:
        return Reply(None, UNREADABLE)
    try:
        address = allowed_address(url, backend.settings.webhook_hosts)
    except Refusal as refusal:
        return Reply(None, refusal.detail)
    body = delivery.body.encode()
    headers = http_post.signed_headers(signing_key(backend, webhook.id), delivery.id, body)
    return http_post.post(address, body, headers)


def _record(
    connection: Connection, webhook: WebhookRow, delivery: DeliveryRow, reply: Reply
) -> float | None:
    status, wait = next_step(webhook.format, reply.status, reply.retry_after, webhook.failures)
    is_failing, due = status == PENDING, None if wait is None else now_ms() + int(wait * 1000)
    store.update_delivery(
        connection, delivery, status=status, reply_status=reply.status, problem=reply.problem
    )
    store.update_webhook(
        connection, webhook.id, claim=None, due_ms=due, stopped=wait is None,
        failures=webhook.failures + 1 if is_failing else 0,
        problem=reply.problem if is_failing else None,
        held_until_ms=due if due and (reply.retry_after or not is_failing) else 0,
    )  # fmt: skip
    return wait
