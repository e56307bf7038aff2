// Forms whose controls are named by JSON pointer ("players/0/name"). So the values make a request's
// body, and a refusal finds the field at fault. What was typed is never cleared.

/** @import { Attributes, Child } from "./dom.js" */

import { h } from "./dom.js";
import { clearFaults, controlsOf, isRefusal, showFault, showRefusal } from "./faults.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {Record<string, unknown>} Values */

/**
 * @template [Typed=Values] The shape that the controls' names give to their values.
 * @typedef {object} FormOptions
 * @property {Child} action The words on the form's button.
 * @property {(values: Typed) => unknown} onSubmit If it throws a refusal, the form shows that.
 * @property {boolean} [danger]
 */

let lastId = 0;
const newId = () => `field-${++lastId}`;

/**
 * Builds a labelled control.
 * @param {Child} label
 * @param {Control} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  control.id = newId();
  const note = hint ? h("p.hint", { id: newId() }, hint) : null;
  if (note) control.setAttribute("aria-describedby", note.id);
  const kind = control.type === "checkbox" ? "switch" : null;
  return h("div.field", { class: kind }, h("label", { for: control.id }, label), control, note);
}

/**
 * @param {string | null} name
 * @param {string | null} [value]
 * @param {Attributes} [attributes]
 */
export function textInput(name, value, attributes = {}) {
  return h("input", { name, value, type: "text", autocomplete: "off", ...attributes });
}

/**
 * @param {string | null} name
 * @param {number | string | null} [value]
 * @param {Attributes & {min?: number}} [attributes]
 */
export function numberInput(name, value, attributes = {}) {
  // A phone's numeric keypad has no minus sign.
  const inputmode = (attributes.min ?? -1) >= 0 ? "numeric" : null;
  return h("input", { name, value, type: "number", inputmode, ...attributes });
}

/** @type {(name: string | null, checked?: boolean) => HTMLInputElement} */
export const checkbox = (name, checked) => h("input", { name, checked, type: "checkbox" });

/**
 * Builds a list to choose from. Values that are numbers are read back as numbers.
 * @param {string | null} name
 * @param {readonly (readonly (string | number)[])[]} options Pairs of a value and its text.
 * @param {string | number | null} [chosen]
 * @param {Attributes} [attributes]
 */
export function select(name, options, chosen, attributes = {}) {
  const numeric = options.some(([value]) => typeof value === "number");
  return h(
    "select",
    { name, "data-numeric": numeric, ...attributes },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}

/** @type {(title: Child, ...content: Child[]) => HTMLDetailsElement} */
export const fold = (title, ...content) =>
  h("details.fold", h("summary", title), h("div.stack", content));

/**
 * Shows or hides fields. Hidden ones are left out of the form's values.
 * @param {HTMLElement} element
 * @param {unknown} isOffered
 */
export function offer(element, isOffered) {
  element.hidden = !isOffered;
  for (const control of controlsOf(element, "input, select")) control.disabled = !isOffered;
}

/**
 * Reads the controls' values, nested by their names. An empty number or choice is left out.
 * @param {Element} element
 */
export function valuesOf(element) {
  /** @type {Values} */
  const values = {};
  for (const control of controlsOf(element)) {
    const steps = control.name.split("/");
    const last = steps.length - 1;
    let parent = values;
    for (const [depth, step] of steps.slice(0, last).entries()) {
      parent[step] ??= /^\d+$/.test(steps[depth + 1]) ? [] : {};
      parent = /** @type {Values} */ (parent[step]);
    }
    parent[steps[last]] = readControl(control);
  }
  return values;
}

/** @param {Control} control */
function readControl(control) {
  if (control instanceof HTMLInputElement) {
    if (control.type === "checkbox") return control.checked;
    if (control.type === "file") return control.files?.[0];
  }
  if (control.type !== "number" && !("numeric" in control.dataset)) return control.value;
  return control.value === "" ? undefined : Number(control.value);
}

/**
 * Builds a form with one button, which submits once at a time.
 * @template [Typed=Values]
 * @param {FormOptions<Typed>} options
 * @param {...Child} fields
 */
export function form({ action, onSubmit, danger }, ...fields) {
  const button = h("button", { class: danger ? "danger" : "primary" }, action);
  const element = h("form.stack", { novalidate: true }, fields, button);
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-disabled")) return;
    clearFaults(element);
    const [invalid] = controlsOf(element, ":is(input, select, textarea):invalid");
    if (invalid) return showFault(invalid, invalid.validationMessage).focus();
    button.setAttribute("aria-disabled", "true");
    try {
      await onSubmit(/** @type {Typed} */ (valuesOf(element)));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      showRefusal(element, button, error);
    } finally {
      button.removeAttribute("aria-disabled");
    }
  };
  return element;
}
