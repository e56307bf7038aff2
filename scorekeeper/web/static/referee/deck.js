// Cards to look at and to tap.

import { cardsOf } from "../client/cards.js";
import { cardName, JOKERS, SUITS } from "../game/cards.js";
import { h } from "../shared/dom.js";

function face(card) {
  if (JOKERS[card]) return h("b.joker", card === "BJ" ? "Big" : "Little", h("small", "joker"));
  return [h("b", card[0] === "T" ? "10" : card[0]), h("span", SUITS[card[1]].symbol)];
}

const colour = (card) => ("HD".includes(card[1]) || card === "BJ" ? "red" : "black");

export function cardFace(card) {
  return h(`span.face.${colour(card)}`, { role: "img", "aria-label": cardName(card) }, face(card));
}

/** `state(card)` may answer {gone, barred, chosen}. A card that is gone or barred cannot be tapped. */
export function cardButtons(cards, onTap, state) {
  return cards.map((card) => {
    const { gone, barred, chosen } = state(card);
    const attributes = {
      type: "button",
      class: gone && "gone",
      "data-key": card,
      "aria-label": cardName(card) + (gone ? ", played" : ""),
      "aria-disabled": Boolean(gone || barred),
      "aria-pressed": chosen,
      onclick: gone || barred ? null : () => onTap(card),
    };
    return h(`button.face.${colour(card)}`, attributes, face(card));
  });
}

/** The whole deck, a suit at a time. A card is always in the same place. */
export function deck(rules, onTap, state) {
  const suit = ([letter, { name }]) =>
    h(
      "div.suit",
      { role: "group", "aria-label": name },
      cardButtons(cardsOf(rules, letter), onTap, state),
    );
  return h("div.deck", Object.entries(SUITS).map(suit));
}
