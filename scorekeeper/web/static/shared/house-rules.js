// The house rules as form fields, built from the server's description of them.

/** @import { PresetList, RuleDescription, RuleList } from "../client/openapi.js" */

import { cardName } from "../client/cards.js";
import { same } from "../client/scoring/input.js";
import { get } from "./api.js";
import { h, render } from "./dom.js";
import { checkbox, field, numberInput, select, textInput } from "./forms.js";
import { iconButton } from "./icons.js";
import { capital, points } from "./words.js";

/** @typedef {Record<string, unknown>} RuleValues */
/** @typedef {{name: string, made?: number, missed?: number}} Bonus */

// The rules that tables change most often, which come first.
const COMMON = ["target", "nil_points", "blind_nil_points", "bag_limit", "min_side_bid", "bidding"];
const TYPING_CARDS = "Type 2S for the 2 of spades, and BJ and LJ for the jokers.";

/** @type {(variant: string, preset: string) => Promise<RuleList>} */
export const fetchRules = (variant, preset) =>
  get(`/v1/rules?${new URLSearchParams({ variant, preset })}`);

/** @type {() => Promise<PresetList>} */
export const fetchPresets = () => get("/v1/presets");

export async function presetChoices() {
  return (await fetchPresets()).items.map(({ name, label }) => [name, label]);
}

/**
 * Builds a search box, and a field named "rules/<name>" for each rule that the variant can use.
 * @param {RuleDescription[]} rules
 * @param {RuleValues} values
 */
export function ruleFields(rules, values) {
  const usable = rules.filter((rule) => rule.available);
  const common = COMMON.flatMap((name) => usable.filter((rule) => rule.name === name));
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const rule of new Set([...common, ...usable])) {
    const title = common.includes(rule) ? "Often changed" : capital(rule.group);
    groups.set(title, [...(groups.get(title) ?? []), ruleField(rule, values[rule.name])]);
  }
  const fieldsets = [...groups].map(([title, fields]) =>
    h("fieldset.rules", h("legend", title), fields),
  );
  return [searchBox(fieldsets), ...fieldsets];
}

/**
 * Builds a box that hides the rules whose words do not match. Hidden rules keep their values.
 * @param {HTMLElement[]} fieldsets
 */
function searchBox(fieldsets) {
  const box = textInput(null, "", { type: "search", placeholder: "Bags, jokers, renege…" });
  const nothing = h("p.hint", { role: "status" });
  function filter() {
    const words = box.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    // "Jokers" finds "joker".
    const stems = words.map((word) => word.replace(/(?<start>...)s$/, "$<start>"));
    for (const fieldset of fieldsets) {
      const fields = /** @type {HTMLElement[]} */ ([...fieldset.children].slice(1));
      for (const each of fields) {
        const text = `${each.textContent} ${each.dataset.words}`.toLowerCase();
        each.hidden = !stems.every((stem) => text.includes(stem));
      }
      fieldset.hidden = fields.every((each) => each.hidden);
    }
    render(nothing, fieldsets.every((each) => each.hidden) && "No rule has those words.");
  }
  function showAll() {
    box.value = "";
    filter();
  }
  box.oninput = () => {
    filter();
    // A refusal may point at a rule that the search has hidden.
    box.form?.addEventListener("submit", showAll, { capture: true });
  };
  box.onkeydown = (event) => event.key !== "Enter";
  return h("div", field("Find a rule", box), nothing);
}

/** @type {(rule: RuleDescription, value: unknown) => HTMLElement} */
function ruleField(rule, value) {
  const hint = rule.type === "cards" ? `${rule.description} ${TYPING_CARDS}` : rule.description;
  const element =
    rule.type === "bonuses"
      ? bonusesField(rule, /** @type {Bonus[]} */ (value))
      : field(rule.label, control(rule, value), hint);
  element.dataset.words = `${rule.name} ${rule.type === "cards" ? "deck joker deuce" : ""}`;
  return element;
}

