// A link to a game: #game=ID, and a token under the name of its role.

/** @import { Client } from "../client/client.js" */
/** @import { Session } from "../client/session.js" */
/** @import { Access } from "../client/store.js" */

import { begin, isTemporary } from "../client/creation.js";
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

/**
 * Builds the pad's link to a game that has just begun. If neither the server nor the browser's
 * storage has the game, the link carries the request that creates it, as `start`.
 * @param {Session} session
 */
export function startLink({ access, outbox, saved }) {
  const { key, body } = saved.creation ?? {};
  const start =
    body && !outbox.isSaved && new URLSearchParams({ start: JSON.stringify({ key, body }) });
  return gameLink("/pad", access) + (start ? `&${start}` : "");
}

/**
 * Begins the game that a `startLink` carries, unless this page has it. It keeps its key, so the
 * server makes one game however often the link is opened.
 * @type {(client: Client, fields: Record<string, string>) => void}
 */
export function takeStart(client, { game: id, start }) {
  const { creation, movedTo } = client.games.get(id);
  if (!start || !isTemporary(id) || creation || movedTo) return;
  try {
    const { key, body } = JSON.parse(start);
    begin(client, body, { key }, id);
  } catch {
    // The link was cut short, and the page says that it does not work.
  }
}
