// The game as it will be once the queued entries have gone through, so that play goes on with no
// signal. The scorer does the bids, tricks and rulings. Cards are followed here, but not judged.

/** @import { Game, Hand, Next, Play, Trick } from "./openapi.js" */
/** @import { Draft, Write } from "./writes.js" */

import { playingOrder, suitOf, winningSeat } from "./cards.js";
import { applyWrite, Refusal } from "./scoring/index.js";
import { currentHand, handOf } from "./table.js";
import { handWrite, isReport, snapshotOf } from "./writes.js";

/**
 * Returns the game after these writes.
 * @param {Game} game
 * @param {Write[]} writes
 */
export function projected(game, writes) {
  const undone = new Set(writes.map(({ undoes }) => undoes));
  const isRewound = (/** @type {Write} */ write) => write.effect.play && undone.has(write.key);
  return writes.filter((write) => !isRewound(write)).reduce(afterWrite, game);
}

/**
 * Returns the game after one write, which may be recorded already. Where another phone has
 * contradicted it, this phone's version shows until the clash is settled.
 * @param {Game} game
 * @param {Draft} write
 */
export function afterWrite(game, write) {
  const { hand, play, rewind } = write.effect;
  if (play) return withPlay(game, hand, play);
  if (rewind) return game;
  const insisted = () =>
    write.result && isReport(write) && applied(game, handWrite(game, hand, write.result));
  return applied(game, write) || insisted() || game;
}

/**
 * Returns the game after a write that is no card, or undefined if the rules refuse it.
 * @param {Game} game
 * @param {Draft} write
 */
export function applied(game, write) {
  try {
    return applyWrite(game, write);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/**
 * Notes on a write how it finds its hand and how it leaves it, for a later merge.
 * @template {Draft} Stamped
 * @param {Stamped} write
 * @param {Game} before
 * @param {Game} after
 * @returns {Stamped}
 */
export function stamped(write, before, after) {
  if (write.effect.play || write.effect.rewind) return write;
  const [was, now] = [before, after].map((game) => handOf(game, write.effect.hand));
  const blank = { ...currentHand({ ...before, hands: [] }), played_after: now?.played_after };
  // A forgotten hand's dealer is offered by the form, so it counts as seen rather than as chosen.
  if (now?.played_after !== undefined) blank.dealer = now.dealer;
  const [seen, result] = [was ?? blank, now ?? blank].map((hand) => snapshotOf(before, hand));
  return { ...write, seen, result, opens: was ? undefined : true };
}

/**
 * Stamps the writes that release 0.1.0 queued for hands that `game` lacks, so that those hands can
 * move to other numbers. In any other hand, it cannot be told what their author saw.
 * @param {Game} game
 * @param {Write[]} writes
 */
export function withHistory(game, writes) {
  let state = game;
  return writes.map((write) => {
    const before = state;
    state = afterWrite(before, write);
    const isOwn = !write.seen && state !== before && !handOf(game, write.effect.hand);
    return isOwn ? stamped(write, before, state) : write;
  });
}

/**
 * @param {Game} game
 * @param {number} number
 * @param {Play} play
 * @returns {Game}
 */
function withPlay(game, number, play) {
  const { next, rules } = game;
  // The stream may have brought this play already.
  if (next?.hand !== number || play.play !== (next.play ?? 1)) return game;
  const hand = currentHand(game);
  const order = playingOrder(game, hand);
  const plays = [...(next.trick?.plays ?? []), play];
  const trick = { number: next.trick?.number ?? 1, leader: plays[0].seat, plays };
  const winning = winningSeat(rules, plays);
  /** @type {Next} */
  const step = {
    ...next,
    action: "play",
    play: play.play + 1,
    must_lead: undefined,
    spades_broken: next.spades_broken || suitOf(rules, play.card) === "S",
    seat: order[(order.indexOf(play.seat) + 1) % order.length],
    trick: { ...trick, suit: suitOf(rules, plays[0].card), winning },
  };
  if (plays.length < order.length) return { ...withHand(game, hand), next: step };
  const lead = { number: trick.number + 1, leader: winning, plays: [] };
  const won = { ...trick, winner: winning };
  const led = { ...game, next: { ...step, seat: winning, trick: lead, last_trick: won } };
  return withTrick(led, hand, won);
}

/**
 * Counts a finished trick. The last one scores the hand.
 * @param {Game} game
 * @param {Hand} hand
 * @param {Trick} trick
 */
function withTrick(game, hand, { number, winner }) {
  const seats = hand.seats.map((entry) => ({
    ...entry,
    won: (entry.won ?? 0) + (entry.seat === winner ? 1 : 0),
  }));
  const counted = withHand(game, { ...hand, seats });
  if (number < game.tricks_per_hand) return counted;
  const body = { seats: seats.map(({ won }) => ({ tricks: won })) };
  const write = { method: "PUT", path: `/hands/${hand.number}`, body };
  return applied(counted, { ...write, says: "", effect: { hand: hand.number } }) ?? counted;
}

/**
 * @param {Game} game
 * @param {Hand} hand
 */
function withHand(game, hand) {
  const hands = handOf(game, hand.number)
    ? game.hands.map((old) => (old.number === hand.number ? hand : old))
    : [...game.hands, hand];
  return { ...game, hands };
}
