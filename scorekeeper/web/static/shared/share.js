// A link to hand to someone: to scan, copy or send, or to say aloud as a short code.

import { action } from "./actions.js";
import { request } from "./api.js";
import { openDialog } from "./dialog.js";
import { h, render } from "./dom.js";
import { field, select, textInput } from "./forms.js";
import { isLocalOnly } from "./links.js";
import { qrCode } from "./qr.js";
import { clock } from "./words.js";

/**
 * How to ask for a short code that gives the same rights as a link.
 * @typedef {object} CodeRequest
 * @property {string} path The game's or the league's, such as "/v1/games/ID".
 * @property {string} token
 * @property {{role: string, seat?: number}} body
 */

/**
 * @typedef {object} ShareOptions
 * @property {CodeRequest | false} [code] Adds a button that shows a short code.
 * @property {() => void} [onKept] Called once the link has been copied or sent.
 */

/** @typedef {{label: string, link: string, hint?: string} & ShareOptions} SharedLink */

const LOCAL_ONLY =
  "This address works only on this computer. For other devices, start the server with " +
  "HOST=0.0.0.0 and open the address that it prints.";

/**
 * Builds a card with a link's QR code, its address, and the buttons that hand it on.
 * @param {string} label
 * @param {string} link
 * @param {string} [hint]
 * @param {ShareOptions} [options]
 */
export function shareCard(label, link, hint, options = {}) {
  const { code } = options;
  return h(
    "div.share.stack",
    qrPlace(link, label),
    code && action("Show a short code", () => openCode(label, code)),
    linkControls(label, link, hint, options.onKept),
  );
}

/**
 * Builds the card of one of several links, and a list to choose another from.
 * @param {SharedLink[]} links
 */
export function shareCards(links, first = 0) {
  const place = h("div");
  const choices = links.map(({ label }, at) => [at, label]);
  const chosen = select(null, choices, first, { onchange: show });
  function show() {
    const { label, link, hint, ...options } = links[Number(chosen.value)];
    place.replaceChildren(shareCard(label, link, hint, options));
  }
  show();
  return [links.length > 1 && field("A link for", chosen), place];
}

/**
 * Builds a square that shows a link's QR code once it has arrived.
 * @param {string} link
 * @param {string} label
 */
export function qrPlace(link, label) {
  const place = h("div.qr-place");
  qrCode(link, `QR code: ${label}`).then(
    (code) => render(place, code),
    () => render(place, h("p.hint", "The QR code needs a signal.")),
  );
  return place;
}

/**
 * Builds a link's address, with buttons to copy it and to send it.
 * @param {string} label
 * @param {string} link
 * @param {string} [hint]
 * @param {() => void} [onKept] Called once the link has been copied or sent.
 */
export function linkControls(label, link, hint, onKept) {
  const onfocus = () => address.select();
  const address = textInput(null, link, { readonly: true, onfocus, oncopy: () => onKept?.() });

  return [
    field(label, address, hint),
    isLocalOnly() && h("p.notice", LOCAL_ONLY),
    h("div.row", copyButton("Copy link", address, onKept), sendButton({ url: link }, onKept)),
  ];
}

/**
 * Asks the server for a short code. Its `text` is in two halves, to be read aloud.
 * @param {CodeRequest} asked
 */
export async function fetchCode({ path, token, body }) {
  const { code, expires_at } = /** @type {{code: string, expires_at: string}} */ (
    await request("POST", `${path}/codes`, { token, body })
  );
  return { text: `${code.slice(0, 3)} ${code.slice(3)}`, expiresAt: expires_at };
}

/** @type {(label: string, asked: CodeRequest) => Promise<void>} */
async function openCode(label, asked) {
  const { text, expiresAt } = await fetchCode(asked);
  openDialog(label, () => [
    h("p", "Open ", h("strong", location.host), " and type this code:"),
    h("p.short-code", text),
    h("p.hint", `Anyone who hears it can use it, until ${clock(expiresAt)}.`),
  ]);
}

/**
 * Builds a button that copies a field's text, and then says whether that worked.
 * @param {string} text
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {() => void} [onCopied]
 */
export function copyButton(text, input, onCopied, selector = "button") {
  const button = h(selector, { type: "button", "aria-live": "polite" }, text);
  button.onclick = async () => {
    const isCopied = await copyFrom(input);
    render(button, isCopied ? "Copied" : "Copy it by hand");
    if (isCopied) onCopied?.();
  };
  return button;
}

/**
 * Builds a button that opens the system's share sheet, if the browser has one.
 * @param {ShareData} shared
 * @param {() => void} [onSent]
 */
export function sendButton(shared, onSent) {
  // Closing the sheet rejects, and is no fault.
  const send = () => navigator.share(shared).then(onSent, () => {});
  return "share" in navigator && action("Send", send);
}

/**
 * Copies a field's text, and returns whether that worked.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
async function copyFrom(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain HTTP has no navigator.clipboard.
    input.focus();
    input.select();
    return document.execCommand("copy");
  }
}
