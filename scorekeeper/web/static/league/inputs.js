// Form controls that only the league pages need.

import { h } from "../shared/dom.js";
import { numberInput, textInput } from "../shared/forms.js";
import { icon } from "../shared/icons.js";

/** A time as the reader's clock shows it. `momentOf` reads it back. */
export function momentInput(name, time) {
  const local = time && new Date(new Date(time) - new Date(time).getTimezoneOffset() * 60_000);
  const value = local?.toISOString().slice(0, "yyyy-mm-ddThh:mm".length);
  return textInput(name, value, { type: "datetime-local" });
}

/** Undefined if it is empty, or still shows `was`, whose seconds it could not show. */
export function momentOf(typed, was) {
  if (!typed || typed === momentInput(null, was).value) return undefined;
  return new Date(typed).toISOString().replace(".000", "");
}

export const totalInput = (name, total) => numberInput(name, total, { class: "total-input" });

/** Gives a refusal's pointers the names that the form has for them. */
export function repointed(rename) {
  return (error) => {
    for (const fault of error.errors ?? []) fault.pointer = rename(fault.pointer);
    throw error;
  };
}

/**
 * A list to tick, from [value, text] pairs; `read()` answers the ticked values. If it is `ordered`,
 * they come first and can be moved. `beside` may add a control to each line.
 */
export function picker(legend, choices, ticked, { ordered, hint, beside } = {}) {
  const place = ([value]) => (ticked.includes(value) ? ticked.indexOf(value) : ticked.length);
  const sorted = ordered ? [...choices].sort((a, b) => place(a) - place(b)) : choices;
  const line = ([value, text], at) => {
    const box = h("input", { type: "checkbox", value, checked: ticked.includes(value) });
    const movers = ordered && [mover("up", text), mover("down", text)];
    return h("li", h("label", box, h("bdi", text)), beside?.(value, text, at), movers);
  };
  const list = h(ordered ? "ol" : "ul", sorted.map(line));
  const boxes = () => [...list.querySelectorAll("[type=checkbox]")];
  const tickAll = (text, checked) => {
    const onclick = () => boxes().forEach((box) => (box.checked = checked));
    return h("button.quiet", { type: "button", onclick }, text);
  };
  const element = h(
    "fieldset.picker",
    h("legend", legend),
    h(
      "div.aside",
      h("p.hint", hint),
      choices.length > 8 && [tickAll("All", true), tickAll("None", false)],
    ),
    list,
  );
  const read = () => boxes().flatMap(({ checked, value }) => (checked ? [value] : []));
  return Object.assign(element, { read });
}

function mover(way, text) {
  // The neighbour is what moves, so that this button keeps the focus.
  function onclick({ currentTarget: { parentElement: line } }) {
    if (way === "up") line.after(line.previousElementSibling ?? "");
    else line.before(line.nextElementSibling ?? "");
  }
  const attributes = { type: "button", class: way, "aria-label": `Move ${text} ${way}`, onclick };
  return h("button.icon-button", attributes, icon("back"));
}
