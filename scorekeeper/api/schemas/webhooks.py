"""Webhooks, and the messages that are sent to them."""

from scorekeeper.api.fields import Answer, Body, integer, many, moment, text, word
from scorekeeper.league.webhook_addresses import FORMATS
from scorekeeper.league.webhook_messages import DELIVERY_STATUSES, MESSAGE_TYPES, TEST
from scorekeeper.service.webhooks.admin import WEBHOOK_STATUSES


class WebhookInput(Body):
    url = text("Discord's, Slack's, or at a host that the operator allows.", required=True)
    format = word("By default the address's own, or else `json`.", FORMATS)
    events = many(word("", MESSAGE_TYPES), "By default all, with any that later releases add.")


class Webhook(Answer):
    id = text(required=True)
    url = text("Absent if the server's secret has changed since it was added.")
    format = word("", FORMATS, required=True)
    events = many(word("", MESSAGE_TYPES), required=True)
    created_at = moment(required=True)
    status = word("A stopped one has been given up on.", WEBHOOK_STATUSES, required=True)
    problem = text("Why it is failing or stopped.", example="It answered 410 (Gone).")
    next_attempt_at = moment("While it is failing.")


class CreatedWebhook(Webhook):
    secret = text("Verifies its messages. It is shown only here.", required=True)


class WebhookList(Answer):
    items = many(Webhook, required=True)


class Delivery(Answer):
    id = text("The `webhook-id` header of every attempt.", required=True)
    type = word("", (*MESSAGE_TYPES, TEST), required=True)
    created_at = moment("When what it tells of happened.", required=True)
    status = word("", DELIVERY_STATUSES, required=True)
    attempts = integer(required=True)
    attempted_at = moment("Of the latest attempt.")
    reply_status = integer("The HTTP status of the latest reply. Its body is never read.")
    problem = text("What went wrong with the latest attempt.")
    text = text("The start of the message.", required=True)


class DeliveryList(Answer):
    items = many(Delivery, "Newest first.", required=True)
