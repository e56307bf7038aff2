// Adding to the roster from a typed or pasted list.

/** @import { League, Unit } from "./session.js" */

import { openForm } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import { field } from "../shared/forms.js";
import { count } from "../shared/words.js";
import { newRefusal } from "./refusals.js";
import { readPlayers, readTeam, splitTrimmed } from "./roster-lines.js";
import { route } from "./session.js";

/** @param {League} league */
export function openNewPlayers(league) {
  openList(league, {
    title: "Add players",
    hint: "One a line, or with commas between. Anyone already on the roster is left as they are.",
    example: "Ada\nBen, Cy, Di",
    describe: readPlayers,
    unit: "player",
    async add(line) {
      for (const name of readPlayers(line)) await findOrAdd(league, "player", { name });
    },
  });
}

/** @param {League} league */
export function openNewTeams(league) {
  openList(league, {
    title: "Add teams",
    hint:
      "One a line: its name, a colon and its players. The name alone will do, or the players " +
      "alone. For a name such as Salt & Pepper, put a colon after it.",
    example: "Aces: Ada and Cy\nEve & Flo\nKings",
    describe(line) {
      const { name, players } = readTeam(line);
      return [`${name || players.join(" & ")} (${count(players.length, "player")})`];
    },
    unit: "team",
    add: (line) => addTeam(league, readTeam(line)),
  });
}

/**
 * Adds a team and any of its players who are new, and returns its id.
 * @param {League} league
 * @param {{name: string, players: string[]}} team
 */
export async function addTeam(league, { name, players }) {
  /** @type {string[]} */
  const player_ids = [];
  for (const name of players) player_ids.push(await findOrAdd(league, "player", { name }));
  const id = await findOrAdd(league, "team", { name, player_ids });
  if (!name || !players.length) return id;
  // Passing over a taken name in silence would lose the players that were typed beside it.
  const listed = (await league.get(route("teams", id))).player_ids;
  if (player_ids.every((player) => listed.includes(player))) return id;
  throw newRefusal(`There is already a team called ${name}, with other players.`);
}

/**
 * Adds a player or team unless that name is on the roster, and returns its id.
 * @param {League} league
 * @param {Unit} unit
 * @param {{name: string, player_ids?: string[]}} body
 */
export async function findOrAdd(league, unit, body) {
  try {
    return (await league.send("POST", `/${unit}s`, body)).id;
  } catch (error) {
    if (!isRefusal(error) || error.code !== "name_taken") throw error;
    return String(Reflect.get(error, `${unit}_id`));
  }
}

/**
 * Opens a box of lines, and shows beneath it how they are read. Each line leaves the box as it is
 * added, so after a refusal the first one is at fault.
 * @param {League} league
 * @param {object} list
 * @param {string} list.title
 * @param {string} list.hint
 * @param {string} list.example
 * @param {Unit} list.unit
 * @param {(line: string) => string[]} list.describe
 * @param {(line: string) => Promise<unknown>} list.add
 */
function openList(league, { title, hint, example, unit, describe, add }) {
  const attributes = { rows: 7, required: true, autofocus: true, spellcheck: "false" };
  const box = h("textarea", { name: "lines", placeholder: example, ...attributes });
  const reading = h("p.hint");
  box.oninput = () => {
    const read = splitTrimmed(box.value, "\n").flatMap(describe);
    render(reading, read.length > 0 && `Read as ${count(read.length, unit)}: ${read.join("; ")}.`);
  };
  async function onSubmit() {
    const lines = splitTrimmed(box.value, "\n");
    try {
      for (; lines.length; lines.shift()) await add(lines[0]);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      box.value = lines.join("\n");
      throw newRefusal(`Stopped at “${lines[0]}”. ${error.detail}`, "lines");
    } finally {
      await league.refresh();
    }
  }
  openForm(title, { action: "Add them", onSubmit }, field("Names", box, hint), reading);
}
