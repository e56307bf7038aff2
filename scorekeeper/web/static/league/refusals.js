// Refusals as a league's pages show them: the pages' own, and the server's in everyday words.

import { isRefusal } from "../shared/faults.js";

/**
 * By problem code, the sentences for refusals whose own speak of tokens or side numbers.
 * @type {Record<string, (detail: string) => string>}
 */
const REWORDINGS = {
  unauthorized: () => "This link no longer works. Ask the organiser for a new one.",
  game_locked: () => "The organiser has locked this game.",
  wrong_game_token: () => "This device can no longer score that game, so it cannot bring it in.",
  no_winner: (detail) => detail.replace(/^Side \d forfeited, so it/, "A side that forfeited"),
  not_found: (detail) =>
    detail.replace(/no such season/, "no such event").replace(/no such fixture/, "no such game"),
};

/**
 * Throws an error again, in everyday words if it is a refusal that was written for programs.
 * @param {unknown} error
 * @returns {never}
 */
export function reword(error) {
  if (isRefusal(error) && Object.hasOwn(REWORDINGS, error.code ?? "")) {
    const inOwnWords = REWORDINGS[error.code ?? ""];
    for (const part of [error, ...(error.errors ?? [])]) part.detail &&= inOwnWords(part.detail);
  }
  throw error;
}

/**
 * Builds an error that a form shows as it would the server's, beside the control of that name.
 * @param {string} detail
 * @param {string} [name]
 */
export function newRefusal(detail, name) {
  const errors = name ? [{ pointer: `#/${name}`, detail }] : [];
  return Object.assign(new Error(detail), { detail, errors });
}

/**
 * Builds a `catch` handler that gives a refusal's pointers the names that the form has for them.
 * @param {(pointer: string) => string} rename
 * @returns {(error: unknown) => never}
 */
export function renamePointers(rename) {
  return (error) => {
    const faults = (isRefusal(error) && error.errors) || [];
    for (const fault of faults) fault.pointer = rename(fault.pointer ?? "");
    throw error;
  };
}
