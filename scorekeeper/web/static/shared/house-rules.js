// The house rules as form fields, built from GET /v1/rules.

import { get } from "./api.js";
import { h } from "./dom.js";
import { checkbox, field, numberInput, select, textInput } from "./forms.js";
import { capital } from "./words.js";

export const fetchRules = (variant, preset) =>
  get(`/v1/rules?${new URLSearchParams({ variant, preset })}`);

export async function presetChoices() {
  return (await get("/v1/presets")).items.map(({ name, label }) => [name, label]);
}

/** A field named "rules/<name>" for each rule that the variant can use. */
export function ruleFields(rules, values) {
  const usable = rules.filter((rule) => rule.available);
  const groups = [...new Set(usable.map((rule) => rule.group))];
  const ruleField = (rule) => field(rule.label, control(rule, values[rule.name]), rule.description);
  return groups.map((group) =>
    h(
      "fieldset.rules",
      h("legend", capital(group)),
      usable.filter((rule) => rule.group === group).map(ruleField),
    ),
  );
}

function control(rule, value) {
  const name = `rules/${rule.name}`;
  if (rule.type === "boolean") return checkbox(name, value);
  if (rule.type === "cards") {
    return textInput(name, value.join(" "), { autocapitalize: "characters", spellcheck: "false" });
  }
  if (rule.type === "choice") {
    const choices = rule.choices.map((choice) => [choice.value, capital(choice.text)]);
    return select(name, choices, value);
  }
  return numberInput(name, value, { min: rule.minimum, max: rule.maximum, required: true });
}

/** Of the fields' values, those that differ from `from`, as the API takes them. */
export function changedRules(typed = {}, from = {}) {
  const read = (name, value) =>
    Array.isArray(from[name]) ? value.split(/[\s,]+/).filter(Boolean) : value;
  return Object.fromEntries(
    Object.entries(typed)
      .map(([name, value]) => [name, read(name, value)])
      .filter(([name, value]) => value !== undefined && String(value) !== String(from[name])),
  );
}
