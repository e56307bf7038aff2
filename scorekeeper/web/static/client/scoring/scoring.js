// One side's score for one hand. Points exist only as the sum of lines, so each one is explained.

import { count, sum } from "../numbers.js";
import { bidText, isNil, nilsAmong, seatName } from "./bidding.js";
import { isGiven } from "./input.js";
import { inForce, playStopped, RENEGE_TRICKS, rulingLines } from "./rulings.js";

/** @import { Line } from "../openapi.js" */
/** @import { Bid, Hand, Ruling, Score, Table } from "./types.js" */
/**
 * @typedef {object} Penalties What the rulings in force do to one side.
 * @property {number} extraTricks
 * @property {boolean} isSet
 * @property {Ruling[]} reneges
 * @property {number} given Tricks that count for the other side.
 * @property {number} received
 */
/** @typedef {{lines: Line[], bags?: number, isSet?: boolean}} Play Before the bags are settled. */

const PER_TRICK = 10;
const TEN_BID = 10;

/** @type {(reason: string, points: number, text: string, seat?: number) => Line} */
const line = (reason, points, text, seat) => ({ reason, points, text, seat });

/** @param {Score} score */
export const pointsOf = (score) => sum(score.lines.map(({ points }) => points));

/** @type {(table: Table, hand: Hand, side: number, carried: number) => Score} */
export function scoreSide(table, hand, side, carried) {
  const { rules } = table;
  const taken = hand.sideTricks[side];
  const contract = hand.sideBids[side];
  const ruled = penalties(table, hand, side);
  const play = contract
    ? (playStopped(hand) ? stopped : playedOut)(table, hand, side, contract, ruled)
    : unbid(taken, ruled);
  const { lines, bags = 0 } = play;
  const isBoston = taken === table.tricks && !ruled.given;
  const madeThemAll = contract?.tricks === table.tricks && !play.isSet && !ruled.received;
  const winsGame = (madeThemAll && rules.all_bid_wins) || (isBoston && rules.boston_wins);
  if (isBoston && (rules.boston_bonus || winsGame)) {
    lines.push(line("boston", rules.boston_bonus, `Boston: took all ${taken} tricks`));
  }
  if (bags) lines.push(line("bags", bags * rules.overtrick_points, count(bags, "bag")));
  let bagsAfter = carried + bags;
  // One hand can cross the limit more than once.
  while (rules.bag_limit && bagsAfter >= rules.bag_limit) {
    lines.push(line("bag_penalty", -rules.bag_penalty, `Reached ${count(rules.bag_limit, "bag")}`));
    bagsAfter = rules.bags_carry_over ? bagsAfter - rules.bag_limit : 0;
  }
  lines.push(...rulingLines(table, hand, side));
  const nilFailed = lines.some(({ reason }) => reason.endsWith("nil_failed"));
  const isSet = play.isSet || (rules.failed_nil_is_set && nilFailed);
  const tricks = isGiven(taken) ? taken - ruled.given + ruled.received : undefined;
  return { lines, bagsAfter, bagsTaken: bags, isSet, winsGame, contract: contract?.tricks, tricks };
}

/** @type {(table: Table, hand: Hand, side: number) => Penalties} */
function penalties({ variant, rules }, hand, side) {
  const seats = variant.sides[side];
  const reneges = hand.rulings.filter(
    (r) => r.kind === "renege" && r.side === side && !r.withdrawn,
  );
  const moved = hand.sideTricks.map((tricks = 0, at) =>
    Math.min(tricks, RENEGE_TRICKS * inForce(rules, hand, "give_tricks", at).length),
  );
  return {
    given: moved[side],
    received: sum(moved) - moved[side],
    extraTricks: sum(inForce(rules, hand, "tricks", side).map((r) => r.tricks ?? RENEGE_TRICKS)),
    isSet: inForce(rules, hand, "set", side).length > 0,
    // Without partners, to name the side is to name the seat.
    reneges: seats.length > 1 ? reneges : reneges.map((r) => ({ ...r, seat: seats[0] })),
  };
}

/**
 * Scores a side in a hand that bids itself.
 * @type {(taken: number | undefined, ruled: Penalties) => Play}
 */
function unbid(taken, ruled) {
  const moved = ruled.received - ruled.given;
  const counted = ruled.isSet ? 0 : Math.max(0, (taken ?? 0) + moved - ruled.extraTricks);
  const ruling = counted === taken ? "" : `, counted as ${counted} by ruling`;
  const how = isGiven(taken) ? `: took ${taken}${ruling}` : ", and was not played out";
  return { lines: [line("tricks_taken", PER_TRICK * counted, `The hand bids itself${how}`)] };
}

/** @type {(table: Table, hand: Hand, side: number, contract: Bid, ruled: Penalties) => Play} */
function playedOut(table, hand, side, contract, ruled) {
  const { failed_nil_tricks: fate, double_nil } = table.rules;
  const nils = nilsAmong(hand, table.variant.sides[side]);
  const nilTricks = sum(nils.map((seat) => hand.seatTricks[seat]));
  const lines = withDoubleNil(table, nilLines(table, hand, nils, ruled));
  const all = hand.sideTricks[side] ?? 0;
  // Tricks that go to the opponents are the contract's first, and then the nil bidder's.
  const nilBags = Math.min(nilTricks, all - ruled.given);
  if (isNil(contract)) {
    const noBags = fate === "ignored" || (nils.length > 1 && double_nil !== "separate");
    return { lines, bags: noBags ? 0 : nilBags };
  }
  const taken = all - (fate === "help_partner" ? 0 : nilTricks);
  const play = contractPlay(table, contract, taken, ruled);
  const bags = (play.bags ?? 0) + (fate === "bags" ? nilBags : 0);
  return { ...play, lines: [...play.lines, ...lines], bags };
}

