// Shows what is wrong with a form, beside the field at fault.

import { h } from "./dom.js";

let lastFault = 0;

export function showRefusal(element, button, { detail, errors = [] }) {
  const controls = [...element.querySelectorAll("[name]:enabled")];
  const atFault = errors.flatMap((error) => {
    const control = controls.find(({ name }) => `${error.pointer}/`.startsWith(`#/${name}/`));
    return control ? [showFault(control, inOwnWords(besideIt(error.detail), controls))] : [];
  });
  if (atFault.length) atFault[0].focus();
  else button.before(h("p.fault", { role: "alert" }, inOwnWords(detail, controls)));
}

// The API counts sides from 0.
const besideIt = (detail) => detail.replace(/^Side \d(?= needs)/, "This side");

/** The API says "final_total" or round_robin, where the form says “Final score” or “Round robin”. */
function inOwnWords(detail, controls) {
  const words = new Map(
    controls.flatMap(({ name, labels, options = [] }) => [
      ...[...options].map(({ value, text }) => [value, text]),
      [name.split("/").at(-1), labels[0]?.textContent],
    ]),
  );
  return detail.replace(/"([a-z_]+)"|\b([a-z]+(?:_[a-z]+)+)\b/g, (found, quoted, bare) => {
    const own = words.get(quoted ?? bare);
    return own ? `“${own}”` : found;
  });
}

export function showFault(control, detail) {
  const fault = h("p.fault", { id: `fault-${++lastFault}`, role: "alert" }, detail);
  control.closest(".field").append(fault);
  control.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", true);
  control.setAttribute("aria-errormessage", fault.id);
  return control;
}

export function clearFaults(element) {
  for (const fault of element.querySelectorAll(".fault")) fault.remove();
  for (const control of element.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}
