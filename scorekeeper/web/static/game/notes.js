// What the table must keep in mind during a hand, for every tab of the pad and for the scoreboard.

/** @import { Game } from "../client/openapi.js" */

import { h } from "../shared/dom.js";
import { outlook } from "./outlook.js";
import { notePhrases } from "./phrases.js";

/**
 * Lists the rulings on the hand in play with what each side now needs, who claimed a misdeal, and
 * the dummy's cards. Returns null if there is nothing to say.
 * @param {Game} game
 */
export function tableNotes(game) {
  const notes = notePhrases(game).map(({ side, lead, text }) =>
    h("li", { class: side !== undefined && `side-${side}` }, lead && h("b", lead), " ", text),
  );
  return notes.length ? h("ul.notes", { "aria-label": "This hand", tabindex: 0 }, notes) : null;
}

const MAX_SENTENCES = 4;

/**
 * Shows the most pressing of what the next hand can decide. Returns null if there is nothing.
 * @param {Game} game
 */
export function tableOutlook(game) {
  const items = outlook(game)
    .slice(0, MAX_SENTENCES)
    .map((sentence) => h("li", sentence));
  return items.length ? h("ul.outlook", { "aria-label": "What is at stake" }, items) : null;
}
