// The numbers, under the thumb. Keys never move; those that do not apply are dimmed.

/** @import { Game } from "../client/openapi.js" */
/** @import { Attributes, Child } from "../shared/dom.js" */

import { h } from "../shared/dom.js";
import { oncePerTap } from "../shared/double-tap.js";
import { range } from "../shared/words.js";

/** @typedef {(() => unknown) | false | undefined} Press What a key does, if it applies. */

const ROWS = 3;
const MIN_COLUMNS = 5;

/**
 * Builds a key. It is dimmed rather than disabled, so that it keeps the focus as the turn moves on.
 * @param {Child} text
 * @param {Press} onPress
 * @param {Attributes} [attributes]
 */
export function key(text, onPress, attributes = {}) {
  const onclick = onPress ? oncePerTap(onPress) : null;
  const state = { type: "button", "aria-disabled": !onPress, onclick };
  return h("button", { ...state, ...attributes }, h("span.clip", text));
}

/**
 * Builds the keypad, in three rows at most however many tricks a hand has.
 * @param {Game} game
 * @param {{numbers: number[], onNumber: (number: number) => void, onClear: Press}} keys
 */
export function keypad(game, { numbers, onNumber, onClear }) {
  const keys = [
    ...range(0, game.tricks_per_hand).map((number) =>
      key(number, numbers.includes(number) && (() => onNumber(number))),
    ),
    key("Clear", onClear, { class: "word" }),
  ];
  const columns = Math.max(MIN_COLUMNS, Math.ceil(keys.length / ROWS));
  return h(`div.keypad.across-${columns}`, { role: "group", "aria-label": "Keypad" }, keys);
}

/**
 * Builds the line above the keys or the cards: a question, and anything that stands beside it.
 * @type {(question: Child, aside: Child) => HTMLElement}
 */
export function promptLine(question, aside) {
  const live = { "aria-live": "polite", "aria-atomic": true };
  return h("div.prompt", h("p.phrase.clip", live, question), aside);
}
