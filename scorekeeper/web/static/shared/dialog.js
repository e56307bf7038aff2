// A sheet that rises over the page. The browser's <dialog> keeps and returns the focus.

/** @import { Child } from "./dom.js" */
/** @import { FormOptions, Values } from "./forms.js" */

import { h, render } from "./dom.js";
import { absorbDoubleTap } from "./double-tap.js";
import { form } from "./forms.js";
import { iconButton } from "./icons.js";

/** @typedef {string | (() => string)} Title A function is asked again by `retitleDialogs`. */

/** @type {WeakMap<Element, () => void>} */
const retitlers = new WeakMap();

/**
 * Opens a dialog, and returns the function that closes it.
 * @param {Title} title
 * @param {(close: () => void) => Child} content Returns what to show.
 */
export function openDialog(title, content) {
  const dialog = h("dialog", { onclose: () => dialog.remove() });
  const close = () => {
    dialog.close();
    absorbDoubleTap();
  };
  const words = h("h2");
  const retitle = () => {
    const text = typeof title === "string" ? title : title();
    dialog.setAttribute("aria-label", text);
    render(words, text);
  };
  retitlers.set(dialog, retitle);
  retitle();
  const heading = h("div.dialog-title", words, iconButton("close", "Close", close));
  const sheet = h("div.stack", heading, content(close));
  // A press outside the sheet lands on the dialog itself. It must not throw away work begun.
  dialog.onmousedown = (event) => {
    if (event.target === dialog) close();
  };
  sheet.oninput = sheet.onclick = () => {
    dialog.onmousedown = null;
  };
  dialog.append(sheet);
  document.body.append(dialog);
  dialog.showModal();
  absorbDoubleTap();
  return close;
}

/**
 * Opens a form in a dialog, which closes once `onSubmit` has succeeded.
 * @template [Typed=Values]
 * @param {Title} title
 * @param {FormOptions<Typed>} options
 * @param {...Child} fields
 */
export function openForm(title, { onSubmit, ...options }, ...fields) {
  return openDialog(title, (close) => {
    /** @param {Typed} values */
    const submit = async (values) => {
      await onSubmit(values);
      close();
    };
    return form({ ...options, onSubmit: submit }, fields);
  });
}

/**
 * Asks before doing something that is hard to take back.
 * @param {Title} title
 * @param {Child} text
 * @param {string} action The button's words.
 * @param {() => unknown} onSubmit
 */
export function confirmThen(title, text, action, onSubmit) {
  return openForm(title, { action, onSubmit, danger: true }, h("p", text));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function retitleDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) retitlers.get(dialog)?.();
}
