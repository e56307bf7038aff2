// Cards to look at and to tap.

/** @import { Rules } from "../client/openapi.js" */

import { cardName, cardsOf } from "../client/cards.js";
import { JOKERS, rankOf, SUITS } from "../game/cards.js";
import { h } from "../shared/dom.js";
import { oncePerTap } from "../shared/double-tap.js";

/**
 * @typedef {object} CardState
 * @property {boolean} [gone] It has been played, and looks it.
 * @property {boolean} [barred] It cannot be tapped. By default, a card that has gone cannot.
 * @property {boolean} [chosen]
 * @property {string} [note] A few letters in its corner, such as "×2".
 */

/** @typedef {(card: string, position: number) => unknown} OnTap */
/** @typedef {(card: string, position: number) => CardState} StateOf */

/**
 * Returns how many of each card the deck holds.
 * @param {Rules} rules
 */
export const copiesOfEach = (rules) => rules.decks ?? 1;

/**
 * Sorts cards as the deck shows them: a suit at a time, and highest first.
 * @type {(rules: Rules, cards: readonly string[]) => string[]}
 */
export function sorted(rules, cards) {
  const order = Object.keys(SUITS).flatMap((suit) => cardsOf(rules, suit));
  return [...cards].sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

/** @param {string} card */
function face(card) {
  if (JOKERS[card]) return h("b.joker", card === "BJ" ? "Big" : "Little", h("small", "joker"));
  return [h("b", rankOf(card)), h("span", SUITS[card[1]].symbol)];
}

/** @param {string} card */
const colour = (card) => ("HD".includes(card[1]) || card === "BJ" ? "red" : "black");

/** @param {string} card */
export function cardFace(card) {
  return h(`span.face.${colour(card)}`, { role: "img", "aria-label": cardName(card) }, face(card));
}

/**
 * Shows cards side by side in one row, as they are held.
 * @type {(label: string, cards: readonly string[]) => HTMLElement}
 */
export const fan = (label, cards) =>
  h("div.fan", { role: "group", "aria-label": label }, cards.map(cardFace));

/** @type {(card: string, onTap: () => unknown, state: CardState) => HTMLElement} */
export function cardButton(card, onTap, { gone, barred = gone, chosen, note }) {
  const attributes = {
    type: "button",
    class: gone && "gone",
    "aria-label": cardName(card) + (gone ? ", played" : ""),
    "aria-description": note,
    "aria-disabled": Boolean(barred),
    "aria-pressed": chosen,
    onclick: barred ? null : oncePerTap(onTap),
  };
  return h(`button.face.${colour(card)}`, attributes, face(card), note && h("i", note));
}

/** @type {(cards: readonly string[], onTap: OnTap, stateOf: StateOf) => HTMLElement[]} */
const cardButtons = (cards, onTap, stateOf) =>
  cards.map((card, at) => cardButton(card, () => onTap(card, at), stateOf(card, at)));

/**
 * Shows the whole deck, a suit at a time. A card is always in the same place.
 * @type {(rules: Rules, onTap: OnTap, stateOf: StateOf) => HTMLElement}
 */
export function deck(rules, onTap, stateOf) {
  const suits = Object.entries(SUITS).map(([suit, { name }]) =>
    h(
      "div.suit",
      { role: "group", "aria-label": name },
      cardButtons(cardsOf(rules, suit), onTap, stateOf),
    ),
  );
  return h("div.deck", suits);
}

/**
 * Shows one seat's cards, large, in three rows.
 * @type {(label: string, cards: readonly string[], onTap: OnTap, stateOf: StateOf) => HTMLElement}
 */
export function heldCards(label, cards, onTap, stateOf) {
  return h("div.held", { role: "group", "aria-label": label }, cardButtons(cards, onTap, stateOf));
}
