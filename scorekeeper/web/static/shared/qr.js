// QR codes, which the server works out and the page draws.

import { request } from "./api.js";
import { svg } from "./dom.js";

const QUIET_ZONE = 4;

/**
 * Draws a link's QR code. The link goes to the server in a body, never in an address.
 * @param {string} link
 * @param {string} label What a screen reader calls it.
 */
export async function qrCode(link, label) {
  const { rows } = /** @type {{rows: string[]}} */ (await request("POST", "/qr", { raw: link }));
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const code = svg("path", { d: runs.join("") });
  return svg("svg.qr", { viewBox, role: "img", "aria-label": label }, code);
}
