// A sheet that rises over the page. The browser's <dialog> keeps and returns the focus.

import { h } from "./dom.js";
import { form } from "./forms.js";
import { iconButton } from "./icons.js";

/** `content` is given the function that closes the dialog, and answers what to show in it. */
export function openDialog(title, content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = () => dialog.close();
  const heading = h("div.dialog-title", h("h2", title), iconButton("close", "Close", close));
  dialog.append(h("div.stack", heading, content(close)));
  // A press outside the content lands on the dialog itself.
  dialog.onmousedown = (event) => void (event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form in a dialog, which closes once `onSubmit` has succeeded. */
export function openForm(title, { onSubmit, ...options }, ...fields) {
  return openDialog(title, (close) => {
    const submit = async (values) => (await onSubmit(values), close());
    return form({ ...options, onSubmit: submit }, fields);
  });
}

export function confirmThen(title, text, action, onSubmit) {
  return openForm(title, { action, onSubmit, danger: true }, h("p", text));
}

/** Runs a request that has no form of its own, and shows a failure in a dialog. */
export async function attempt(title, action) {
  try {
    await action();
  } catch (error) {
    if (!error.detail) throw error;
    openDialog(title, () => h("p.fault", { role: "alert" }, error.detail));
  }
}
