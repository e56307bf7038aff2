// A game's house rules: the defaults, a preset, the variant and the request, laid down in order.

import { DEFAULTS, PRESETS, RULES, VARIANTS } from "./declarations.generated.js";
import { checkChoice, checkRange, count, isSpace, quoted, refuse, same, series } from "./input.js";

/** @import { RuleName, Rules, Table, Variant } from "./types.js" */

const JOKERS = ["BJ", "LJ"];
const PACK = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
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
export const tableOf = (variant, rules, names) => ({
  variant,
  rules,
  names,
  tricks: Math.floor(deck(rules).length / variant.piles),
});

/** The cards in play, lowest first. @param {Rules} rules */
const deck = ({ top_trumps, removed_cards }) =>
  [...PACK, ...JOKERS.filter((joker) => top_trumps.includes(joker))].filter(
    (card) => !removed_cards.includes(card),
  );

/** The preset, less whatever the variant cannot use. @param {Variant} variant @returns {Rules} */
export function inheritedRules(variant, preset = "standard") {
  checkChoice("The preset", preset, Object.keys(PRESETS));
  const rules = { ...DEFAULTS, ...PRESETS[preset].rules };
  for (const [name, values] of variant.restrictions) {
    if (!values.includes(rules[name])) Object.assign(rules, { [name]: values[0] });
  }
  const cards = deck(rules);
  const plain = cards.filter((card) => !rules.top_trumps.includes(card));
  const spare = plain.slice(0, cards.length % variant.piles);
  return { ...rules, removed_cards: [...rules.removed_cards, ...spare] };
}

/** Lays the rules that were asked for over others. @type {(variant: Variant, rules: Rules, asked: Partial<Rules>) => Rules} */
export function overridden(variant, rules, asked) {
  const checked = RULE_NAMES.filter((name) => name in asked).map((n) => [
    n,
    checkRule(n, asked[n]),
  ]);
  rules = { ...rules, ...Object.fromEntries(checked) };
  for (const detail of conflicts(tableOf(variant, rules, []))) refuse("unplayable_rules", detail);
  return rules;
}

/** The value as it is stored. Its type is checked already. @param {RuleName} name @param {unknown} value */
function checkRule(name, value) {
  const rule = RULES[name];
  if (rule.type === "integer") return checkRange(name, Number(value), rule.low, rule.high);
  if (rule.type === "choice") return checkChoice(name, String(value), Object.keys(rule.phrases));
  if (rule.type === "boolean" || !Array.isArray(value)) return value;
  checkRange(`The number of ${name}`, value.length, 0, rule.most);
  const cards = value.map(readCard);
  const twice = cards.find((card, at) => cards.indexOf(card) < at);
  return twice ? refuse("out_of_range", `${name} lists ${twice} twice.`) : cards;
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
  for (const name of /** @type {const} */ (["min_side_bid", "min_table_bid", "blind_min_bid"])) {
    if (rules[name] > tricks)
      yield `A hand has ${tricks} tricks, so ${name} can be ${tricks} at most.`;
  }
  const style = rules.bid_style;
  if (style !== "free" && !rules.nil_points) {
    yield `bid_style ${style} can force a nil, so nil_points must be above 0.`;
  }
  if (style === "whiz" || style === "mirror") {
    const set = `With bid_style ${style} the cards decide each bid, so set`;
    if (rules.bidding === "side") yield `${set} bidding to each.`;
    if (rules.min_side_bid > 1) yield `${set} min_side_bid to 0.`;
    if (rules.blind_min_bid) yield `${set} blind_min_bid to 0.`;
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
  const size = deck(rules).length;
  const sizes = variant.deck_sizes;
  if (sizes.includes(size)) return;
  const whole = size + rules.removed_cards.length;
  const [most, ...fewer] = sizes.filter((fits) => fits <= whole).map((fits) => whole - fits);
  const numbers = series([...fewer.reverse(), count(most, "card")], "or");
  yield `top_trumps and removed_cards make a deck of ${size} cards, but ${variant.name} needs ${series(sizes, "or")}. It works with ${numbers} in removed_cards.`;
}

/** A game's rules in one line. @type {(variant: Variant, rules: Rules) => string} */
export function summarise(variant, rules) {
  const usual = inheritedRules(variant);
  const unusual = RULE_NAMES.filter((name) => name !== "target" && !same(rules[name], usual[name]));
  const phrases = unusual.map((name) => say(name, rules[name])).join("; ") || "standard rules";
  return `${variant.title}: ${say("target", rules.target)}; ${phrases}.`;
}

/** A rule's value in a player's words. @param {RuleName} name @param {unknown} value */
function say(name, value) {
  const rule = RULES[name];
  if (rule.type === "boolean") return value ? rule.on : rule.off;
  if (rule.type === "choice") return rule.phrases[String(value)];
  if (rule.type === "integer") {
    const plural = Math.abs(Number(value)) === 1 ? "" : "s";
    return (!value && rule.zero) || rule.phrase.replace("{}", `${value}`).replace("{s}", plural);
  }
  return Array.isArray(value) && value.length
    ? rule.phrase.replace("{}", series(value))
    : rule.none;
}
