// Every card of a hand so far, any of which the scorer can put right.

/** @import { Game, HandWithTricks, Play, Trick } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { cardName } from "../client/cards.js";
import { handNumber, nameOf } from "../client/table.js";
import { playerNames } from "../game/names.js";
import { nameTag } from "../game/totals.js";
import { openLiveDialog, refresh } from "../pad/live.js";
import { attempt, openMenu } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { range } from "../shared/words.js";
import { cardButton, copiesOfEach, deck } from "./deck.js";
import { handWithTricks, playsIn } from "./plays.js";

/**
 * Opens the list of a hand's tricks, which follows the play. It has a row for every trick from the
 * start, so that no card moves as more are played.
 * @type {(session: Session, number: number) => Promise<void>}
 */
export async function openTricks(session, number) {
  await refresh(session, `/hands/${number}`);
  openLiveDialog(`The cards of hand ${handNumber(session.game, number)}`, () => {
    const hand = handWithTricks(session, number);
    if (!hand) return null;
    const rows = range(1, session.game.tricks_per_hand).map((trick) =>
      h("li", h("b", trick), trickCards(session, hand, hand.tricks[trick - 1])),
    );
    return [
      session.mayScore && h("p.hint", "Tap a card that was entered wrongly."),
      h("ol.tricks", rows),
    ];
  });
}

/** @type {(session: Session, hand: HandWithTricks, trick: Trick | undefined) => HTMLElement[]} */
function trickCards(session, hand, trick) {
  const { game } = session;
  return (trick?.plays ?? []).map((play) => {
    const hasWon = play.seat === trick?.winner;
    const replace = () => openReplacement(session, hand.number, play);
    return h(
      "div",
      { class: hasWon && "best" },
      cardButton(play.card, replace, { barred: !session.mayScore }),
      nameTag(nameOf(game, play.seat, hand), playerNames(game, hand)),
      hasWon && h("span.unseen", " won"),
    );
  });
}

/** @type {(game: Game, hand: HandWithTricks, play: Play) => string} */
function playText(game, hand, { play, seat, card }) {
  const trick = Math.ceil(play / hand.seats.length);
  return `${nameOf(game, seat, hand)}'s ${cardName(card)} in trick ${trick}`;
}

/**
 * Asks which card a play really was. One that was entered for another play changes places with it.
 * @type {(session: Session, number: number, wrong: Play) => void}
 */
function openReplacement(session, number, wrong) {
  const path = `/hands/${number}/plays/${wrong.play}`;
  openLiveDialog(`In place of the ${cardName(wrong.card)}`, (close) => {
    const { game } = session;
    const hand = handWithTricks(session, number);
    const plays = hand ? playsIn(hand) : [];
    if (!hand || plays[wrong.play - 1]?.card !== wrong.card) {
      return h("p", "That card has been changed or taken back.");
    }
    /** @type {(method: string, at: string, body?: object) => Promise<void>} */
    const send = (method, at, body) =>
      attempt("That does not fit", async () => {
        await session.change(method, at, { body, version: session.recorded.version });
        close();
      });
    /** @type {(card: string, other?: Play) => Promise<void>} */
    const replace = (card, other) =>
      send("PUT", `${path}?correct=true`, { seat: wrong.seat, card, swap_with: other?.play });
    /** @param {string} card */
    const playsOf = (card) => plays.filter((play) => play.card === card);
    /** @param {string} card */
    const isGone = (card) => playsOf(card).length >= copiesOfEach(game.rules);
    /** @param {string} card */
    const choose = (card) => {
      if (!playsOf(card).length) return replace(card);
      /** @type {[string, () => unknown][]} */
      const swaps = playsOf(card).map((other) => [
        `Swap it with ${playText(game, hand, other)}`,
        () => replace(card, other),
      ]);
      return openMenu(`The ${cardName(card)} was played too`, [
        ...swaps,
        !isGone(card) && ["It was the other copy", () => replace(card)],
      ]);
    };
    return [
      h("p.hint", "Tap the right card. If it was played too, the two can change places."),
      deck(game.rules, choose, (card) => ({ gone: isGone(card), barred: card === wrong.card })),
      h("button", { onclick: () => send("DELETE", path) }, "Take back this card and all after it"),
    ];
  });
}
