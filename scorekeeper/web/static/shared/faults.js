// Shows what is wrong with a form, beside the field at fault.

/** @import { Control } from "./forms.js" */

import { h } from "./dom.js";

/**
 * An error with a sentence for the reader: the server's problem, no signal, or a page's own check.
 * @typedef {object} Refusal
 * @property {string} detail
 * @property {string} [code]
 * @property {number} [status]
 * @property {{pointer?: string, detail?: string}[]} [errors]
 */

const STALE =
  "Someone else changed this a moment ago, so nothing was saved. Look again, and then retry.";

let lastFault = 0;
let reword = (/** @type {string} */ detail) => detail;

/**
 * Has every refusal on this page reworded before it is shown.
 * @param {(detail: string) => string} rewording
 */
export function rewordRefusals(rewording) {
  reword = rewording;
}

/** @type {(error: unknown) => error is Refusal} */
export const isRefusal = (error) =>
  error instanceof Object && "detail" in error && Boolean(error.detail);

/**
 * Returns the sentence to show for a refusal. The API's own for a stale change speaks of versions.
 * @param {Refusal} refusal
 */
export const refusalText = ({ code, detail }) =>
  code === "precondition_failed" ? STALE : reword(detail);

/**
 * Finds the controls inside an element: by default, those whose values a form sends.
 * @param {Element} element
 */
export function controlsOf(element, selector = "[name]:enabled") {
  return /** @type {Control[]} */ ([...element.querySelectorAll(selector)]);
}

/**
 * Shows a refusal beside each field that it points at, or else above the form's button.
 * @param {Element} element
 * @param {Element} button
 * @param {Refusal} refusal
 */
export function showRefusal(element, button, refusal) {
  const { errors = [] } = refusal;
  const detail = refusalText(refusal);
  const controls = controlsOf(element);
  const atFault = errors.flatMap((error) => {
    const control = controls.find(({ name }) => `${error.pointer}/`.startsWith(`#/${name}/`));
    if (!control) return [];
    return [
      showFault(
        control,
        inOwnWords(besideIt(error.detail ? reword(error.detail) : detail), controls),
      ),
    ];
  });
  if (atFault.length) return atFault[0].focus();
  const fault = h("p.fault", { role: "alert" }, inOwnWords(detail, controls));
  button.before(fault);
  fault.scrollIntoView({ block: "nearest" });
}

/**
 * Rewords a refusal that stands beside its side's field, since the API counts sides from 0.
 * @param {string} detail
 */
const besideIt = (detail) => detail.replace(/^Side \d(?= needs)/, "This side");

/**
 * Puts the form's words in place of the API's: “Final score” for "final_total".
 * @param {string} detail
 * @param {Control[]} controls
 */
function inOwnWords(detail, controls) {
  const words = new Map();
  for (const control of controls) {
    const options = control instanceof HTMLSelectElement ? control.options : [];
    for (const { value, text } of options) words.set(value, text);
    words.set(control.name.split("/").at(-1), control.labels?.[0]?.textContent);
  }
  return detail.replace(/"([a-z_]+)"|\b([a-z]+(?:_[a-z]+)+)\b/g, (found, quoted, bare) => {
    const own = words.get(quoted ?? bare);
    return own ? `“${own}”` : found;
  });
}

/**
 * Marks a control as wrong and says why beneath it. Returns the control.
 * @param {Control} control
 * @param {string} detail
 */
export function showFault(control, detail) {
  const fault = h("p.fault", { id: `fault-${++lastFault}`, role: "alert" }, detail);
  control.closest(".field")?.append(fault);
  control.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", fault.id);
  return control;
}

/** @param {Element} element */
export function clearFaults(element) {
  for (const fault of element.querySelectorAll(".fault")) fault.remove();
  for (const control of element.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}
