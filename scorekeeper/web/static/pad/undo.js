// The game's history, and taking back its latest change after saying what that was.

/** @import { Event, EventList, Game } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { cardName } from "../client/cards.js";
import { inPlayOrder } from "../game/names.js";
import { changeText } from "../game/phrases.js";
import { NoSignal, newKey } from "../shared/api.js";
import { confirmThen, openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { clock } from "../shared/words.js";

const PAGE = 50;
const NOT_UNDOABLE = ["created", "undone", "rematch_started"];

/** @param {Session} session */
export async function undo(session) {
  try {
    if (session.isSent && !session.isOffline) return await undoRecorded(session);
  } catch (error) {
    // The phone may not have noticed yet that it has no signal.
    if (!(error instanceof NoSignal)) throw error;
  }
  const entry = session.lastEntry;
  // With nothing to take back, the session says why.
  if (!entry) return session.undo();
  const { says, seen, result, effect } = entry;
  const number = effect.hand;
  const change =
    effect.report && seen && result
      ? changeText(session.game, { ...seen, number }, { ...result, number })
      : "";
  return confirmThen("Undo this?", `${says}. ${change}`, "Undo", () => session.undo());
}

/** @param {Session} session */
async function undoRecorded(session) {
  const game = session.recorded;
  const undone = new Set();
  for await (const event of latestFirst(session, game.version)) {
    undone.add(event.undoes);
    if (NOT_UNDOABLE.includes(event.kind) || undone.has(event.version)) continue;
    const options = { version: game.version, key: newKey() };
    const takeBack = () => session.change("POST", "/undo", options);
    return confirmThen("Undo this?", withCardNamed(game, event), "Undo", takeBack);
  }
  return openDialog("Undo", () => h("p", "There is nothing to undo."));
}

/** @param {Session} session */
export async function openHistory(session) {
  const game = session.recorded;
  /** @type {HTMLElement[]} */
  const rows = [];
  for await (const event of latestFirst(session, game.version)) {
    rows.push(h("li", h("time.hint", clock(event.at)), eventText(game, event)));
  }
  openDialog("History", () => h("ol.history", { tabindex: 0 }, rows));
}

/**
 * @param {Session} session
 * @param {number} version
 */
async function* latestFirst(session, version) {
  for (let last = version; last > 0; last -= PAGE) {
    const after = Math.max(0, last - PAGE);
    /** @type {EventList} */
    const { items } = await session.request("GET", `/events?after=${after}&limit=${last - after}`);
    yield* items.reverse();
  }
}

/** @type {(game: Game, event: Event) => string} */
const eventText = (game, { hand, text }) => (hand ? inPlayOrder(game, text) : text);

/**
 * Words an event, and names its card if that is still on the table. The history names no card, but
 * one that is about to be taken back is still on the table.
 * @type {(game: Game, event: Event) => string}
 */
function withCardNamed(game, event) {
  const { hand, trick, last_trick: last } = game.next ?? {};
  const onTable = hand === event.hand ? [...(last?.plays ?? []), ...(trick?.plays ?? [])] : [];
  const card = onTable.find(({ play }) => play === event.play)?.card;
  const text = eventText(game, event);
  return card ? text.replace("played a card", `played the ${cardName(card)}`) : text;
}
