// The QR code in the scoreboard's corner, which lets the room watch on their phones.

/** @import { GameTokens } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { gameLink } from "../game/access.js";
import { h } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import { isLocalOnly } from "../shared/links.js";
import { qrCode } from "../shared/qr.js";

/**
 * Each game's QR code, or null while it is on its way.
 * @type {WeakMap<Session, Element | null>}
 */
const codes = new WeakMap();

/**
 * Builds the QR code once it has arrived. Whatever link opened the board, the room gets one that
 * only watches.
 * @param {Session} session
 */
export function invitation(session) {
  if (session.seat !== undefined || isLocalOnly()) return null;
  if (!codes.has(session)) fetchCode(session);
  const code = codes.get(session);
  return code && h("figure.watch", code.cloneNode(true), h("figcaption", "Scan to watch"));
}

/** @param {Session} session */
async function fetchCode(session) {
  codes.set(session, null);
  try {
    const { id, token } = session.access;
    const { watch } = session.mayScore
      ? /** @type {GameTokens} */ (await session.request("GET", "/tokens"))
      : { watch: token };
    const link = gameLink("/pad", { id, role: "watch", token: watch });
    codes.set(session, await qrCode(link, "QR code to watch this game"));
    session.changed();
  } catch (error) {
    // The next drawing tries again.
    codes.delete(session);
    if (!isRefusal(error)) throw error;
  }
}
