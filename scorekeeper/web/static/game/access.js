// A link to a game: #game=ID, and a token under the name of its role.

/** @import { Access } from "../client/store.js" */

import { strongestRole } from "../client/store.js";
import { link } from "../shared/links.js";

/**
 * Reads a link's fields. Returns undefined for a link that was cut short.
 * @param {Record<string, string>} fields
 * @returns {Access | undefined}
 */
export function accessFrom(fields) {
  const role = strongestRole(fields);
  return role && fields.game ? { id: fields.game, role, token: fields[role] } : undefined;
}

/**
 * @param {string} path The page's.
 * @param {Access} access
 */
export const gameLink = (path, { id, role, token }) => link(path, { game: id, [role]: token });
