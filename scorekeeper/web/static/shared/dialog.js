// A sheet that rises over the page. The browser's <dialog> keeps and returns the focus.

import { h } from "./dom.js";
import { absorbDoubleTap } from "./double-tap.js";
import { form } from "./forms.js";
import { iconButton } from "./icons.js";

/** Answers the function that closes the dialog. `content` gets it too, and answers what to show. */
export function openDialog(title, content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = () => (dialog.close(), absorbDoubleTap());
  const heading = h("div.dialog-title", h("h2", title), iconButton("close", "Close", close));
  const sheet = h("div.stack", heading, content(close));
  // A press outside the sheet lands on the dialog itself. It must not throw away work begun.
  dialog.onmousedown = (event) => void (event.target === dialog && close());
  sheet.oninput = sheet.onclick = () => void (dialog.onmousedown = null);
  dialog.append(sheet);
  document.body.append(dialog);
  dialog.showModal();
  absorbDoubleTap();
  return close;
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
