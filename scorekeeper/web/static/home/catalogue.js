// The variants, presets and house rules that a game can start with, with or without a signal.
// The scorer knows their names and values. Their wording comes from the server, and is remembered.

/** @import { Preset, RuleDescription, RuleList, VariantDescription } from "../client/openapi.js" */

import { defaultRules, PRESETS, VARIANTS } from "../client/scoring/index.js";
import { isRefusal } from "../shared/faults.js";
import { fetchPresets, fetchRules } from "../shared/house-rules.js";
import { recall, remember } from "../shared/storage.js";

/** @typedef {Pick<RuleList, "items" | "defaults">} Catalogue */
/** @typedef {Pick<Preset, "name" | "label"> & {description?: string}} PresetChoice */

// On a poor signal, a form opens without the wording rather than wait for it.
const PATIENCE_MS = 3000;

/** @type {VariantDescription[]} */
export const variants = Object.values(VARIANTS).map(({ name, title, people, sides }) => ({
  name,
  label: title,
  players: people,
  sides: sides.length,
}));

/** @returns {Promise<PresetChoice[]>} */
export async function loadPresets() {
  const described = await remembered("presets", async () => (await fetchPresets()).items);
  return described ?? Object.entries(PRESETS).map(([name, { label }]) => ({ name, label }));
}

/**
 * Loads a variant's rules, with their values under a preset. With no signal, a variant that was
 * never loaded borrows the list of the partners' game.
 * @param {string} variant
 * @param {string} preset
 * @returns {Promise<Catalogue>}
 */
export async function loadRules(variant, preset) {
  const ask = async () => (await fetchRules(variant, "standard")).items;
  const items = (await remembered(`rules.${variant}`, ask)) ?? borrowedRules(variant);
  return { items, defaults: defaultRules(variant, preset) };
}

/**
 * Lists the rules of the partners' game, less the choices that a variant does not have.
 * @param {string} variant
 */
function borrowedRules(variant) {
  return (saved("rules.partners")?.value ?? []).map((rule) => {
    const [, only] = VARIANTS[variant].restrictions.find(([name]) => name === rule.name) ?? [];
    if (!only) return rule;
    const choices = rule.choices?.filter(({ value }) => only.includes(value));
    return { ...rule, choices, available: only.length > 1 };
  });
}

/** @type {<Value = RuleDescription[]>(name: string) => {build?: string, value: Value} | undefined} */
const saved = (name) => recall(`described.${name}`, undefined);

/**
 * Returns what this release of the server said before, or else asks it. Failing that, it returns
 * what an earlier release said, if anything.
 * @template Value
 * @param {string} name
 * @param {() => Promise<Value>} ask
 * @returns {Promise<Value | undefined>}
 */
async function remembered(name, ask) {
  const { build } = document.documentElement.dataset;
  /** @type {{build?: string, value: Value} | undefined} */
  const before = saved(name);
  if (before && before.build === build) return before.value;
  const answer = ask().then(
    (value) => {
      remember(`described.${name}`, { build, value });
      return value;
    },
    (error) => {
      if (!isRefusal(error)) throw error;
    },
  );
  /** @type {Promise<undefined>} */
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return (await Promise.race([answer, patience])) ?? before?.value;
}
