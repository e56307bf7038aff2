// The fields for how a league or a stage plays, and how it orders its standings.

/** @import { Rules } from "../client/openapi.js" */

import { h, render } from "../shared/dom.js";
import { field, select, valuesOf } from "../shared/forms.js";
import { changedRules, fetchRules, presetChoices, ruleFields } from "../shared/house-rules.js";
import { picker } from "./inputs.js";
import { TIE_BREAKS } from "./standings-table.js";

/** @typedef {{preset?: string, rules?: Rules}} RuleChoice A preset, and the rules laid over it. */

/**
 * @param {string[]} order
 * @param {boolean} [hasMatches] Whether it is for a stage, which may have matches of several games.
 */
export function tieBreakPicker(order, hasMatches) {
  const choices = Object.entries(TIE_BREAKS).filter(
    ([name]) => hasMatches || order.includes(name) || name !== "game_difference",
  );
  const hint = "Each one separates only those who are level on the ones above it.";
  return picker("Order by", choices, order, { ordered: true, hint });
}

/**
 * Finds every rule's value under a preset and the rules laid over it.
 * @param {RuleChoice} choice
 */
export async function wholeRules({ preset = "standard", rules }) {
  return { ...(await fetchRules("partners", preset)).defaults, ...rules };
}

/**
 * Builds the fields for a preset and its house rules. Their `read()` returns the preset and only
 * the rules that differ from it.
 * @param {RuleChoice} current
 * @param {RuleChoice} [inherited] For a stage: the league's, used unless it names a preset.
 */
export async function houseRules({ preset = "", rules = {} }, inherited) {
  const presets = await presetChoices();
  const choices = inherited ? [["", "The league's"], ...presets] : presets;
  const chosen = select("preset", choices, preset);
  const [fields, note] = [h("div.stack"), h("span")];
  /** @type {Rules} */
  let defaults = {};
  let loading = Promise.resolve();

  /** Reads the changed rules. One that has no field, being for other variants, stays as it was. */
  function readRules() {
    const typed = /** @type {Record<string, unknown>} */ (valuesOf(fields).rules);
    const unshown = Object.entries(rules).filter(([name]) => !(name in typed));
    return { ...Object.fromEntries(unshown), ...changedRules(typed, defaults) };
  }

  /** @param {Rules} changes */
  async function load(changes) {
    const asked = chosen.value;
    const catalogue = await fetchRules("partners", asked || (inherited?.preset ?? "standard"));
    if (asked !== chosen.value) return;
    defaults = { ...catalogue.defaults, ...(asked ? {} : inherited?.rules) };
    render(note);
    fields.replaceChildren(...ruleFields(catalogue.items, { ...defaults, ...changes }));
  }

  async function read() {
    await loading;
    return { preset: chosen.value || undefined, rules: readRules() };
  }

  chosen.onchange = () => {
    loading = load(readRules()).catch((error) => render(note, error.detail));
  };
  await load(rules);
  return Object.assign(h("div.stack", field("Start from", chosen, note), fields), { read });
}
