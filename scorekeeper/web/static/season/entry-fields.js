// The fields for who is signing up, on the sign-up page and at the organiser's desk.

import { newRefusal } from "../league/refusals.js";
import { h } from "../shared/dom.js";
import { field, textInput } from "../shared/forms.js";
import { range } from "../shared/words.js";

/**
 * Whether a team has no name but its players', which the server puts in order.
 * @param {{name: string, players: string[]}} entry
 */
export const isNamedAfterPlayers = ({ name, players }) =>
  [players, [...players].reverse()].some((order) => order.join(" & ") === name);

/**
 * @param {string} by "team" or "player".
 * @param {{name: string, players: string[]}} [entry]
 */
export function entryFields(by, entry = { name: "", players: [] }) {
  const words = { autocapitalize: "words", spellcheck: "false" };
  if (by === "player") {
    return field("Name", textInput("name", entry.name, { ...words, required: true }));
  }
  const players = range(1, Math.max(2, entry.players.length)).map((number) =>
    field(`Player ${number}`, textInput(`players/${number - 1}`, entry.players[number - 1], words)),
  );
  const name = isNamedAfterPlayers(entry) ? "" : entry.name;
  return [
    h("div.row", players),
    field(
      "Team name",
      textInput("name", name, words),
      "Left empty, it is named after its players.",
    ),
  ];
}

/**
 * Turns what was typed into an entry's name and players.
 * @param {{name?: string, players?: string[]}} typed
 */
export function readEntry({ name = "", players: typed }) {
  const players = typed?.filter((player) => player.trim());
  if (!name.trim() && (players?.length ?? 0) < 2) {
    throw newRefusal("Name both players, or give the team a name.");
  }
  return { name: name.trim(), players };
}
