// The new game's rules: a preset or a saved set, the table's own changes, and what they come to.

/** @import { RuleDescription } from "../client/openapi.js" */
/** @import { Catalogue, PresetChoice } from "./catalogue.js" */
/** @import { RuleValues } from "../shared/house-rules.js" */

import { action } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { field, fold, select, textInput, valuesOf } from "../shared/forms.js";
import { changedRules, ruleFields, ruleText } from "../shared/house-rules.js";
import { recall, remember } from "../shared/storage.js";
import { count } from "../shared/words.js";
import { loadRules } from "./catalogue.js";

/** @typedef {{preset: string, rules: RuleValues}} RuleSet */
/** @typedef {RuleSet & {name: string}} SavedRules */

const SAVED = "saved:";
const NO_RULES = "Changing a rule needs a signal, the first time. The presets work without one.";
const MAX_NAME = 80;

/** @type {() => SavedRules[]} */
const savedRules = () => recall("saved-rules", /** @type {SavedRules[]} */ ([]));

/** @type {(name: string) => SavedRules[]} */
const savedExcept = (name) => savedRules().filter((saved) => saved.name !== name);

export class RulesPicker {
  #presets;
  #variant;
  #catalogue;
  #preset;
  /** The table's changes to the preset, with any that only another variant can use. */
  #own;
  /** @type {Promise<void> | undefined} */
  #loading;
  #choice = select(null, [], null, { onchange: () => this.#choose() });
  #summary = h("span");
  #buttons = h("div.rule-buttons");
  #changes = h("span.tag");
  #fields = h("div.stack", { oninput: () => this.#noteTyping() });
  /** The list of presets, with what the rules come to. */
  chooser = h("div", field("Rules", this.#choice, this.#summary), this.#buttons);
  /** Every rule, folded away. */
  details = fold(["House rules ", this.#changes], this.#fields);

  /**
   * @param {PresetChoice[]} presets
   * @param {Catalogue} catalogue The rules of `start`'s variant and preset.
   * @param {RuleSet & {variant: string}} start
   */
  constructor(presets, catalogue, { variant, preset, rules }) {
    this.#presets = presets;
    this.#catalogue = catalogue;
    this.#variant = variant;
    this.#preset = preset;
    this.#own = rules;
    this.#showFields();
  }

  /** @param {string} variant */
  setVariant(variant) {
    this.#variant = variant;
    this.#load();
  }

  /** Returns the preset, and the changes to it that this variant can use. */
  async read() {
    await this.#loading;
    return { preset: this.#preset, rules: this.#inForce() };
  }

  /** Returns every rule's value. */
  async readAll() {
    await this.#loading;
    return { ...this.#catalogue.defaults, ...this.#inForce() };
  }

  #inForce() {
    const { items, defaults } = this.#catalogue;
    // With no list there are no fields, and the table's own changes stand.
    return items.length ? changedRules(this.#typed(), defaults) : this.#own;
  }

  #typed() {
    return /** @type {RuleValues} */ (valuesOf(this.#fields).rules ?? {});
  }

  /** Returns the saved set that the rules now equal, if there is one. */
  #matching() {
    /** @param {RuleSet} set */
    const key = ({ preset, rules }) => JSON.stringify([preset, Object.entries(rules).sort()]);
    const now = key({ preset: this.#preset, rules: this.#own });
    return savedRules().find((saved) => key(saved) === now);
  }

  /** Takes a saved set whole. Unsaved changes carry over to another preset. */
  #choose() {
    const { value } = this.#choice;
    const saved = savedRules().find(({ name }) => SAVED + name === value);
    if (saved || this.#matching()) this.#own = saved?.rules ?? {};
    this.#preset = saved?.preset ?? value;
    this.#load();
  }

  /** Fetches the fields. The old ones are hidden meanwhile, so that nobody is typing as they go. */
  #load() {
    this.#fields.hidden = true;
    const asked = loadRules(this.#variant, this.#preset).then((catalogue) => {
      if (this.#loading !== asked) return;
      this.#catalogue = catalogue;
      this.#showFields();
      this.#fields.hidden = false;
    });
    this.#loading = asked;
  }

  #noteTyping() {
    const typed = this.#typed();
    const unshown = Object.entries(this.#own).filter(([name]) => !(name in typed));
    this.#own = { ...Object.fromEntries(unshown), ...this.#inForce() };
    this.#showSummary();
  }

  #showFields() {
    const { items, defaults } = this.#catalogue;
    /** @param {RuleDescription} rule */
    const takesOwn = ({ name, choices }) =>
      name in this.#own && (choices?.some(({ value }) => value === this.#own[name]) ?? true);
    const own = items.filter(takesOwn).map(({ name }) => [name, this.#own[name]]);
    const fields = ruleFields(items, { ...defaults, ...Object.fromEntries(own) });
    this.#fields.replaceChildren(...(items.length ? fields : [h("p.notice", NO_RULES)]));
    this.#showSummary();
  }

  #showSummary() {
    const [rules, saved] = [this.#inForce(), this.#matching()];
    const preset = this.#presets.find(({ name }) => name === this.#preset);
    const changes = Object.entries(rules).map(([name, value]) => {
      const rule = this.#catalogue.items.find((each) => each.name === name);
      return rule ? ruleText(rule, value) : name.replaceAll("_", " ");
    });
    const changed = `${preset?.label}, with ${count(changes.length, "change")}: `;
    render(this.#summary, changes.length ? changed + changes.join(" · ") : preset?.description);
    this.#changes.hidden = !changes.length;
    render(this.#changes, `${changes.length} changed`);
    this.#choice.replaceChildren(
      ...savedRules().map(({ name }) => h("option", { value: SAVED + name }, name)),
      ...this.#presets.map(({ name, label }) => h("option", { value: name }, label)),
    );
    this.#choice.value = saved ? SAVED + saved.name : this.#preset;
    /** @type {(text: string, run: () => void) => HTMLElement} */
    const button = (text, run) => action(text, run, "button.quiet");
    render(
      this.#buttons,
      changes.length > 0 && button("Reset the rules", () => this.#reset()),
      changes.length > 0 && !saved && button("Save these rules", () => this.#save()),
      saved && button("Forget these rules", () => this.#forget(saved.name)),
    );
  }

  #reset() {
    this.#own = {};
    this.#showFields();
  }

  #save() {
    /** @param {{name: string}} typed */
    const onSubmit = (typed) => {
      const name = typed.name.trim();
      const saved = { name, preset: this.#preset, rules: this.#own };
      remember("saved-rules", [saved, ...savedExcept(name)]);
      this.#showSummary();
    };
    const attributes = { required: true, autofocus: true, maxlength: MAX_NAME, pattern: ".*\\S.*" };
    const hint = "They are kept in this browser, in place of any that have this name.";
    const name = field("Name", textInput("name", "", attributes), hint);
    openForm("Save these rules", { action: "Save", onSubmit }, name);
  }

  /** @param {string} name */
  #forget(name) {
    confirmThen("Forget these rules?", `“${name}” leaves the list.`, "Forget them", () => {
      remember("saved-rules", savedExcept(name));
      this.#showSummary();
    });
  }
}
