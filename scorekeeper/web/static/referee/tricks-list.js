// Every card of the hand so far, any of which the scorer can put right.

import { cardName } from "../game/cards.js";
import { nameOf } from "../client/table.js";
import { attempt } from "../shared/actions.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { cardButtons, deck } from "./deck.js";

export async function openTricks(session, number) {
  const game = session.recorded;
  const hand = await session.request("GET", `/hands/${number}`);
  openDialog(`The cards of hand ${number}`, (close) => {
    const place = (play) => {
      const replace = () => (close(), openReplacement(session, game, hand, play));
      const card = cardButtons([play.card], replace, () => ({ barred: !session.mayScore }));
      return h("div", card, h("bdi.clip", nameOf(game, play.seat, hand)));
    };
    const row = (trick) =>
      h(
        "li",
        h("b", trick.number),
        trick.plays.map(place),
        h("span.hint", winnerText(game, hand, trick)),
      );
    return [
      session.mayScore && h("p.hint", "Tap a card that was entered wrongly."),
      h("ol.tricks", hand.tricks.map(row)),
    ];
  });
}

function winnerText(game, hand, { winner }) {
  return winner === undefined ? "" : `${nameOf(game, winner, hand)} won`;
}

function openReplacement(session, game, hand, { play, seat, card: wrong }) {
  const gone = hand.tricks.flatMap(({ plays }) => plays.map(({ card }) => card));
  const path = `/hands/${hand.number}/plays/${play}`;
  const { version } = game;
  openDialog(`In place of the ${cardName(wrong)}`, (close) => {
    const send = (method, at, body) =>
      attempt(
        "That does not fit",
        async () => (await session.change(method, at, { body, version }), close()),
      );
    const replace = (card) => send("PUT", `${path}?correct=true`, { seat, card });
    return [
      deck(game.rules, replace, (card) => ({ gone: gone.includes(card) })),
      h("button", { onclick: () => send("DELETE", path) }, "Take back this card and all after it"),
    ];
  });
}
