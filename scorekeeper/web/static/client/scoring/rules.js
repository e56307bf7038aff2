// A game's house rules: the defaults, a preset, the variant and the request, laid down in order.

import { count } from "../numbers.js";
import {
  DEFAULTS,
  LIMITS,
  MINIMUM_TRICKS,
  PRESETS,
  RULES,
  VARIANTS,
} from "./declarations.generated.js";
import {
  checkChoice,
  checkRange,
  isSpace,
  quoted,
  readName,
  refuse,
  same,
  series,
  upTo,
} from "./input.js";

/** @import { Bonus, BonusInput, RulesInput } from "../openapi.js" */
/** @import { RuleName, Rules, Table, Variant } from "./types.js" */

const JOKERS = ["BJ", "LJ"];
const PACK = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const FULL_DECK = PACK.length + JOKERS.length;
const RULE_NAMES = /** @type {RuleName[]} */ (Object.keys(RULES));

/** @type {(name: string | undefined, people: number) => Variant} */
export function chooseVariant(name, people) {
  const all = Object.values(VARIANTS);
  checkRange("The number of players", people, 2, Math.max(...all.map((each) => each.people)));
  name ??= all.filter((each) => each.people === people)[0].name;
  const variant = VARIANTS[checkChoice("The variant", name, Object.keys(VARIANTS))];
  if (variant.people === people) return variant;
  const detail = `The ${name} variant needs ${variant.people} players, but ${people} were named.`;
  return refuse("wrong_player_count", detail);
}

/** @type {(variant: Variant, rules: Rules, names: string[]) => Table} */
export function tableOf(variant, rules, names) {
  const jokers = JOKERS.filter((joker) => rules.top_trumps.includes(joker)).length;
  const cards = rules.decks * (PACK.length + jokers - rules.removed_cards.length);
  return { variant, rules, names, tricks: Math.floor(cards / variant.piles) };
}

/** @type {Record<string, string>} */
const CARD_WORDS = {
  ...{ BJ: "big joker", LJ: "little joker" },
  ...{ A: "ace", K: "king", Q: "queen", J: "jack", T: "10" },
  ...{ S: "spades", H: "hearts", C: "clubs", D: "diamonds" },
};

/**
 * Names a card: "5 of diamonds".
 * @param {string} card
 */
export const cardName = (card) =>
  CARD_WORDS[card] ?? `${CARD_WORDS[card[0]] ?? card[0]} of ${CARD_WORDS[card[1]]}`;

/**
 * Lists the cards of one deck, lowest first.
 * @param {Pick<Rules, "top_trumps" | "removed_cards">} rules
 */
const deck = ({ top_trumps, removed_cards }) =>
  [...PACK, ...JOKERS.filter((joker) => top_trumps.includes(joker))].filter(
    (card) => !removed_cards.includes(card),
  );

/**
 * Returns the preset, less whatever the variant cannot use.
 * @param {Variant} variant @returns {Rules}
 */
export function inheritedRules(variant, preset = "standard") {
  checkChoice("The preset", preset, Object.keys(PRESETS));
  const rules = { ...DEFAULTS, ...PRESETS[preset].rules, decks: variant.decks };
  for (const [name, values] of variant.restrictions) {
    if (!values.includes(rules[name])) Object.assign(rules, { [name]: values[0] });
  }
  rules.removed_cards = evened(variant, rules);
  if (variant.people <= 4) return rules;
  // A board meant for two sides would ask five or six for far more tricks than there are.
  const share = Math.floor(tableOf(variant, rules, []).tricks / variant.sides.length);
  return { ...rules, min_side_bid: Math.min(rules.min_side_bid, share) };
}

/** Adds the lowest cards to those removed, until the rest deal evenly. @type {(variant: Variant, rules: Rules) => string[]} */
function evened({ piles }, rules) {
  const cards = deck(rules);
  const spare = upTo(piles).find((n) => (rules.decks * (cards.length - n)) % piles === 0);
  const plain = cards.filter((card) => !rules.top_trumps.includes(card));
  return [...rules.removed_cards, ...plain.slice(0, spare)];
}

/**
 * Puts back the cards that were out only to even the deal, and evens it for other decks.
 * @type {(variant: Variant, rules: Rules, decks: number) => string[]}
 */
function removedForDecks(variant, rules, decks) {
  const removed = rules.removed_cards;
  const chosen = upTo(removed.length)
    .map((size) => removed.slice(0, size))
    .find((removed_cards) => same(evened(variant, { ...rules, removed_cards }), removed));
  return evened(variant, { ...rules, removed_cards: chosen ?? removed, decks });
}

