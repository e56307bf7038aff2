// The numbers, under the thumb. Keys never move; those that do not apply are dimmed.

import { h } from "../shared/dom.js";
import { range } from "../shared/words.js";

/** Dimmed rather than disabled, so that a key keeps the focus as the turn moves on. */
export function key(text, onPress, attributes = {}) {
  const state = { type: "button", "aria-disabled": !onPress, onclick: onPress || null };
  return h("button", { ...state, ...attributes }, h("span.clip", text));
}

export function keypad(game, { numbers, onNumber, onClear }) {
  const number = (value) => key(value, numbers.includes(value) && (() => onNumber(value)));
  return h(
    "div.keypad",
    { role: "group", "aria-label": "Keypad" },
    range(0, game.tricks_per_hand).map(number),
    key("Clear", onClear, { class: "word" }),
  );
}
