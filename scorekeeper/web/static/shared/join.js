// The box that takes a short code, and opens the game or the league that it stands for.

import { request } from "./api.js";
import { isRefusal } from "./faults.js";
import { field, form, textInput } from "./forms.js";
import { link } from "./links.js";

/**
 * @typedef {object} Joined
 * @property {string} [game_id]
 * @property {string} [league_id]
 * @property {string} role
 * @property {number} [seat]
 * @property {string} token
 */

/**
 * Builds the form for a short code.
 * @param {(role: string) => string} pageFor Names the page that shows a game to this role.
 */
export function joinForm(pageFor) {
  const attributes = {
    required: true,
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    placeholder: "Six characters",
  };
  /** @param {{code: string}} body */
  async function onSubmit(body) {
    const { game_id, league_id = "", role, seat = "", token } = await join(body);
    const key = { [`${role}${seat}`]: token };
    location.assign(
      game_id
        ? link(pageFor(role), { game: game_id, ...key })
        : link("/league", { league: league_id, ...key }),
    );
  }
  const code = field("Have a code?", textInput("code", "", attributes));
  const element = form({ action: "Join", onSubmit }, code);
  element.className = "join";
  return element;
}

/**
 * Trades a code for a token. Any refusal is shown beside the box.
 * @param {{code: string}} body
 */
async function join(body) {
  try {
    return /** @type {Joined} */ (await request("POST", "/v1/join", { body }));
  } catch (error) {
    if (isRefusal(error)) error.errors = [{ pointer: "#/code", detail: error.detail }];
    throw error;
  }
}
