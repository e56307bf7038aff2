// The pictures on buttons.

/** @import { Attributes } from "./dom.js" */

import { h, svg } from "./dom.js";

/** @typedef {keyof typeof OUTLINES | "spade"} IconName */

const OUTLINES = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  more: "M4 7h16M4 12h16M4 17h16",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  ledger: "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
  cards: "M9 3h11v15H9zM5.5 6.5L3 7.5 7 21l7-2",
  share: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v2M14 20h2M19 19h1v1h-1z",
};
export const SPADE =
  "M12 2C9 6 3 9.5 3 14a4.5 4.5 0 0 0 7.9 2.9C10.7 19 10 20.7 8.5 22h7" +
  "c-1.5-1.3-2.2-3-2.4-5.1A4.5 4.5 0 0 0 21 14c0-4.5-6-8-9-12z";

/** @param {IconName} name */
export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": true };
  if (name === "spade") return svg("svg.icon.solid", attributes, svg("path", { d: SPADE }));
  return svg("svg.icon", attributes, svg("path", { d: OUTLINES[name] }));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, onclick, attributes = {}) {
  const named = { type: "button", "aria-label": label, title: label, onclick, ...attributes };
  return h("button.icon-button", named, icon(name));
}
