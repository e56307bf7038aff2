// Asks the server whether the links that this browser remembers still work.

/** @import { Access } from "../client/store.js" */

import { get } from "../shared/api.js";
import { isRefusal } from "../shared/faults.js";

/**
 * Reads a game or a league with the first of its links that works.
 * With no signal the state is "unknown", which is no reason to call a link dead.
 * @template Found
 * @param {"games" | "leagues"} collection
 * @param {Access[]} links The strongest first.
 * @returns {Promise<{state: "live", access: Access, found: Found} | {state: "dead" | "unknown"}>}
 */
export async function checkLinks(collection, links) {
  for (const access of links) {
    try {
      const path = `/v1/${collection}/${encodeURIComponent(access.id)}`;
      return { state: "live", access, found: /** @type {Found} */ (await get(path, access.token)) };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (error.status !== 401) return { state: "unknown" };
    }
  }
  return { state: "dead" };
}

/**
 * Lists a game's or a league's saved links: `first`, and then the others, with watching last.
 * @param {Access} first
 * @param {Record<string, string | undefined>} tokens By role.
 */
export function linksFrom(first, tokens) {
  const others = Object.entries(tokens)
    .flatMap(([role, token]) => (token && role !== first.role ? [{ ...first, role, token }] : []))
    .sort((a, b) => a.role.localeCompare(b.role));
  return [first, ...others];
}