/**
 * Scores a side in a hand that a ruling ended. A side that is not set makes its bids exactly.
 * @type {typeof playedOut}
 */
function stopped(table, hand, side, contract, ruled) {
  const nils = nilsAmong(hand, table.variant.sides[side]);
  const each = nilLines(table, hand, nils, ruled).map((nil) => {
    const text = `${seatName(table, nil.seat ?? 0)}'s nil was not played out`;
    return ruled.isSet && nil.points >= 0 ? line("nil_unplayed", 0, text, nil.seat) : nil;
  });
  const lines = withDoubleNil(table, each);
  if (isNil(contract)) return { lines };
  const text = `Bid ${bidText(contract)}, ${ruled.isSet ? "set" : "made"} by ruling`;
  const play = ruled.isSet
    ? set(table, contract, contract.tricks, text)
    : made(table, contract, text);
  return { ...play, lines: [...play.lines, ...lines] };
}

/** Replaces a pair's two made nils by one line, if the rules price that. @type {(table: Table, nils: Line[]) => Line[]} */
function withDoubleNil({ rules }, nils) {
  const madeBoth = nils.length === 2 && nils.every(({ reason }) => reason === "nil_made");
  if (!madeBoth || !rules.double_nil_points) return nils;
  return [line("double_nil_made", rules.double_nil_points, "Double nil made")];
}

/** @type {(table: Table, contract: Bid, won: number, ruled: Penalties) => Play} */
function contractPlay(table, contract, won, ruled) {
  const { rules } = table;
  const bid = contract.tricks;
  const needed = bid + ruled.extraTricks;
  const given = Math.min(ruled.given, won);
  // Only its own tricks can be too many: the opponents' renege must never set a side.
  const kept = won - given;
  const taken = kept + ruled.received;
  const text = [
    `Bid ${bidText(contract)}`,
    ruled.extraTricks && `needed ${needed}`,
    `took ${won}`,
    given && `gave up ${given}`,
    ruled.received && `was given ${ruled.received}`,
  ]
    .filter(Boolean)
    .join(", ");
  if (ruled.isSet) return set(table, contract, bid, `${text}: set by ruling`);
  if (rules.double_bid_sets && bid && kept >= 2 * bid) {
    return set(table, contract, bid, `${text}: double the bid is a set`);
  }
  if (rules.max_overtricks && kept - bid > rules.max_overtricks) {
    return set(table, contract, bid, `${text}: more than ${rules.max_overtricks} over is a set`);
  }
  if (taken < needed) return set(table, contract, needed - taken, text);
  return { ...made(table, contract, text), bags: taken - bid };
}

/**
 * Returns the first house rule that prices this contract, made or set, and the words for it.
 * @type {(table: Table, contract: Bid, fate: "made" | "set") => [number, string] | undefined}
 */
function specialPrice(table, { kind, tricks }, fate) {
  const { rules } = table;
  const [blind, rate] = [rules[`blind_${fate}`], rules[`blind_${fate}_per_trick`]];
  const [everyTrick, ten] = [rules[`all_bid_${fate}`], rules[`ten_bid_${fate}`]];
  if (kind === "blind" && blind) return [blind, ", at the flat sum for a blind bid"];
  if (kind === "blind") return [rate * tricks, `, at ${rate} a trick`];
  if (everyTrick && tricks === table.tricks)
    return [everyTrick, ", at the flat sum for every trick"];
  return tricks >= TEN_BID && ten ? [ten, ", at the flat sum for ten"] : undefined;
}

/** @type {(table: Table, contract: Bid, text: string) => Play} */
function made(table, contract, text) {
  const [points, how] = specialPrice(table, contract, "made") ?? [PER_TRICK * contract.tricks, ""];
  const lines = [line("contract_made", points, text + how)];
  const bonus = contract.tricks >= TEN_BID && table.rules.ten_bid_bonus;
  if (bonus) lines.push(line("ten_bid_bonus", bonus, "Made a bid of ten or more"));
  return { lines };
}

/** @type {(table: Table, contract: Bid, short: number, text: string) => Play} */
function set(table, contract, short, text) {
  const scoring = table.rules.set_scoring;
  const [cost, how] =
    specialPrice(table, contract, "set") ??
    (scoring === "minus_short"
      ? [PER_TRICK * short, `, ${short} short`]
      : [scoring === "zero" ? 0 : PER_TRICK * contract.tricks, ""]);
  return { lines: [line("contract_set", -cost, text + how)], isSet: true };
}

/** @type {(table: Table, hand: Hand, nils: number[], ruled: Penalties) => Line[]} */
function nilLines(table, hand, nils, ruled) {
  const { rules } = table;
  /** @param {number} seat */
  const offences = (seat) =>
    ruled.reneges.filter((r) => r.seat === seat).map((r) => r.offence ?? "renege");
  const failed = nils.filter((seat) => hand.seatTricks[seat] || offences(seat).length);
  return nils.map((seat) => {
    const kind = hand.seatBids[seat]?.kind ?? "nil";
    const stake = kind === "nil" ? rules.nil_points : rules.blind_nil_points;
    const whose = `${seatName(table, seat)}'s ${kind.replace("_", " ")}`;
    const tricks = hand.seatTricks[seat];
    if (failed.includes(seat)) {
      const fault = offences(seat).includes("renege") ? "reneged" : "penalised";
      const why = tricks ? `took ${count(tricks, "trick")}` : fault;
      return line(`${kind}_failed`, -stake, `${whose} failed: ${why}`, seat);
    }
    return failed.length && rules.double_nil === "together"
      ? line(`${kind}_failed`, -stake, `${whose} fell with the partner's`, seat)
      : line(`${kind}_made`, stake, `${whose} made`, seat);
  });
}
