// A link to hand to someone: to scan, copy or send.

import { h, render } from "./dom.js";
import { field, select, textInput } from "./forms.js";
import { isLocalOnly } from "./links.js";
import { qrCode } from "./qr.js";

const LOCAL_ONLY =
  "This address works only on this computer. For other devices, start the server with " +
  "HOST=0.0.0.0 and open the address that it prints.";

export function shareCard(label, link, hint) {
  const place = h("div.qr-place");
  qrCode(link, `QR code: ${label}`).then(
    (code) => render(place, code),
    () => render(place, h("p.hint", "The QR code needs a signal.")),
  );
  const address = textInput(null, link, { readonly: true, onfocus: () => address.select() });
  const copy = h("button", { type: "button", "aria-live": "polite" }, "Copy link");
  copy.onclick = async () => render(copy, (await copied(address)) ? "Copied" : "Copy it by hand");
  // Closing the system's share sheet rejects, and is no fault.
  const send = () => navigator.share({ url: link }).catch(() => {});
  return h(
    "div.share.stack",
    place,
    field(label, address, hint),
    isLocalOnly() && h("p.notice", LOCAL_ONLY),
    h("div.row", copy, navigator.share && h("button", { type: "button", onclick: send }, "Send")),
  );
}

/** The card of one of `links`, each {label, link, hint}, and a choice if there are several. */
export function shareCards(links, first = 0) {
  const place = h("div");
  const choices = links.map(({ label }, at) => [at, label]);
  const chosen = select(null, choices, first, { onchange: show });
  function show() {
    const { label, link, hint } = links[chosen.value];
    place.replaceChildren(shareCard(label, link, hint));
  }
  show();
  return [links.length > 1 && field("A link for", chosen), place];
}

async function copied(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain HTTP has no navigator.clipboard.
    input.focus();
    return document.execCommand("copy");
  }
}
