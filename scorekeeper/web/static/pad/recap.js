// The last hand in a few words, above the one in play.

import { h } from "../shared/dom.js";
import { signed } from "../shared/words.js";
import { handNotes, STATUSES } from "./ledger.js";

export function recap(game) {
  const hand = game.hands.filter(({ number }) => number !== game.next?.hand).at(-1);
  if (!hand) return h("p.empty", game.rules_summary);
  const side = ({ side, points, lines }) =>
    h(
      `li.side-${side}`,
      h("strong", h("span.unseen", game.sides[side].name), signed(points)),
      h("span", lines.map(({ text }) => text).join(" · ")),
    );
  return h(
    "section.last-hand",
    h("h2", `Hand ${hand.number}`, STATUSES[hand.status] && `: ${STATUSES[hand.status]}`),
    hand.status === "scored" && h("ul", hand.sides.map(side)),
    handNotes(game, hand).map((text) => h("p.notice", text)),
  );
}
