// The last hand in a few words, above the one in play.

import { handPoints } from "../game/totals.js";
import { h } from "../shared/dom.js";
import { handNotes, STATUSES } from "./ledger.js";

export function recap(game) {
  const hand = game.hands.filter(({ number }) => number !== game.next?.hand).at(-1);
  if (!hand) return h("p.empty", game.rules_summary);
  return h(
    "section.last-hand",
    h("h2", `Hand ${hand.number}`, STATUSES[hand.status] && `: ${STATUSES[hand.status]}`),
    hand.status === "scored" && handPoints(game, hand),
    handNotes(game, hand).map((text) => h("p.notice", text)),
  );
}
