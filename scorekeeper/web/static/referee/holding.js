// A player's own cards: entering them, passing them, and putting either right. They are never
// saved in the browser, nor queued.

/** @import { Hand, Pass, SeatCards } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { GameInPlay } from "./turns.js" */

import { currentHand, DUMMY, nameOf } from "../client/table.js";
import { copiesIn, without } from "../game/cards.js";
import { playerNames, trackHand } from "../game/names.js";
import { latest, putNow } from "../pad/live.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";
import { copiesOfEach, deck, heldCards } from "./deck.js";
import { beforePassing, hasLooked } from "./turns.js";

/** @typedef {SeatCards & {isCurrent: boolean}} Holding */

/**
 * Returns a seat's cards if any are entered, kept up with the game.
 * @type {(session: Session, hand: Hand, seat: number | undefined) => Holding | undefined}
 */
export function holdingOf(session, hand, seat) {
  if (seat === undefined || !hasLooked(hand, seat)) return undefined;
  const { answer, isCurrent } = latest(session, `/hands/${hand.number}/cards/${seat}`);
  return answer ? { .../** @type {SeatCards} */ (answer), isCurrent } : undefined;
}

/**
 * Asks for a seat's cards as dealt. Given those that are entered, it starts from them.
 * @type {(session: Session, game: GameInPlay, seat: number, entered?: string[]) => void}
 */
export function enterCards(session, game, seat, entered) {
  const { rules, next } = game;
  const hasKitty = (rules.kitty ?? "none") !== "none";
  const isDummy = seat >= game.players.length;
  const title = `${isDummy ? "The dummy's" : "Your"} cards, ${hasKitty ? "after the kitty" : "as dealt"}`;
  let chosen = entered ?? [];
  const picker = cardPicker(
    game.tricks_per_hand,
    () => chosen.length,
    (redraw) =>
      deck(
        rules,
        (card) => {
          const isFull = copiesIn(chosen, card) >= copiesOfEach(rules);
          chosen = isFull ? chosen.filter((other) => other !== card) : [...chosen, card];
          redraw();
        },
        (card) => ({
          chosen: chosen.includes(card),
          note: copiesIn(chosen, card) > 1 ? "×2" : undefined,
        }),
      ),
  );
  const { number } = trackHand(session, currentHand(game));
  const onSubmit = () =>
    putNow(session, `/hands/${number()}/cards/${seat}`, { cards: chosen }, Boolean(entered));
  const hints = [
    !entered && next.may_go_blind?.includes(seat) && "To bid blind, bid first.",
    copiesOfEach(rules) > 1 && "Tap a card again if you hold both copies.",
  ].filter(Boolean);
  const hint = hints.length > 0 && h("p.hint", hints.join(" "));
  openForm(title, { action: "Save the cards", onSubmit }, hint, picker);
}

/**
 * Asks again which cards a seat passed, starting from those that are entered.
 * @type {(session: Session, game: GameInPlay, holding: SeatCards, pass: Pass) => void}
 */
export function changePass(session, game, holding, pass) {
  const cards = beforePassing(holding);
  // The cards are read after the game, so they may still show a pass that has been forgotten.
  const passed = (pass.recorded && holding.passed) || [];
  const chosen = new Set(
    [...cards.keys()].filter((at) => without(passed, cards.slice(0, at)).includes(cards[at])),
  );
  const picker = cardPicker(
    pass.count,
    () => chosen.size,
    (redraw) => cardsToPass(cards, chosen, redraw),
  );
  const path = `/hands/${game.next.hand}/passes/${holding.seat}`;
  const onSubmit = () =>
    putNow(session, path, { cards: [...chosen].map((at) => cards[at]) }, passed.length > 0);
  openForm("The cards that you passed", { action: "Save the pass", onSubmit }, picker);
}

/**
 * Shows a seat's cards to choose from. `chosen` holds positions, as two cards may be identical.
 * @type {(cards: string[], chosen: Set<number>, redraw: () => void) => HTMLElement}
 */
export function cardsToPass(cards, chosen, redraw) {
  return heldCards(
    "Your cards",
    cards,
    (_, at) => {
      if (!chosen.delete(at)) chosen.add(at);
      redraw();
    },
    (_, at) => ({ chosen: chosen.has(at) }),
  );
}

/** @type {(wanted: number, tally: () => number, cards: (redraw: () => void) => Child) => HTMLElement} */
function cardPicker(wanted, tally, cards) {
  const place = h("div.stack.picker");
  const draw = () =>
    render(place, h("p", { "aria-live": "polite" }, `${tally()} of ${wanted} chosen`), cards(draw));
  draw();
  return place;
}

/**
 * Claims a misdeal for this phone's seat or, on the scorer's, for the player that they name.
 * @type {(session: Session, game: GameInPlay) => void}
 */
export function claimMisdeal(session, game) {
  const { number } = trackHand(session, currentHand(game));
  /** @param {{seat?: number}} claim */
  const onSubmit = ({ seat }) =>
    session.change("PUT", `/hands/${number()}/misdeals/${seat}`, { body: {} });
  const [title, text] = ["Claim a misdeal?", "The hand is thrown in and dealt again."];
  if (!session.mayScore) {
    confirmThen(title, text, "Throw it in", () => onSubmit(session));
    return;
  }
  const who = field("Who claims it?", select("seat", [...playerNames(game).entries()]), text);
  openForm(title, { action: "Throw it in", onSubmit, danger: true }, who);
}

/**
 * Lists the private entries of a hand, each as its address and its name.
 * @type {(game: GameInPlay, hand: Hand) => [string, string][]}
 */
export function privateEntries(game, hand) {
  /** @param {number} seat */
  const whose = (seat) =>
    seat === DUMMY && !game.players[seat] ? "The dummy's" : `${nameOf(game, seat)}'s`;
  const drafted = new Set(hand.draws?.map(({ seat }) => seat));
  /** @type {[string, string][]} */
  const entries = [];
  for (const { seat, cards_known: isKnown } of hand.seats) {
    if (isKnown && !drafted.has(seat)) entries.push([`cards/${seat}`, `${whose(seat)} cards`]);
  }
  for (const { seat, recorded } of hand.passes ?? []) {
    if (recorded) entries.push([`passes/${seat}`, `${whose(seat)} pass`]);
  }
  if (drafted.size) entries.push(["draws/1", "The whole draft"]);
  return entries;
}

/**
 * Lets the scorer drop a wrong entry without seeing it. Its player can then make it again.
 * @type {(session: Session, game: GameInPlay, hand: Hand) => void}
 */
export function forgetCards(session, game, hand) {
  /** @param {{entry: string}} chosen */
  const onSubmit = ({ entry }) =>
    session.change("DELETE", `/hands/${hand.number}/${entry}`, {
      version: session.recorded.version,
    });
  const hint = "They can be entered again. Cards already played stay played.";
  const which = select("entry", privateEntries(game, hand));
  openForm(
    "Forget cards",
    { action: "Forget them", onSubmit },
    field("What was entered wrongly?", which, hint),
  );
}
