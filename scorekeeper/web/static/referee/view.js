// The referee's view: the trick above, and below it the cards that can be tapped.

import { playingOrder } from "../client/cards.js";
import { currentHand, DUMMY, hasDummy, nameOf } from "../client/table.js";
import { h } from "../shared/dom.js";
import { cardButtons, cardFace, deck } from "./deck.js";
import { holdingOf } from "./holding.js";
import { mayStand, playsSoFar } from "./plays.js";
import { tools } from "./tools.js";
import { trickOnTable, trickText } from "./trick.js";

const COMING = "Once the bids are in, tap the cards as they fall, and the hand scores itself.";

// The last card that was refused, and who leads where only the cards decide that.
let refused;
let chosenLeader;

export const isPlayable = ({ next }) => ["tricks", "pass", "play"].includes(next?.action);

/** What stands above the bids: the player's own cards, to bid on. */
export function beforePlay(session, game) {
  const hand = currentHand(game);
  const holding = holdingOf(session, hand, session.seat);
  return h(
    "div.before-play",
    holding
      ? h("div.suit", { role: "group", "aria-label": "Your cards" }, holding.cards.map(cardFace))
      : h("p.hint", COMING),
    tools(session, game, hand, holding),
  );
}

export function refereeView(session, game) {
  const hand = currentHand(game);
  const { action, seat, leader } = game.next;
  const settled = action === "play" ? seat : leader;
  const chosen = chosenLeader?.hand === hand.number ? chosenLeader.seat : undefined;
  const turn = settled ?? chosen;
  const isRefused = refused?.hand === hand.number && refused.play === game.next.play;
  return h(
    "div.referee",
    trickOnTable(game, hand, turn),
    h("div.prompt", h("p.clip", { "aria-live": "polite" }, trickText(game, turn)), brokenTag(game)),
    settled === undefined && session.mayScore && leaderChoice(session, game, hand),
    isRefused && refusal(session, game),
    // Until the lowest club is led, any seat may turn out to hold it.
    cardsToTap(session, game, hand, turn ?? session.seat),
    tools(session, game, hand, holdingOf(session, hand, session.seat)),
  );
}

function brokenTag({ next, rules }) {
  return (
    next.spades_broken && rules.lead_spades === "once_broken" && h("span.tag", "Spades broken")
  );
}

function leaderChoice(session, game, hand) {
  const choose = (seat) => () => ((chosenLeader = { hand: hand.number, seat }), session.changed());
  const button = (seat) =>
    h("button", { onclick: choose(seat) }, h("bdi.clip", nameOf(game, seat)));
  return h("div.row", playingOrder(game, hand).map(button));
}

function cardsToTap(session, game, hand, turn) {
  const gone = playsSoFar(session, game).map(({ card }) => card);
  const playsDummy =
    turn === DUMMY && hasDummy(game) && playingOrder(game, hand)[0] === session.seat;
  const mayPlay = turn !== undefined && (session.mayScore || turn === session.seat || playsDummy);
  const tap = (card) => play(session, game, turn, card);
  const holding = holdingOf(session, hand, playsDummy ? DUMMY : session.seat);
  if (!holding?.complete) {
    return deck(game.rules, tap, (card) => ({ gone: gone.includes(card), barred: !mayPlay }));
  }
  // Which cards are legal is known only for the moment at which the server said so.
  const isCurrent = holding.version === game.version && !session.outbox.writes.length;
  const isLegal = (card) => (isCurrent ? holding.legal.includes(card) : !session.live);
  const cards = holding.cards.filter((card) => !gone.includes(card));
  const buttons = cardButtons(cards, tap, (card) => ({ barred: !(mayPlay && isLegal(card)) }));
  return h(
    "div.held",
    { role: "group", "aria-label": playsDummy ? "The dummy's cards" : "Your cards" },
    buttons,
  );
}

function play(session, game, seat, card, stands) {
  refused = undefined;
  session.play(seat, card, stands).catch((problem) => {
    refused = { hand: game.next.hand, play: game.next.play, seat, card, problem };
    session.changed();
  });
}

function refusal(session, game) {
  const { seat, card, problem } = refused;
  const insist = () => play(session, game, seat, card, true);
  return h(
    "div.refusal.fault",
    h("p", { role: "alert" }, problem.detail),
    mayStand(session, problem) && h("button", { onclick: insist }, "It was really played"),
  );
}
