// A game that is begun with no signal. It has a temporary id, and no links, until it is created.

/** @import { Client } from "./client.js" */
/** @import { Reason } from "./http.js" */
/** @import { CreatedGame, Game, GameInput } from "./openapi.js" */
/** @import { Access } from "./store.js" */

import { isDeadLink, newKey, Problem } from "./http.js";
import { Refusal, rematchRequest, score } from "./scoring/index.js";

const TEMPORARY = "unsent-";
const DEAD_BEFORE =
  "The game before this one was erased, or its links were renewed. " +
  "If it has a new link, open that here and then try again.";

/**
 * What changes at a rematch's table. An entry of `players` may give `from_seat`.
 * @typedef {object} TableChange
 * @property {{name: string, from_seat?: number}[]} [players]
 * @property {GameInput["rules"]} [rules]
 * @property {string} [variant]
 */

/**
 * How to create a game. It is stored, so never rename a member.
 * @typedef {object} Creation
 * @property {string} key The Idempotency-Key, made when the game began.
 * @property {GameInput} body
 * @property {string} [createKey] The server's, if it asks for one.
 * @property {Access} [rematchOf]
 * @property {TableChange} [change] For a rematch.
 * @property {boolean} [isSameGame] A person said that another phone's rematch is this game.
 * @property {Reason} [problem] Why it has not been created.
 */

/** The code of a creation's `problem` when another phone has started the rematch already. */
export const REMATCH_EXISTS = "rematch_exists";

/** @param {string} id */
export const isTemporary = (id) => id.startsWith(TEMPORARY);

/**
 * Saves a new game under a temporary id. Throws a `Problem` if the rules do not allow it.
 * @param {Client} client
 * @param {GameInput} request
 * @param {Partial<Creation>} more
 * @returns {Access}
 */
export function begin(client, request, more, id = TEMPORARY + newKey()) {
  const now = new Date().toISOString().replace(/\.\d+/, "");
  const body = { ...request, played_at: request.played_at ?? now };
  const access = { id, role: "score", token: "unsent" };
  const game = { ...scored(body), id: access.id };
  client.games.save(access.id, { creation: { key: newKey(), ...more, body } });
  client.games.noteVisit(access, game);
  return access;
}

/** @param {GameInput} request */
function scored(request) {
  try {
    return score(request);
  } catch (error) {
    throw error instanceof Refusal ? new Problem(error) : error;
  }
}

/**
 * Builds the request that would create a game's rematch.
 * @param {Game} game
 * @param {TableChange} change
 * @returns {GameInput}
 */
export function rematchOf(game, { players, rules, variant }) {
  const same = { ...rematchRequest(game), best_of: game.best_of };
  const people = (players ?? same.players).length;
  const seated = players && { players: players.map(({ name }) => ({ name })), sides: undefined };
  const request = { ...same, ...seated, first_dealer: (same.first_dealer ?? 0) % people };
  if (people === game.players.length && (variant ?? game.variant) === game.variant) {
    return { ...request, rules: { ...same.rules, ...rules } };
  }
  return { ...request, variant, rules, sides: undefined };
}

/**
 * Asks the server for the game. The same creation always answers the same game.
 * @param {Client} client
 * @param {Creation} creation
 * @param {() => boolean} hasEntries Whether anything has been entered in it here.
 * @returns {Promise<{access: Access, game: Game}>}
 */
export async function create(client, creation, hasEntries) {
  const { key, body, createKey } = creation;
  /** @type {CreatedGame} */
  const { tokens, ...game } = creation.rematchOf
    ? await createRematch(client, creation, creation.rematchOf, hasEntries)
    : await client.request("POST", "/v1/games", { body, key, token: createKey });
  if (!tokens) {
    const detail = "That game's links have been renewed. Ask its scorer for a new one.";
    throw new Problem({ status: 403, code: "forbidden", detail });
  }
  return { access: { id: game.id, role: "score", token: tokens.score }, game };
}

/**
 * Returns the session of the game before a rematch, with the latest token that has opened it here.
 * @param {Client} client
 * @param {Access} previous As it was when the rematch began.
 */
export function sessionBefore(client, previous) {
  const { id, role, token } = client.open(previous).access;
  return client.open({ id, role, token: client.games.get(id).tokens[role] ?? token });
}

/**
 * Asks the server for a rematch. The game before is sent first, since it decides who deals and who
 * sits where.
 * @param {Client} client
 * @param {Creation} creation
 * @param {Access} previous
 * @param {() => boolean} hasEntries
 * @returns {Promise<CreatedGame>}
 */
async function createRematch(client, { key, body, change, isSameGame }, previous, hasEntries) {
  const before = sessionBefore(client, previous);
  // Not a 401, which would mean that the server wants its create key.
  const dead = () => new Problem({ status: 403, code: "forbidden", detail: DEAD_BEFORE });
  await before.flush();
  if (before.isDead) throw dead();
  before.requireSent();
  const played_at = body.played_at;
  const asked = { carry_links: true, ...(!isSameGame && { ...change, played_at }) };
  const exists = () => {
    const detail = "Another phone has started a rematch too. Is it the same game as this one?";
    return new Problem({ status: 409, code: REMATCH_EXISTS, detail });
  };
  /** @type {Promise<CreatedGame>} */
  const answer = before.request("POST", "/rematch", { body: asked, key });
  const game = await answer.catch((error) => {
    if (isDeadLink(error)) throw dead();
    throw error.code === "rematch_differs" && hasEntries() ? exists() : error;
  });
  // After a lost answer the rematch exists too, but it began when this one did.
  if (game.played_at !== played_at && hasEntries() && !isSameGame) throw exists();
  return game;
}
