// The fields for how a league or a stage plays, and how it orders its standings.

/** @import { Rules } from "../client/openapi.js" */

import { h, render } from "../shared/dom.js";
import { field, select, valuesOf } from "../shared/forms.js";
import { changedRules, fetchRules, presetChoices, ruleFields } from "../shared/house-rules.js";
import { picker } from "./inputs.js";

/** @typedef {{preset?: string, rules?: Rules}} RuleChoice A preset, and the rules laid over it. */

/** @type {Record<string, string>} */
export const TIE_BREAKS = {
  wins: "Wins",
  fewest_losses: "Fewest losses",
  head_to_head: "Head to head",
  point_difference: "Point difference",
  points_for: "Points scored",
  win_rate: "Win rate",
  average_points: "Average points",
  opponents_wins: "Opponents' wins",
};

/** @param {string[]} order */
export function tieBreakPicker(order) {
  const hint = "Each one separates only those who are level on the ones above it.";
  return picker("Order by", Object.entries(TIE_BREAKS), order, { ordered: true, hint });
}

/**
 * Finds the score that wins a game under a preset and the rules laid over it.
 * @param {RuleChoice} choice
 */
export async function targetOf({ preset = "standard", rules }) {
  return rules?.target ?? (await fetchRules("partners", preset)).defaults.target;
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