/**
 * Returns the fewest tricks that so many partners must still add to their side's bid.
 * @type {(rules: Rules, bidders: number) => number}
 */
export function leastToAdd(rules, bidders) {
  if (rules.nil_points || rules.plain_zero) return 0;
  return rules.bidding === "side" ? 1 : bidders;
}

/**
 * Returns the bonus of that name, whatever its capitals.
 * @type {(bonuses: Bonus[], name?: string) => Bonus | undefined}
 */
export const findBonus = (bonuses, name) =>
  bonuses.find((bonus) => bonus.name.toLowerCase() === name?.toLowerCase());

/** Lays the rules that were asked for over others. @type {(variant: Variant, rules: Rules, asked: RulesInput) => Rules} */
export function overridden(variant, rules, asked) {
  const checked = RULE_NAMES.filter((name) => name in asked).map((n) => [
    n,
    checkRule(n, asked[n]),
  ]);
  const { decks = rules.decks } = asked;
  if (decks !== rules.decks)
    rules = { ...rules, removed_cards: removedForDecks(variant, rules, decks) };
  rules = { ...rules, ...Object.fromEntries(checked) };
  for (const detail of conflicts(tableOf(variant, rules, []))) refuse("unplayable_rules", detail);
  return rules;
}

/**
 * Checks a rule's value, and returns it as it is stored. Its type is checked already.
 * @param {RuleName} name @param {unknown} value
 */
function checkRule(name, value) {
  const rule = RULES[name];
  if (rule.type === "integer") return checkRange(name, Number(value), rule.low, rule.high);
  if (rule.type === "choice") return checkChoice(name, String(value), Object.keys(rule.phrases));
  if (rule.type === "boolean" || !Array.isArray(value)) return value;
  checkRange(`The number of ${name}`, value.length, 0, rule.most);
  if (rule.type === "bonuses") return readBonuses(value, rule.high);
  const cards = value.map(readCard);
  const twice = cards.find((card, at) => cards.indexOf(card) < at);
  return twice ? refuse("out_of_range", `${name} lists ${twice} twice.`) : cards;
}

/** @type {(given: BonusInput[], high: number) => Bonus[]} */
function readBonuses(given, high) {
  /** @type {Bonus[]} */
  const bonuses = [];
  for (const { name: typed, made = 0, missed = 0 } of given) {
    const name = readName(typed);
    if (findBonus(bonuses, name)) refuse("out_of_range", `bonuses lists ${quoted(name)} twice.`);
    checkRange("A bonus made", made, 0, high);
    checkRange("A bonus missed", missed, 0, high);
    bonuses.push({ name, made, missed });
  }
  return bonuses;
}

/** @param {string} text */
function readCard(text) {
  const letters = [...text.replace(/\ufe0e|\ufe0f/g, "")]
    .filter((letter) => !isSpace(letter))
    .map((letter) => "CDHSCDHS"["♣♦♥♠♧♢♡♤".indexOf(letter)] ?? letter);
  const card = letters.join("").toUpperCase().replace("10", "T");
  if (PACK.includes(card) || JOKERS.includes(card)) return card;
  const how = "Write rank then suit, as in AS, TH or 2C; the jokers are BJ and LJ.";
  return refuse("unknown_card", `${quoted(text)} is not a card. ${how}`);
}

/** Says why the rules cannot be played together, and what would work. @param {Table} table */
function* conflicts({ variant, rules, tricks }) {
  for (const [name, values, because] of variant.restrictions) {
    if (values.includes(rules[name])) continue;
    yield `${variant.name} ${because}, so ${name} must be ${series(values, "or")}.`;
  }
  yield* deckConflicts(variant, rules);
  for (const name of MINIMUM_TRICKS) {
    if (Number(rules[name]) > tricks)
      yield `A hand has ${tricks} tricks, so ${name} can be ${tricks} at most.`;
  }
  if (rules.max_hands && rules.min_hands > rules.max_hands) {
    yield `max_hands is ${rules.max_hands}, so min_hands can be ${rules.max_hands} at most.`;
  }
  const style = rules.bid_style;
  if (style !== "free" && !rules.nil_points) {
    yield `bid_style ${style} can force a nil, so nil_points must be above 0.`;
  }
  if (style !== "free" && !rules.bids_may_equal_tricks) {
    yield `bid_style ${style} can force the last bid, so bids_may_equal_tricks must be true.`;
  }
  if (style === "whiz" || style === "mirror") {
    const set = `With bid_style ${style} the cards decide each bid, so set`;
    if (rules.bidding === "side") yield `${set} bidding to each.`;
    if (rules.min_side_bid > 1) yield `${set} min_side_bid to 0.`;
    if (rules.blind_min_bid) yield `${set} blind_min_bid to 0.`;
    if (rules.max_side_bid) yield `${set} max_side_bid to 0.`;
  }
  if (rules.max_side_bid) yield* highestBidConflicts(variant, rules, tricks);
}

