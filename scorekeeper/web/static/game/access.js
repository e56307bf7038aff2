// A link to a game: #game=ID, and a token under the name of its role.

import { link } from "../shared/links.js";

const ROLES = ["score", "seat0", "seat1", "seat2", "seat3", "watch"];

/** {id, role, token}, or undefined for a link that was cut short. */
export function accessFrom(fields) {
  const role = ROLES.find((name) => fields[name]);
  return role && fields.game ? { id: fields.game, role, token: fields[role] } : undefined;
}

export const gameLink = (path, { id, role, token }) => link(path, { game: id, [role]: token });

export const strongest = (tokens) => ROLES.find((role) => tokens[role]);
