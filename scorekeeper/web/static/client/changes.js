// Partial answers: what the server sends in place of the whole game, when asked with `since`.

/** @import { Game, GameChanges } from "./openapi.js" */

/**
 * Returns the game that an answer stands for, or undefined if the answer does not fit the game
 * that is held. That happens when the server was restored from a backup, or upgraded.
 * @param {Game | undefined} held
 * @param {Game | GameChanges} answer
 * @returns {Game | undefined}
 */
export function wholeGame(held, answer) {
  if (!("since" in answer)) return answer;
  if (!held) return undefined;
  const { version, status, outcome, next, players, sides } = answer;
  const known = new Map([...held.hands, ...answer.hands].map((hand) => [hand.number, hand]));
  const hands = answer.hand_order.map((number) => known.get(number));
  const changed = { version, status, outcome, next, players, sides, hands };
  // The checksum depends on the order of the members, and these come first in the server's.
  const text = JSON.stringify(Object.assign({ id: held.id, ...changed }, held, changed));
  return crc32(text) === answer.checksum ? JSON.parse(text) : undefined;
}

/** @param {string} text */
function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
