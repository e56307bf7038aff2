// Takes back the latest change, after saying what that was.

import { nameOf } from "../client/table.js";
import { newKey } from "../shared/api.js";
import { confirmThen, openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { clock } from "../shared/words.js";

const PAGE = 50;

export function undo(session) {
  if (session.isSent && !session.isOffline) return undoRecorded(session);
  const entry = session.lastEntry;
  if (!entry) return session.undo();
  confirmThen("Undo this?", `${entry.says}.`, "Undo", () => session.undo());
}

async function undoRecorded(session) {
  const game = session.recorded;
  const undone = new Set();
  for await (const event of latestFirst(session, game.version)) {
    if (event.kind === "undone") undone.add(event.undoes);
    else if (event.kind !== "created" && !undone.has(event.version)) {
      const options = { version: game.version, key: newKey() };
      const takeBack = () => session.change("POST", "/undo", options);
      return confirmThen("Undo this?", eventText(game, event), "Undo", takeBack);
    }
  }
  openDialog("Undo", () => h("p", "There is nothing to undo."));
}

export async function openHistory(session) {
  const game = session.recorded;
  const rows = [];
  for await (const event of latestFirst(session, game.version)) {
    rows.push(h("li", h("time.hint", clock(event.at)), eventText(game, event)));
  }
  openDialog("History", () => h("ol.history", { tabindex: 0 }, rows));
}

async function* latestFirst(session, version) {
  for (let last = version; last > 0; last -= PAGE) {
    const after = Math.max(0, last - PAGE);
    const { items } = await session.request("GET", `/events?after=${after}&limit=${last - after}`);
    yield* items.reverse();
  }
}

function eventText(game, { text, seat }) {
  if (seat === undefined) return text;
  const named = (found) =>
    found[0] === "S" ? nameOf(game, seat) : `${game.players[seat].name}'s seat`;
  return text.replace(/[Ss]eat \d/, named);
}
