// The trick on the table, with each seat's bid and the tricks that it has won.

/** @import { Hand } from "../client/openapi.js" */
/** @import { GameInPlay } from "./turns.js" */

import { playingOrder } from "../client/cards.js";
import { nameOf, sideOf } from "../client/table.js";
import { playerNames } from "../game/names.js";
import { nameTag } from "../game/totals.js";
import { h } from "../shared/dom.js";
import { cardFace } from "./deck.js";
import { wonText } from "./turns.js";

/**
 * Shows the trick. A finished one stays on the table until the next is led.
 * @type {(game: GameInPlay, hand: Hand, turn: number | undefined) => HTMLElement}
 */
export function trickOnTable(game, hand, turn) {
  const { trick, last_trick: last } = game.next;
  const shown = trick?.plays.length ? trick : last;
  const best = shown?.winning ?? shown?.winner;
  const places = playingOrder(game, hand).map((seat) => {
    const card = shown?.plays.find((play) => play.seat === seat)?.card;
    const entry = hand.seats[seat];
    const marks = [seat === turn && "to-play", seat === best && "best", shown === last && "over"];
    return h(
      `li.place.side-${sideOf(game, seat) ?? hand.declarer}`,
      { class: marks },
      card ? cardFace(card) : h("span.space"),
      nameTag(nameOf(game, seat), playerNames(game)),
      h("small", { class: entry.nil_failed_in_trick && "loss" }, wonText(game, hand, entry)),
    );
  });
  return h(`ul.trick.of-${places.length}`, { "aria-label": "The trick" }, places);
}
