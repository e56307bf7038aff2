// The referee's view: the trick above, and below it the cards that can be tapped.

import { playingOrder } from "../game/projection.js";
import { currentHand, DUMMY, handOf, hasDummy, nameOf } from "../game/table.js";
import { attempt } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count } from "../shared/words.js";
import { cardButtons, deck } from "./deck.js";
import { claimMisdeal, enterCards, forgetCards, holdingOf, passCards } from "./holding.js";
import { mayStand, playsSoFar, playWrite } from "./plays.js";
import { trickOnTable, trickText } from "./trick.js";
import { openTricks } from "./tricks-list.js";

// The last card that was refused, and who leads where only the cards decide that.
let refused;
let chosenLeader;

export function refereeView(session, game, showBids) {
  const hand = currentHand(game);
  const holding = session.seat === undefined ? undefined : holdingOf(session, hand, session.seat);
  const tools = h("div.tools", toolButtons(session, game, hand, holding));
  if (game.next.action === "bid" || game.next.action === "draw") {
    return h(
      "div.referee",
      h(
        "p.empty",
        "Once the bids are in, tap the cards here as they fall, and the hand scores itself.",
      ),
      tools,
      holding &&
        h(
          "div.held",
          cardButtons(holding.cards, null, () => ({ barred: true })),
        ),
      h("button.primary", { onclick: showBids }, "Go to the bids"),
    );
  }
  const turn = turnOf(session, game, hand);
  const isRefused = refused?.hand === hand.number && refused.play === game.next.play;
  return h(
    "div.referee",
    trickOnTable(game, hand, turn),
    h("div.prompt", h("p.clip", { "aria-live": "polite" }, trickText(game, turn)), brokenTag(game)),
    turn === undefined && session.mayScore && leaderChoice(session, game, hand),
    isRefused && refusal(session, game),
    cardsToTap(session, game, hand, turn),
    tools,
  );
}

function turnOf(session, game, hand) {
  const { action, seat, leader } = game.next;
  const known = action === "play" ? seat : leader;
  return (
    known ?? session.seat ?? (chosenLeader?.hand === hand.number ? chosenLeader.seat : undefined)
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
  const seat = playsDummy ? DUMMY : session.seat;
  const holding = seat === undefined ? undefined : holdingOf(session, hand, seat);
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
  session.outbox.add(playWrite(game, seat, card, stands)).catch((problem) => {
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

function toolButtons(session, game, hand, holding) {
  const { seat, mayScore } = session;
  const tool = (text, action) => h("button.quiet", { onclick: () => attempt(text, action) }, text);
  const begun = game.next.play > 1;
  const pass = hand.passes?.find((owed) => owed.seat === seat && !owed.recorded);
  const isDeclarer = hasDummy(game) && hand.declarer === seat;
  const mayShowDummy =
    hasDummy(game) && begun && !hand.seats[DUMMY].cards_known && (mayScore || isDeclarer);
  const known = begun ? [] : hand.seats.filter((entry) => entry.cards_known);
  return [
    mayScore && begun && tool("Take back", () => takeBack(session, game)),
    handOf(session.recorded, hand.number) &&
      begun &&
      tool("All tricks", () => openTricks(session, hand.number)),
    seat !== undefined &&
      !hand.seats[seat].cards_known &&
      tool("Enter my cards", () => enterCards(session, game, seat, "Your cards, as dealt")),
    mayShowDummy &&
      tool("Enter the dummy", () =>
        enterCards(session, game, DUMMY, "The dummy's cards, as dealt"),
      ),
    holding &&
      pass &&
      !begun &&
      tool(`Pass ${count(pass.count, "card")}`, () =>
        passCards(session, game, seat, holding, pass.count),
      ),
    holding?.may_claim_misdeal && tool("Claim a misdeal", () => claimMisdeal(session, game, seat)),
    mayScore &&
      known.map((entry) =>
        tool(`Forget ${nameOf(game, entry.seat)}'s cards`, () =>
          forgetCards(session, game, entry.seat),
        ),
      ),
  ];
}

async function takeBack(session, game) {
  const unsent = session.outbox.writes.at(-1);
  if (unsent) return unsent.effect.play && session.outbox.withdraw(unsent);
  const { hand, play } = game.next;
  await session.change("DELETE", `/hands/${hand}/plays/${play - 1}`, { version: game.version });
}
