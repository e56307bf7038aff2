// The referee's view: the trick above, and below it the cards that can be tapped. Whatever comes
// and goes stands above the cards, so that they never move.

/** @import { Hand, Pass } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Refusal } from "../shared/faults.js" */
/** @import { Holding } from "./holding.js" */
/** @import { GameInPlay } from "./turns.js" */

import { cardName, playingOrder } from "../client/cards.js";
import { currentHand, DUMMY, hasDummy, nameOf } from "../client/table.js";
import { copiesIn } from "../game/cards.js";
import { playerNames } from "../game/names.js";
import { nameTag } from "../game/totals.js";
import { promptLine } from "../pad/keypad.js";
import { perSession, putNow } from "../pad/live.js";
import { action } from "../shared/actions.js";
import { confirmThen, openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { absorbDoubleTap } from "../shared/double-tap.js";
import { refusalText } from "../shared/faults.js";
import { count } from "../shared/words.js";
import { copiesOfEach, deck, heldCards, sorted } from "./deck.js";
import { cardsToPass, forgetCards, holdingOf } from "./holding.js";
import { mayStand, playsSoFar } from "./plays.js";
import { tools } from "./tools.js";
import { trickOnTable } from "./trick.js";
import { beforePassing, hasBegun, passOf, passText, startingCards, turnText } from "./turns.js";

/**
 * What this phone has chosen or been told in the hand in play, that the game does not record.
 * @typedef {object} Choices
 * @property {number} [leader] Who leads, where only the cards decide that.
 * @property {boolean} [skipsPass]
 * @property {Set<number>} passing The positions of the cards picked for the partner.
 * @property {{play?: number, seat: number, card: string, problem: Refusal}} [refused]
 */

/** @type {(session: Session) => {hand?: number, choices?: Choices}} */
const stateOf = perSession(() => ({}));

/** @type {(session: Session, hand: number) => Choices} */
function choicesIn(session, hand) {
  const state = stateOf(session);
  if (state.hand !== hand || !state.choices) state.choices = { passing: new Set() };
  state.hand = hand;
  return state.choices;
}

/** @type {(session: Session, game: GameInPlay) => HTMLElement} */
export function refereeView(session, game) {
  const hand = currentHand(game);
  const holding = holdingOf(session, hand, session.seat);
  const pass = passOf(hand, session.seat);
  const mustPass = holding?.dealt && pass && !pass.recorded && !hasBegun(game);
  const skips = choicesIn(session, hand.number).skipsPass;
  return h(
    "div.referee",
    mustPass && !skips ? passing(session, game, holding, pass) : playing(session, game, hand),
  );
}

/**
 * Shows a question about a seat. If it is too long, only the seat's name is cut short.
 * @type {(game: GameInPlay, seat: number | undefined, question: string, aside: Child) => HTMLElement}
 */
function prompt(game, seat, question, aside) {
  const name = seat === undefined ? "" : nameOf(game, seat);
  const at = name ? question.indexOf(name) : -1;
  const [before, after] = [question.slice(0, at), question.slice(at + name.length)];
  const words =
    at < 0
      ? h("bdi.clip", question)
      : [h("span", before), nameTag(name, playerNames(game)), h("span", after)];
  return promptLine(words, aside);
}

/** @type {(session: Session, game: GameInPlay, holding: Holding, pass: Pass) => Child} */
function passing(session, game, holding, pass) {
  const chosen = choicesIn(session, game.next.hand).passing;
  const own = beforePassing(holding);
  // The partner's cards go last, so that none of these moves when they arrive.
  const cards = [
    ...sorted(game.rules, own.slice(0, game.tricks_per_hand)),
    ...own.slice(game.tricks_per_hand),
  ];
  const send = async () => {
    const body = { cards: [...chosen].map((at) => cards[at]) };
    await putNow(session, `/hands/${game.next.hand}/passes/${pass.seat}`, body, false);
    chosen.clear();
  };
  return [
    h("div.above", receivedNote(game, holding, pass)),
    prompt(
      game,
      pass.to,
      `Pass ${count(pass.count, "card")} to ${nameOf(game, pass.to)}`,
      h("span.hint", `${chosen.size} chosen`),
    ),
    cardsToPass(cards, chosen, () => session.changed()),
    action("Pass them", send, "button.primary", { disabled: chosen.size !== pass.count }),
    tools(session, game),
  ];
}

/** @type {(game: GameInPlay, holding: Holding | undefined, pass: Pass | undefined) => Child} */
function receivedNote(game, holding, pass) {
  if (!holding?.received || !pass || hasBegun(game)) return null;
  const cards = holding.received.map((card) => `the ${cardName(card)}`).join(" and ");
  return h("p.notice", `${nameOf(game, pass.to)} passed you ${cards}.`);
}

/** @type {(session: Session, game: GameInPlay, hand: Hand) => Child} */
function playing(session, game, hand) {
  const { next, rules } = game;
  const choices = choicesIn(session, hand.number);
  const settled = next.action === "play" ? next.seat : next.leader;
  const turn = settled ?? choices.leader;
  // Until the lowest club is led, any seat may turn out to hold it.
  const player = turn ?? session.seat;
  const playsDummy =
    hasDummy(game) && player === DUMMY && playingOrder(game, hand)[0] === session.seat;
  const isOwn = player !== undefined && (player === session.seat || playsDummy);
  const waits = next.action === "pass" && !choices.skipsPass;
  const mayPlay = player !== undefined && (session.mayScore || isOwn) && !waits;
  const holding = holdingOf(session, hand, playsDummy ? DUMMY : session.seat);
  /** @type {((card: string) => void) | undefined} */
  const onPlay = mayPlay ? (card) => play(session, game, player, card) : undefined;
  const isBroken = next.spades_broken && rules.lead_spades === "once_broken";
  return [
    h(
      "div.above",
      !(waits && holding) && trickOnTable(game, hand, waits ? undefined : turn),
      receivedNote(game, holding, passOf(hand, session.seat)),
      settled === undefined && session.mayScore && !waits && leaderChoice(session, game, hand),
      choices.refused &&
        choices.refused.play === next.play &&
        refusal(session, game, choices.refused),
    ),
    prompt(
      game,
      waits ? next.seat : turn,
      waits ? passText(game) : turnText(game, turn, isOwn),
      isBroken && h("span.tag", "Spades broken"),
    ),
    holding ? ownCards(session, game, holding, onPlay) : wholeDeck(session, game, onPlay),
    tools(
      session,
      game,
      waits && (session.mayScore || isOwn) && ["Skip the pass", () => skipPass(session, game)],
      holding &&
        !holding.complete &&
        onPlay && ["Another card", () => openDeck(session, game, onPlay)],
    ),
  ];
}

/** @type {(session: Session, game: GameInPlay) => void} */
function skipPass(session, game) {
  const text = "Play begins although the pass is not entered. It can still be entered later.";
  confirmThen("Play without the pass?", text, "Play without it", () => {
    choicesIn(session, game.next.hand).skipsPass = true;
    session.changed();
  });
}

/** @type {(session: Session, game: GameInPlay, hand: Hand) => HTMLElement} */
function leaderChoice(session, game, hand) {
  const choices = choicesIn(session, hand.number);
  const buttons = playingOrder(game, hand).map((seat) => {
    const name = nameOf(game, seat);
    const onclick = () => {
      choices.leader = seat;
      session.changed();
    };
    const attributes = { onclick, "aria-label": name, "aria-pressed": seat === choices.leader };
    return h("button", attributes, nameTag(name, playerNames(game)));
  });
  return h("div.leaders", buttons);
}

/** @type {(session: Session, game: GameInPlay, onPlay?: (card: string) => void) => HTMLElement} */
function wholeDeck(session, game, onPlay) {
  const played = playsSoFar(session, game).map(({ card }) => card);
  return deck(
    game.rules,
    (card) => onPlay?.(card),
    (card) => {
      const left = copiesOfEach(game.rules) - copiesIn(played, card);
      const note = left > 0 && played.includes(card) ? `${left} left` : undefined;
      return { gone: left <= 0, barred: left <= 0 || !onPlay, note };
    },
  );
}

/**
 * Offers the whole deck to a player who holds a card that was never entered for them.
 * @type {(session: Session, game: GameInPlay, onPlay: (card: string) => void) => void}
 */
function openDeck(session, game, onPlay) {
  openDialog("Play another card", (close) =>
    wholeDeck(session, game, (card) => {
      close();
      onPlay(card);
    }),
  );
}

/**
 * Shows a seat's own cards. Those that it has played keep their places.
 * @type {(session: Session, game: GameInPlay, holding: Holding, onPlay?: (card: string) => void) => HTMLElement}
 */
function ownCards(session, game, holding, onPlay) {
  const own = playsSoFar(session, game).filter(({ seat }) => seat === holding.seat);
  const played = own.map(({ card }) => card);
  const cards = sorted(game.rules, startingCards(holding, played));
  // Which cards are legal is known only for the moment at which the server said so.
  const isCurrent = holding.isCurrent && !session.outbox.writes.length;
  return heldCards(
    holding.seat === session.seat ? "Your cards" : "The dummy's cards",
    cards,
    (card) => onPlay?.(card),
    (card, at) => {
      const gone =
        copiesIn(cards.slice(0, at), card) < copiesIn(played, card) ||
        !holding.cards.includes(card);
      const isLegal = isCurrent ? holding.legal.includes(card) : !session.live;
      return { gone, barred: gone || !onPlay || !isLegal };
    },
  );
}

/** @type {(session: Session, game: GameInPlay, seat: number, card: string, stands?: boolean) => void} */
function play(session, game, seat, card, stands) {
  const choices = choicesIn(session, game.next.hand);
  choices.refused = undefined;
  session.play(seat, card, stands).catch((problem) => {
    choices.refused = { play: game.next.play, seat, card, problem };
    session.changed();
  });
}

/** @type {(session: Session, game: GameInPlay, refused: NonNullable<Choices["refused"]>) => HTMLElement} */
function refusal(session, game, { seat, card, problem }) {
  const insist = () => {
    absorbDoubleTap();
    play(session, game, seat, card, true);
  };
  return h(
    "div.refusal.fault",
    h("p", { role: "alert" }, refusalText(problem)),
    mayStand(session, problem) && h("button", { onclick: insist }, "It was really played"),
    session.mayScore &&
      problem.code === "card_not_held" &&
      action("Forget what was entered", () => forgetCards(session, game, currentHand(game))),
  );
}
