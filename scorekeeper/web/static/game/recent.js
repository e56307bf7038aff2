// The games that this browser has opened: each one's tokens and latest document.

import { forget, recall, remember } from "../shared/storage.js";
import { strongest } from "./access.js";

const MOST_GAMES = 30;

export const savedGame = (id) => recall(`game.${id}`, { tokens: {} });
export const outboxName = (id, role) => `outbox.${id}.${role}`;

export function saveGame(id, parts) {
  remember(`game.${id}`, { ...savedGame(id), ...parts });
}

export function noteVisit({ id, role, token }, game) {
  saveGame(id, { game, tokens: { ...savedGame(id).tokens, [role]: token } });
  const ids = [id, ...recall("games", []).filter((other) => other !== id)];
  remember("games", ids);
  for (const old of ids.slice(MOST_GAMES)) if (!unsentIn(old)) forgetGame(old);
}

export function unsentIn(id) {
  const roles = Object.keys(savedGame(id).tokens);
  return roles.flatMap((role) => recall(outboxName(id, role), [])).length;
}

export function forgetGame(id) {
  for (const role in savedGame(id).tokens) forget(outboxName(id, role));
  forget(`game.${id}`);
  remember(
    "games",
    recall("games", []).filter((other) => other !== id),
  );
}

/** Latest first, each with the link that can do the most. */
export function recentGames() {
  const saved = recall("games", []).map(savedGame);
  return saved
    .filter(({ game }) => game)
    .map(({ game, tokens }) => {
      const role = strongest(tokens);
      return { game, access: { id: game.id, role, token: tokens[role] } };
    });
}
