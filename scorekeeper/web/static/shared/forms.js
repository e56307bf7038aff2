// Forms whose controls are named by JSON pointer ("players/0/name"). So the values make a request's
// body, and a refusal finds the field at fault. What was typed is never cleared.

import { h } from "./dom.js";
import { clearFaults, showFault, showRefusal } from "./faults.js";

let lastId = 0;
const newId = () => `field-${++lastId}`;

export function field(label, control, hint) {
  control.id = newId();
  const note = hint && h("p.hint", { id: newId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  const kind = control.type === "checkbox" ? "switch" : null;
  return h("div.field", { class: kind }, h("label", { for: control.id }, label), control, note);
}

export function textInput(name, value, attributes = {}) {
  return h("input", { name, value, type: "text", autocomplete: "off", ...attributes });
}

export function numberInput(name, value, attributes = {}) {
  // A phone's numeric keypad has no minus sign.
  const inputmode = attributes.min >= 0 ? "numeric" : null;
  return h("input", { name, value, type: "number", inputmode, ...attributes });
}

export const checkbox = (name, checked) => h("input", { name, checked, type: "checkbox" });

/** `options` are [value, text] pairs. Values that are numbers are read back as numbers. */
export function select(name, options, chosen, attributes = {}) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const numeric = options.some(([value]) => typeof value === "number");
  return h("select", { name, "data-numeric": numeric, ...attributes }, options.map(option));
}

export const fold = (title, ...content) =>
  h("details.fold", h("summary", title), h("div.stack", content));

/** Shows or hides fields. Hidden ones are left out of the form's values. */
export function offer(element, isOffered) {
  element.hidden = !isOffered;
  for (const control of element.querySelectorAll("input, select")) control.disabled = !isOffered;
}

/** The controls' values, nested by their names. An empty number or choice is left out. */
export function valuesOf(element) {
  const values = {};
  for (const control of element.querySelectorAll("[name]:enabled")) {
    const steps = control.name.split("/");
    const last = steps.length - 1;
    const parent = steps
      .slice(0, last)
      .reduce((at, step, depth) => (at[step] ??= /^\d+$/.test(steps[depth + 1]) ? [] : {}), values);
    parent[steps[last]] = valueOf(control);
  }
  return values;
}

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.type === "file") return control.files[0];
  if (control.type !== "number" && !("numeric" in control.dataset)) return control.value;
  return control.value === "" ? undefined : Number(control.value);
}

/** `onSubmit` gets the values. If it throws a Problem or NoSignal, the form shows that. */
export function form({ action, onSubmit, danger }, ...fields) {
  const button = h("button", { class: danger ? "danger" : "primary" }, action);
  const element = h("form.stack", { novalidate: true }, fields, button);
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-disabled")) return;
    clearFaults(element);
    const invalid = element.querySelector(":is(input, select, textarea):invalid");
    if (invalid) return showFault(invalid, invalid.validationMessage).focus();
    button.setAttribute("aria-disabled", true);
    try {
      await onSubmit(valuesOf(element));
    } catch (error) {
      if (!error.detail) throw error;
      showRefusal(element, button, error);
    } finally {
      button.removeAttribute("aria-disabled");
    }
  };
  return element;
}
