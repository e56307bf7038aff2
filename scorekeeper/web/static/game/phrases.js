// The state of a game, in the table's words.

import { capital, count, points } from "../shared/words.js";
import { bidsAsOne, entriesOf, hasBid, isNil } from "../client/bids.js";
import { currentHand, nameOf } from "../client/table.js";

const ENDINGS = {
  target: (rules) => `The game was to ${rules.target}.`,
  forfeit: () => "The game was forfeited.",
  boston: () => "A Boston: every trick of a hand.",
  sets: () => "The game was lost on sets.",
  floor: (rules) => `A total fell to ${points(rules.floor)}.`,
  max_hands: (rules) => `The game was of ${count(rules.max_hands, "hand")}.`,
  last_hand: () => "Time was called.",
};

export const endingText = (game) => ENDINGS[game.outcome.reason]?.(game.rules) ?? "";
export const winnerText = (game) => `${game.sides[game.outcome.winner].name} won`;

export function bidText({ kind, bid }) {
  return { nil: "nil", blind_nil: "blind nil", blind: `blind ${bid}` }[kind] ?? String(bid ?? "");
}

/** "6", or "4, Ada nil": the bid of a side that bids as one. */
export function sideBidText(game, hand, side) {
  const nils = entriesOf(game, hand, side).filter(isNil);
  const number = hasBid(hand.sides[side]) && !isNil(hand.sides[side]) ? [hand.sides[side]] : [];
  const named = (entry) => `${nameOf(game, entry.seat, hand)} ${bidText(entry)}`;
  return [...number.map(bidText), ...nils.map(named)].join(", ");
}

/** "Ada bid 3, took 4": what one side reported, a phrase for each of its seats. */
export function reportPhrases(game, hand, side) {
  const entries = entriesOf(game, hand, side);
  const whole = hand.sides[side];
  const asOne = bidsAsOne(game, hand, side);
  const bySeat = entries.every(({ tricks }) => tricks !== undefined);
  const phrase = (bid, tricks) =>
    [bid && `bid ${bid}`, tricks !== undefined && `took ${tricks}`].filter(Boolean).join(", ");
  const seats = entries.map((entry) => {
    const did = phrase(bidText(entry), entry.tricks);
    return did && (entries.length > 1 ? `${nameOf(game, entry.seat, hand)} ${did}` : capital(did));
  });
  const together = phrase(
    asOne && !isNil(whole) && bidText(whole),
    bySeat ? undefined : whole.tricks,
  );
  return [together && capital(together), ...seats].filter(Boolean);
}

export function titleText(game) {
  if (game.next) return `Hand ${game.next.hand}${game.next.tie_break ? ", to break the tie" : ""}`;
  return game.outcome ? "Game over" : "Abandoned";
}

/** Who deals, and whose turn it is: each as [who, what they do]. */
export function turnPhrases(game) {
  if (game.next) return [[nameOf(game, game.next.dealer), "deals"], awaited(game)];
  return [[game.outcome ? game.sides[game.outcome.winner].name : "Nobody", "won"]];
}

function awaited(game) {
  const { action, seat, side, leader } = game.next;
  if (action === "tricks") {
    return leader === undefined ? ["in", "play"] : [nameOf(game, leader), "leads"];
  }
  if (seat === undefined) return ["the lowest club", "leads"];
  const asOne = action === "bid" && bidsAsOne(game, currentHand(game), side);
  return [asOne ? game.sides[side].name : nameOf(game, seat), `to ${action}`];
}

export function bagsText({ rules, sides }, { bags }) {
  // Four tiles across a phone have no room for the limit.
  const withLimit = rules.bag_limit && sides.length < 4;
  return withLimit ? `${bags} of ${rules.bag_limit} bags` : count(bags, "bag");
}

export const totalsText = (game) =>
  game.sides.map(({ name, total }) => `${name} ${points(total)}`).join(", ");
