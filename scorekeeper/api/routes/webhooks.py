"""A league's webhooks. They are the admin's alone, and no answer about them may be cached."""

from flask import Response

from scorekeeper.api.request import backend
from scorekeeper.api.responses import NO_STORE, answer, no_content
from scorekeeper.api.routes.leagues import (
    ADMIN_TOKEN,
    LEAGUE,
    LEAGUES,
    added,
    precheck_token,
    read_call,
)
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.webhooks import (
    CreatedWebhook,
    Delivery,
    DeliveryList,
    Webhook,
    WebhookInput,
    WebhookList,
)
from scorekeeper.service.access import Right
from scorekeeper.service.webhooks import admin

routes = Routes("Webhooks")
WEBHOOKS = f"{LEAGUE}/webhooks"
WEBHOOK = f"{WEBHOOKS}/<id:webhook_id>"


@routes.route(
    "POST", WEBHOOKS, body=WebhookInput, answer=CreatedWebhook, status=201, token=ADMIN_TOKEN,
    example={"url": "https://example.org/spades", "format": "json"},
)  # fmt: skip
def add_webhook(league_id: str) -> Response:
    """Have results posted to Discord, Slack or your own server.

    The format `json` follows Standard Webhooks 1.0. Keep the `secret`, which verifies it.
    """
    call, body = read_call(league_id, Right.ADMIN, WebhookInput)
    return added(admin.add_webhook(call, **body), f"{LEAGUES}/{league_id}/webhooks", NO_STORE)


@routes.route("GET", WEBHOOKS, answer=WebhookList, token=ADMIN_TOKEN)
def list_webhooks(league_id: str) -> Response:
    """List a league's webhooks."""
    precheck_token(league_id, Right.ADMIN)
    return answer({"items": admin.list_webhooks(backend(), league_id)}, cache=NO_STORE)


@routes.route("GET", WEBHOOK, answer=Webhook, token=ADMIN_TOKEN)
def get_webhook(league_id: str, webhook_id: str) -> Response:
    """Read a webhook, and whether it is working."""
    precheck_token(league_id, Right.ADMIN)
    return answer(admin.read_webhook(backend(), league_id, webhook_id), cache=NO_STORE)


@routes.route("DELETE", WEBHOOK, status=204, token=ADMIN_TOKEN)
def delete_webhook(league_id: str, webhook_id: str) -> Response:
    """Delete a webhook, with any messages that it has yet to send."""
    admin.delete_webhook(read_call(league_id, Right.ADMIN, None)[0], webhook_id)
    return no_content()


@routes.route("POST", f"{WEBHOOK}/test", answer=Delivery, token=ADMIN_TOKEN)
def test_webhook(league_id: str, webhook_id: str) -> Response:
    """Send a test message.

    It is queued, so look for its fate among the deliveries. A stopped webhook starts again.
    """
    call, _ = read_call(league_id, Right.ADMIN, None)
    return answer(admin.send_test(call, webhook_id), cache=NO_STORE)


@routes.route("GET", f"{WEBHOOK}/deliveries", answer=DeliveryList, token=ADMIN_TOKEN)
def list_deliveries(league_id: str, webhook_id: str) -> Response:
    """List a webhook's latest messages, and what became of each."""
    precheck_token(league_id, Right.ADMIN)
    items = admin.list_deliveries(backend(), league_id, webhook_id)
    return answer({"items": items}, cache=NO_STORE)


@routes.route(
    "POST", f"{WEBHOOK}/deliveries/<id:delivery_id>/resend", answer=Delivery, token=ADMIN_TOKEN
)
def resend_delivery(league_id: str, webhook_id: str, delivery_id: str) -> Response:
    """Send a message again, with the same id.

    A failing webhook tries at once, and a stopped one starts again.
    """
    call, _ = read_call(league_id, Right.ADMIN, None)
    return answer(admin.send_again(call, webhook_id, delivery_id), cache=NO_STORE)
