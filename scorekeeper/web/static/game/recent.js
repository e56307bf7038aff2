// The games that this browser has opened: each one's tokens and latest document.

import { forget, recall, remember } from "../shared/storage.js";
import { sum } from "../shared/words.js";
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

/** Each link to the game that has entries waiting, with how many. */
export function backlogOf(id) {
  return Object.entries(savedGame(id).tokens)
    .map(([role, token]) => ({
      access: { id, role, token },
      unsent: recall(outboxName(id, role), []).length,
    }))
    .filter(({ unsent }) => unsent);
}

export const unsentIn = (id) => sum(backlogOf(id).map(({ unsent }) => unsent));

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