/** @param {Variant} variant @param {Rules} rules @param {number} tricks */
function* highestBidConflicts({ sides }, rules, tricks) {
  const most = rules.max_side_bid;
  const isBarred = most * sides.length === tricks && !rules.bids_may_equal_tricks;
  for (const name of /** @type {const} */ (["min_side_bid", "blind_min_bid", "min_table_bid"])) {
    const limit = name === "min_table_bid" ? most * sides.length - Number(isBarred) : most;
    if (rules[name] > limit) yield `With max_side_bid ${most}, ${name} can be ${limit} at most.`;
  }
  const least = leastToAdd(rules, sides[0].length);
  if (least > most)
    yield `Each partner must bid at least 1, so max_side_bid must be ${least} or more.`;
  if (isBarred && !rules.nil_points && Math.max(least, rules.min_side_bid) === most) {
    yield `Every side would have to bid ${most}, which totals ${tricks}. Raise max_side_bid, or set bids_may_equal_tricks to true.`;
  }
}

/** @param {Variant} variant @param {Rules} rules */
function* deckConflicts(variant, rules) {
  for (const card of rules.removed_cards) {
    if (rules.top_trumps.includes(card)) {
      yield `${card} is in both top_trumps and removed_cards; keep it in one.`;
    } else if (JOKERS.includes(card)) {
      yield `${card} is in the deck only if top_trumps has it; take it off removed_cards.`;
    }
  }
  const cards = deck(rules).length;
  if (rules.kitty !== "none") {
    if (cards !== FULL_DECK) {
      yield `A kitty needs all ${FULL_DECK} cards. It works with BJ and LJ in top_trumps, and no card in removed_cards.`;
    }
    if (rules.first_lead === "lowest_club") {
      yield "With a kitty the lowest club may be discarded, so first_lead must be dealers_left or highest_bidder.";
    }
    return;
  }
  const size = rules.decks * cards;
  const sizes = variant.deck_sizes.filter((fits) => fits > FULL_DECK === rules.decks > 1);
  if (sizes.includes(size)) return;
  const whole = cards + rules.removed_cards.length;
  const fewer = upTo(LIMITS.removed + 1).filter((n) => sizes.includes(rules.decks * (whole - n)));
  const most = count(fewer.pop() ?? 0, "card");
  const numbers = series([...fewer, most], "or");
  yield `top_trumps and removed_cards make a deck of ${size} cards, but ${variant.name} needs ${series(sizes, "or")}. It works with ${numbers} in removed_cards.`;
}

/**
 * Words a game's rules in one line.
 * @type {(variant: Variant, rules: Rules) => string}
 */
export function summarise(variant, rules) {
  const usual = inheritedRules(variant);
  const unusual = RULE_NAMES.filter((name) => name !== "target" && !same(rules[name], usual[name]));
  const phrases = unusual.map((name) => say(name, rules[name])).join("; ") || "standard rules";
  return `${variant.title}: ${say("target", rules.target)}; ${phrases}.`;
}

/**
 * Words a rule's value as a player would.
 * @param {RuleName} name @param {unknown} value
 */
function say(name, value) {
  const rule = RULES[name];
  if (rule.type === "boolean") return value ? rule.on : rule.off;
  if (rule.type === "choice") return rule.phrases[String(value)];
  if (rule.type === "integer") {
    const plural = Math.abs(Number(value)) === 1 ? "" : "s";
    return (!value && rule.zero) || rule.phrase.replace("{}", `${value}`).replace("{s}", plural);
  }
  const list = Array.isArray(value) ? value : [];
  if (rule.type === "cards")
    return list.length ? rule.phrase.replace("{}", series(list.map(cardName))) : rule.none;
  return list.map(({ name, made, missed }) => `${name} wins ${made} or costs ${missed}`).join("; ");
}