/** @type {(rule: RuleDescription, value: unknown) => HTMLInputElement | HTMLSelectElement} */
function control(rule, value) {
  const name = `rules/${rule.name}`;
  if (rule.type === "boolean") return checkbox(name, Boolean(value));
  if (Array.isArray(value)) {
    return textInput(name, value.join(" "), { autocapitalize: "characters", spellcheck: "false" });
  }
  if (rule.choices) {
    const choices = rule.choices.map((choice) => [choice.value, capital(choice.text)]);
    return select(name, choices, String(value));
  }
  return numberInput(name, Number(value), { min: rule.minimum, max: rule.maximum, required: true });
}

/**
 * Builds a row for each of a table's own bonuses. One hidden control holds them all as JSON, so
 * that an emptied list is a value too.
 * @param {RuleDescription} rule
 * @param {Bonus[]} given
 */
function bonusesField(rule, given) {
  const bonuses = given.map((bonus) => ({ ...bonus }));
  const whole = textInput(`rules/${rule.name}`, JSON.stringify(given), { hidden: true });
  const range = { min: 0, max: rule.max_points };
  const rows = h("div.stack");
  const add = h("button", { type: "button" }, "Add a bonus");

  function save() {
    whole.value = JSON.stringify(bonuses.filter((each) => each.name || each.made || each.missed));
    add.hidden = bonuses.length === rule.max_bonuses;
    whole.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {Bonus} bonus */
  function addRow(bonus) {
    const name = textInput(null, bonus.name);
    const [made, missed] = [bonus.made, bonus.missed].map((n) => numberInput(null, n, range));
    const remove = iconButton("close", "Remove this bonus", () => {
      bonuses.splice(bonuses.indexOf(bonus), 1);
      row.remove();
      save();
    });
    const row = h("div.row", field("Bonus", name), field("Wins", made), field("Loses", missed));
    row.append(remove);
    row.oninput = () => {
      const [won, lost] = [Number(made.value), Number(missed.value)];
      Object.assign(bonus, { name: name.value.trim(), made: won, missed: lost });
      save();
    };
    rows.append(row);
    return name;
  }

  add.onclick = () => {
    const bonus = { name: "" };
    bonuses.push(bonus);
    addRow(bonus).focus();
    save();
  };
  bonuses.forEach(addRow);
  save();
  const element = field(rule.label, whole, rule.description);
  element.classList.add("bonuses");
  element.append(rows, add);
  return element;
}

/**
 * Returns those of the fields' values that differ from `from`, as the API takes them.
 * @param {RuleValues} [typed]
 * @param {RuleValues} [from]
 * @returns {RuleValues}
 */
export function changedRules(typed = {}, from = {}) {
  const read = Object.entries(typed).map(([name, value]) => [
    name,
    Array.isArray(from[name]) ? readList(name, value) : value,
  ]);
  return differingRules(Object.fromEntries(read), from);
}

/**
 * Returns those of `rules` that have another value in `from`.
 * @param {RuleValues} rules
 * @param {RuleValues} from
 * @returns {RuleValues}
 */
export function differingRules(rules, from) {
  const entries = Object.entries(rules).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.filter(([name, value]) => !same(value, from[name])));
}

/** @type {(name: string, typed: unknown) => unknown[]} */
function readList(name, typed) {
  const text = String(typed);
  return name === "bonuses" ? JSON.parse(text) : text.split(/[\s,]+/).filter(Boolean);
}

/**
 * Says what a rule has been set to: "Target 300", "No nil".
 * @param {RuleDescription} rule
 * @param {unknown} value
 */
export function ruleText(rule, value) {
  const chosen = rule.choices?.find((choice) => choice.value === value);
  if (chosen) return capital(chosen.text);
  if (value === 0 && rule.zero_text) return capital(rule.zero_text);
  if (typeof value === "number") return `${rule.label} ${points(value)}`;
  if (!Array.isArray(value)) return `${rule.label}: ${value ? "yes" : "no"}`;
  const names = value.map((each) => each.name ?? typedCardName(each));
  return `${rule.label}: ${names.join(", ") || "none"}`;
}

/**
 * Names a card that has been typed. What is no card stays as it is, for the server to refuse.
 * @param {string} typed
 */
function typedCardName(typed) {
  const card = typed.toUpperCase().replace("10", "T");
  return /^([2-9TJQKA][SHDC]|[BL]J)$/.test(card) ? cardName(card) : typed;
}
