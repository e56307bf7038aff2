// Form controls and questions that only the league pages need.

/** @import { Child } from "../shared/dom.js" */

import { action } from "../shared/actions.js";
import { openDialog, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, numberInput, textInput } from "../shared/forms.js";
import { icon } from "../shared/icons.js";

/** @typedef {readonly [string, string]} Choice A value and its text. */

/** @param {string} time */
function localTime(time) {
  const moment = new Date(time);
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, "yyyy-mm-ddThh:mm".length);
}

/**
 * Builds an input for a date and time, by the reader's clock. `readTime` reads it back.
 * @param {string} name
 * @param {string} [time]
 */
export function timeInput(name, time) {
  return textInput(name, time && localTime(time), { type: "datetime-local" });
}

/**
 * Reads a `timeInput` for the API. Returns undefined if it is empty or still shows `old`, whose
 * seconds it could not show.
 * @param {string | undefined} typed
 * @param {string} [old]
 */
export function readTime(typed, old) {
  if (!typed || (old && typed === localTime(old))) return undefined;
  return new Date(typed).toISOString().replace(".000", "");
}

/** @type {(name: string, total?: number) => HTMLInputElement} */
export const totalInput = (name, total) => numberInput(name, total, { class: "total-input" });

/**
 * Asks a question over the open form, and resolves to whether the answer was yes.
 * @param {string} title
 * @param {Child} content
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(title, content, yes, no = "Go back") {
  return new Promise((resolve) => {
    const buttons = h("div.row.answers");
    openDialog(title, (close) => {
      const agree = () => {
        resolve(true);
        close();
      };
      buttons.append(
        h("button", { type: "button", onclick: close }, no),
        h("button.primary", { type: "button", onclick: agree }, yes),
      );
      return [content, buttons];
    });
    buttons.closest("dialog")?.addEventListener("close", () => resolve(false));
  });
}

/**
 * Builds a list to tick, whose `read()` returns the ticked values in the order shown.
 * @param {string} legend
 * @param {readonly Choice[]} choices
 * @param {readonly string[]} ticked
 * @param {object} [options]
 * @param {boolean} [options.ordered] The ticked ones come first, and any can be moved.
 * @param {string} [options.hint]
 * @param {(value: string, text: string, at: number) => Child} [options.beside] Added to each line.
 */
export function picker(legend, choices, ticked, { ordered, hint, beside } = {}) {
  /** @param {Choice} choice */
  const position = ([value]) => (ticked.includes(value) ? ticked.indexOf(value) : ticked.length);
  const sorted = ordered ? [...choices].sort((a, b) => position(a) - position(b)) : choices;
  const lines = sorted.map(([value, text], at) => {
    const box = h("input", { type: "checkbox", value, checked: ticked.includes(value) });
    const movers = ordered && [moveButton("up", text), moveButton("down", text)];
    return h("li", h("label", box, h("bdi", text)), beside?.(value, text, at), movers);
  });
  const list = h(ordered ? "ol" : "ul", lines);
  const boxes = () => [...list.querySelectorAll("input")];
  /** @type {(text: string, checked: boolean) => Child} */
  const tickAll = (text, checked) => {
    const onclick = () => {
      for (const box of boxes()) box.checked = checked;
    };
    return h("button.quiet", { type: "button", onclick }, text);
  };
  const element = h(
    "fieldset.picker",
    h("legend", legend),
    h(
      "div.aside",
      h("p.hint", hint),
      choices.length > 10 && [tickAll("All", true), tickAll("None", false)],
    ),
    list,
  );
  const read = () => boxes().flatMap(({ checked, value }) => (checked ? [value] : []));
  return Object.assign(element, { read });
}

/**
 * @param {"up" | "down"} direction
 * @param {string} text
 */
function moveButton(direction, text) {
  const label = `Move ${text} ${direction}`;
  const attributes = { type: "button", class: direction, "aria-label": label };
  const button = h("button.icon-button", attributes, icon("back"));
  // The neighbour is what moves, so that this button keeps the focus.
  button.onclick = () => {
    const line = button.parentElement;
    if (direction === "up") line?.after(line.previousElementSibling ?? "");
    else line?.before(line.nextElementSibling ?? "");
  };
  return button;
}

/**
 * Opens the form that gives something another name.
 * @param {string} title
 * @param {string} name
 * @param {(body: {name: string}) => unknown} onSubmit
 * @param {string | false} [ifEmpty] Says what an empty name means. Without it, one is required.
 */
export function openRenaming(title, name, onSubmit, ifEmpty) {
  const input = textInput("name", name, { required: !ifEmpty, autofocus: true });
  openForm(title, { action: "Save", onSubmit }, field("Name", input, ifEmpty));
}

/**
 * Opens a dialog that shows a link, with a button that replaces the link by a new one.
 * @param {string} title
 * @param {string} token
 * @param {(token: string) => Child} show Builds the link's card.
 * @param {[string, () => Promise<string>]} renewal The button's words, and what gets a new token.
 */
export function openRenewableLink(title, token, show, [text, renew]) {
  const holder = h("div", h("div.stack", show(token)));
  const replace = async () => holder.replaceChildren(h("div.stack", show(await renew())));
  openDialog(title, () => [holder, h("div.menu", action(text, replace))]);
}
