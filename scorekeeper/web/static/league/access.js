// A link to a league: #league=ID, a token under the name of its role, and the place to show.

import { link } from "../shared/links.js";
import { recall, remember } from "../shared/storage.js";

export const ROLES = { admin: "Organiser", score: "Scorer", watch: "Watching" };
const strongest = (tokens) => Object.keys(ROLES).find((role) => tokens[role]);

/** {id, role, token}, or undefined for a link that was cut short. */
export function accessFrom(fields) {
  const role = strongest(fields);
  return role && fields.league ? { id: fields.league, role, token: fields[role] } : undefined;
}

export function leagueLink({ id, role, token }, place = {}) {
  return link("/league", { league: id, [role]: token, ...given(place) });
}

/** Without the members that are empty. */
export function given(fields) {
  return Object.fromEntries(Object.entries(fields).filter(([, v]) => v != null && v !== ""));
}

const saved = () => recall("leagues", []);
const others = (id) => saved().filter((league) => league.id !== id);
const tokensOf = (id) => saved().find((league) => league.id === id)?.tokens;

/** No league is ever dropped to make room: this may be the only copy of an organiser's token. */
export function noteVisit({ id, role, token }, name) {
  remember("leagues", [{ id, name, tokens: { ...tokensOf(id), [role]: token } }, ...others(id)]);
}

export const forgetLeague = (id) => remember("leagues", others(id));

/** Latest first, each with the link that can do the most. */
export function recentLeagues() {
  return saved().map(({ id, name, tokens }) => {
    const role = strongest(tokens);
    return { name, access: { id, role, token: tokens[role] } };
  });
}
