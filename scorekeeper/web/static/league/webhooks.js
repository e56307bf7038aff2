// Where a league's results are posted: Discord, Slack, or a program of its own.

/** @import { Delivery, Webhook } from "../client/openapi.js" */
/** @import { League } from "./session.js" */

import { action } from "../shared/actions.js";
import { confirmThen, openDialog, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { checkbox, field, fold, select, textInput } from "../shared/forms.js";
import { clock, count, day, dayAndTime, dotted } from "../shared/words.js";
import { route } from "./session.js";
import { empty, heading } from "./widgets.js";

const SHOWN_AT_FIRST = 3;
// A delivery is no change to the league, so its stream says nothing of one.
const [BUSY_REFRESH_MS, QUIET_REFRESH_MS] = [1500, 5000];
/** @type {Record<string, string>} */
const FORMATS = { discord: "Discord", slack: "Slack", json: "Signed JSON" };
/** @type {Record<string, string>} */
const EVENTS = {
  "game.finished": "Results",
  "game.corrected": "Corrections",
  "round.drawn": "New rounds",
  "result.disputed": "Disputes",
  "result.upheld": "Disputed results that stand",
  "season.finished": "The end of an event",
  "import.finished": "Imports",
};
/** @type {Record<string, string>} */
const STATUSES = { pending: "Waiting", delivered: "Delivered", failed: "Not delivered" };
const WHERE =
  "In Discord, open the channel's settings, then Integrations, Webhooks, and copy the webhook's " +
  "URL. In Slack, add an incoming webhook to the channel.";

/** @type {number | undefined} */
let timer;

/** @param {League} league */
export async function webhooksView(league) {
  const { items } = await league.get("/webhooks");
  const lists = await Promise.all(
    items.map(({ id }) => league.get(route("webhooks", id, "deliveries"))),
  );
  const isBusy = items.some(
    ({ status }, at) => status === "active" && lists[at].items.some((d) => d.status === "pending"),
  );
  if (items.length) refreshAfter(league, isBusy ? BUSY_REFRESH_MS : QUIET_REFRESH_MS);
  return [
    heading(
      "Post to a chat",
      action("Add a channel", () => openNew(league), "button.primary"),
    ),
    items.length
      ? items.map((webhook, at) => webhookCard(league, webhook, lists[at].items))
      : empty("Results can post themselves to Discord or Slack", WHERE),
  ];
}

/**
 * Draws the page again after a while, and goes on trying for as long as it shows a webhook.
 * @param {League} league
 * @param {number} ms
 */
function refreshAfter(league, ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (!document.querySelector(".webhook")) return;
    refreshAfter(league, QUIET_REFRESH_MS);
    if (!document.hidden) league.refresh();
  }, ms);
}

/** @type {(league: League, webhook: Webhook, deliveries: Delivery[]) => HTMLElement} */
function webhookCard(league, webhook, deliveries) {
  const { id, url, format, events, created_at } = webhook;
  /** @param {Delivery} delivery */
  const resend = (delivery) =>
    league.change("POST", route("webhooks", id, "deliveries", delivery.id, "resend"));
  const test = () => league.change("POST", route("webhooks", id, "test"));
  const remove = () =>
    confirmThen("Remove this channel?", "Nothing more is posted there.", "Remove it", () =>
      league.change("DELETE", route("webhooks", id)),
    );
  /** @param {Delivery[]} some */
  const list = (some) =>
    h(
      "ul.lines.deliveries",
      some.map((delivery) => deliveryLine(delivery, () => resend(delivery))),
    );
  // The address is a password, so only enough is shown to tell one from another.
  const where = url && `${url.split(/[/?]/)[2]} …${url.slice(-4)}`;
  const earlier = deliveries.slice(SHOWN_AT_FIRST);
  return h(
    "section.webhook.card.stack.tight",
    { "data-key": id },
    h("h3", FORMATS[format] ?? format),
    h("p.hint", dotted(where, `added ${day(created_at)}`)),
    h("p.hint", events.map((type) => EVENTS[type] ?? type).join(" · ")),
    trouble(webhook),
    h("div.row", action("Send a test", test), action("Remove", remove)),
    deliveries.length > 0 && list(deliveries.slice(0, SHOWN_AT_FIRST)),
    earlier.length > 0 && fold("Earlier messages", list(earlier)),
  );
}

/** @param {Webhook} webhook */
function trouble({ status, problem, next_attempt_at: next }) {
  if (status === "active") return null;
  if (status === "stopped") {
    const advice = "If it works again, send a test, and everything that it missed is posted.";
    return h("p.fault", `Posting to this address has been given up. ${problem} ${advice}`);
  }
  const when = next ? ` The next try is on ${day(next)} at ${clock(next)}.` : "";
  return h("p.notice", `Messages are not getting through. ${problem}${when}`);
}

/** @type {(delivery: Delivery, resend: () => unknown) => HTMLElement} */
function deliveryLine({ id, text, status, created_at, attempts, reply_status }, resend) {
  const about = dotted(
    STATUSES[status] ?? status,
    dayAndTime(created_at),
    attempts > 1 && count(attempts, "try", "tries"),
    reply_status && `reply ${reply_status}`,
  );
  return h(
    "li",
    { "data-key": id },
    h("div", h("p", text), h("p.hint", { class: status === "failed" && "loss" }, about)),
    attempts > 0 && action("Send again", resend, "button.quiet"),
  );
}

/** @param {League} league */
function openNew(league) {
  const typing = { required: true, autofocus: true, inputmode: "url", autocomplete: "off" };
  const boxes = Object.keys(EVENTS).map((type) => ({ type, box: checkbox(null, true) }));
  const format = select("format", [["", "As suits the address"], ...Object.entries(FORMATS)]);
  /** @param {{url: string, format: string}} typed */
  async function onSubmit(typed) {
    const chosen = boxes.filter(({ box }) => box.checked).map(({ type }) => type);
    const events = chosen.length < boxes.length ? chosen : undefined;
    const body = { url: typed.url, format: typed.format || undefined, events };
    const made = await league.change("POST", "/webhooks", body);
    if (made.format === "json") showSecret(made.secret);
  }
  openForm(
    "Add a channel",
    { action: "Add it", onSubmit },
    field("Webhook address", textInput("url", "", typing), WHERE),
    fold(
      "What to post",
      boxes.map(({ type, box }) => field(EVENTS[type], box)),
      field("Format", format),
    ),
  );
}

/** @param {string} secret */
function showSecret(secret) {
  const hint = "Your program verifies each message with this. It is not shown again.";
  const input = textInput(null, secret, { readonly: true, onfocus: () => input.select() });
  openDialog("Keep this secret", () => field("Signing secret", input, hint));
}
