// The fields for how a league or a stage plays, and how it orders its standings.

import { h, render } from "../shared/dom.js";
import { field, select, valuesOf } from "../shared/forms.js";
import { changedRules, fetchRules, presetChoices, ruleFields } from "../shared/house-rules.js";
import { picker } from "./inputs.js";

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

export function tieBreakPicker(order) {
  const hint = "Each parts only those who are level on the ones above it.";
  return picker("Order by", Object.entries(TIE_BREAKS), order, { ordered: true, hint });
}

/**
 * `read()` answers {preset, rules}, with only the rules that differ from the preset's. A stage also
 * has `inherited`, the league's preset and rules, which it starts from unless it names a preset.
 */
export async function houseRules({ preset = "", rules = {} }, inherited) {
  const presets = await presetChoices();
  const choices = inherited ? [["", "The league's"], ...presets] : presets;
  const onchange = () => (loading = load(own()).catch((error) => render(note, error.detail)));
  const chosen = select("preset", choices, preset, { onchange });
  const [fields, note] = [h("div.stack"), h("span")];
  let defaults, loading;

  // A rule that has no field, since only other variants use it, stays as it was.
  const own = () => {
    const typed = valuesOf(fields).rules;
    const unshown = Object.entries(rules).filter(([name]) => !(name in typed));
    return { ...Object.fromEntries(unshown), ...changedRules(typed, defaults) };
  };

  async function load(changes) {
    const asked = chosen.value;
    const catalogue = await fetchRules("partners", asked || inherited.preset);
    if (asked !== chosen.value) return;
    defaults = { ...catalogue.defaults, ...(asked ? {} : inherited.rules) };
    render(note);
    fields.replaceChildren(...ruleFields(catalogue.items, { ...defaults, ...changes }));
  }

  await load(rules);
  const read = async () => (await loading, { preset: chosen.value || undefined, rules: own() });
  return Object.assign(h("div.stack", field("Start from", chosen, note), fields), { read });
}
