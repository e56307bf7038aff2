// What the table wants to know before the next hand, worked out from the rules in force.

/** @import { Game, Side } from "../client/openapi.js" */

import { bidOf, highestBid } from "../client/scoring/bidding.js";
import { readTable } from "../client/scoring/document.js";
import { blankHand } from "../client/scoring/hands.js";
import { upTo } from "../client/scoring/input.js";
import { leastToAdd } from "../client/scoring/rules.js";
import { pointsOf, scoreSide } from "../client/scoring/scoring.js";
import { scoredHands } from "../client/table.js";
import { sideName } from "./names.js";

const FEW = ["One", "Two", "Three"];

/**
 * Says what the next hand can decide, most pressing first: "Ada & Cy go out with a made 7".
 * @param {Game} game
 * @returns {string[]}
 */
export function outlook(game) {
  if (!game.next) return [];
  const table = readTable(game);
  const { rules } = table;
  const scored = scoredHands(game);
  const isTimeCalled = game.hands.some(
    ({ status, rulings }) =>
      status !== "deleted" && rulings?.some((r) => r.kind === "last_hand" && !r.withdrawn),
  );
  const [left, owed] = [rules.max_hands, rules.min_hands].map((hands) => hands - scored.length);
  // Once time is called or a tie is being broken, the next hand ends the game for whoever leads.
  const isDeciding = isTimeCalled || game.next.tie_break;
  // A side can pass its limit of sets while `min_hands` holds the ending back.
  const beaten = game.sides.filter(({ sets }) => rules.sets_to_lose && sets >= rules.sets_to_lose);
  const canEnd = owed <= 1 && !isDeciding && !beaten.length && !game.next.bids_itself;
  const sides = [...game.sides].sort((a, b) => b.total - a.total);
  /** @type {(side: Side, verb?: string, plural?: string) => string} */
  const who = ({ side, seats }, verb, plural) =>
    sideName(game, side) + (verb ? ` ${seats.length > 1 ? plural : verb}` : "");

  /**
   * Returns the lowest contract that ends the game, if made exactly or else missed by one trick.
   */
  const lowest = (/** @type {Side} */ { side, seats, total }, isMade = true) =>
    upTo(highestBid(table) + 1).find((bid) => {
      const hand = blankHand(table.variant, 0, 0);
      hand.sideBids[side] = bidOf("plain", bid);
      hand.sideTricks[side] = isMade ? bid : bid - 1;
      const after = total + pointsOf(scoreSide(table, hand, side, 0));
      const ends = isMade ? after >= rules.target : after <= rules.floor;
      return ends && bid >= Math.max(1, rules.min_side_bid, leastToAdd(rules, seats.length));
    });

  /** Whether a side is one set from losing. @param {Side} side */
  const isOnLastSet = ({ side, sets }) => {
    const failure = rules.failed_nil_is_set ? /contract_set|nil_failed/ : /contract_set/;
    const wasSet = scored.map((hand) =>
      hand.sides[side].lines?.some((l) => failure.test(l.reason)),
    );
    const run = wasSet.length - 1 - wasSet.lastIndexOf(false);
    const longest = rules.sets_in_a_row_to_lose;
    return rules.sets_to_lose === sets + 1 || (longest > 0 && run + 1 >= longest);
  };

  const goingOut = sides.flatMap((side) => {
    const bid = canEnd && rules.target && lowest(side);
    return bid ? `${who(side, "goes", "go")} out with a made ${bid}` : [];
  });
  const onLastSet = canEnd ? sides.filter(isOnLastSet) : [];
  const least = !scored.length && rules.first_hand_min_tricks;
  const canGoBlind = rules.blind_min_deficit && (rules.blind_nil_points || rules.blind_min_bid);
  return [
    !isDeciding &&
      (left === 1 ? "This is the last hand" : FEW[left - 1] && `${FEW[left - 1]} hands are left`),
    ...(isDeciding ? [] : beaten).map(
      (side) => `${who(side, "has", "have")} too many sets, judged after hand ${rules.min_hands}`,
    ),
    least && `Taking fewer than ${least} in this hand loses`,
    ...goingOut,
    goingOut.length > 1 &&
      rules.both_reach_target === "higher_bid" &&
      `If ${goingOut.length > 2 ? "several" : "both"} go out, the higher bid wins`,
    owed > 1 &&
      !isDeciding &&
      rules.target &&
      sides[0].total >= rules.target &&
      `Nobody goes out for ${owed} more hands`,
    ...(onLastSet.length === sides.length
      ? ["One more set loses"]
      : onLastSet.map((side) => `One more set loses for ${who(side)}`)),
    ...sides.map((side) => {
      const bid = canEnd && rules.floor && !onLastSet.includes(side) && lowest(side, false);
      return bid && `${who(side, "loses", "lose")} if set on ${bid}`;
    }),
    ...sides.map((side) => {
      const bags = side.bags_until_penalty ?? 0;
      const more = FEW[bags - 1] && `${FEW[bags - 1]} more ${bags > 1 ? "bags cost" : "bag costs"}`;
      return more && rules.bag_penalty && `${more} ${who(side)} ${rules.bag_penalty}`;
    }),
    ...sides.map(
      (side) =>
        canGoBlind &&
        side.seats.some((seat) => game.next?.may_go_blind?.includes(seat)) &&
        `${who(side)} may go blind`,
    ),
  ].filter((sentence) => typeof sentence === "string");
}
