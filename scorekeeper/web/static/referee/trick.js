// The trick on the table, with each seat's bid and the tricks that it has won.

import { SUITS } from "../game/cards.js";
import { bidText } from "../game/phrases.js";
import { playingOrder } from "../client/cards.js";
import { nameOf, sideOf } from "../client/table.js";
import { h } from "../shared/dom.js";
import { count } from "../shared/words.js";
import { cardFace } from "./deck.js";

/** A finished trick stays on the table until the next is led. */
export function trickOnTable(game, hand, turn) {
  const { trick, last_trick: last } = game.next;
  const shown = trick?.plays.length ? trick : last;
  const best = shown?.winning ?? shown?.winner;
  const place = (seat) => {
    const card = shown?.plays.find((play) => play.seat === seat)?.card;
    const entry = hand.seats[seat];
    const marks = [seat === turn && "to-play", seat === best && "best", shown === last && "over"];
    return h(
      `li.place.side-${sideOf(game, seat)}`,
      { class: marks.filter(Boolean).join(" ") },
      card ? cardFace(card) : h("span.space"),
      h(
        "div",
        h("bdi.clip", nameOf(game, seat)),
        h("small", { class: entry.nil_failed_in_trick && "loss" }, wonText(entry)),
      ),
    );
  };
  return h("ul.trick", { "aria-label": "The trick" }, playingOrder(game, hand).map(place));
}

function wonText(entry) {
  const won = entry.won ?? 0;
  return entry.kind ? `${won} of ${bidText(entry)}` : `${won} won`;
}

export function trickText(game, turn) {
  const { trick, last_trick: last, action, seat, cards_to_pass: passed } = game.next;
  if (action === "pass") return `${nameOf(game, seat)} to pass ${count(passed, "card")}`;
  if (turn === undefined) return "Who leads the lowest club?";
  const name = nameOf(game, turn);
  if (trick?.plays.length) return `${name} to play, ${SUITS[trick.suit].name} led`;
  return last ? `${name} won trick ${last.number}, and leads` : `${name} leads`;
}
