// Adding to the roster from a typed or pasted list.

import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field } from "../shared/forms.js";

const parts = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

export function openNewPlayers(league) {
  const hint = "One a line. Anyone who is on the roster already is left as they are.";
  openList(league, "Add players", hint, "Ada\nBen", (name) => enrol(league, "player", { name }));
}

export function openNewTeams(league) {
  const hint =
    "One a line: its name, a colon, and its players with a comma between. The name alone will " +
    "do, or the players alone. New players join the roster.";
  openList(league, "Add teams", hint, "Aces: Ada, Cy\nBen, Di\nKings", async (line) => {
    const { name, players } = teamOf(line);
    const player_ids = [];
    for (const name of players) player_ids.push(await enrol(league, "player", { name }));
    // Passing over a taken name would lose the players that were typed beside it.
    if (name && players.length) await league.send("POST", "/teams", { name, player_ids });
    else await enrol(league, "team", { name, player_ids });
  });
}

/** Cells pasted from a spreadsheet arrive with tabs between them. */
function teamOf(line) {
  const cells = parts(line, "\t");
  if (cells.length > 2) return { name: cells[0], players: cells.slice(1) };
  const [, name, players] = line.match(/^([^:]*):(.*)$/s) ?? [];
  if (players !== undefined) return { name: name.trim(), players: parts(players, /[,\t]| & /) };
  const pair = parts(line, /[,\t]/);
  return pair.length > 1 ? { name: "", players: pair } : { name: line, players: [] };
}

/** Answers the id of the new member, or of the one who has that name. */
async function enrol(league, by, body) {
  try {
    return (await league.send("POST", `/${by}s`, body)).id;
  } catch (error) {
    if (error.code !== "name_taken") throw error;
    return error[`${by}_id`];
  }
}

/** Each line leaves the box as it is added, so after a refusal the first one is at fault. */
function openList(league, title, hint, placeholder, add) {
  const box = h("textarea", {
    name: "lines",
    rows: 7,
    required: true,
    autofocus: true,
    placeholder,
    spellcheck: "false",
  });
  async function onSubmit(typed) {
    const lines = parts(typed.lines, "\n");
    try {
      for (; lines.length; lines.shift()) await add(lines[0]);
    } catch (error) {
      box.value = lines.join("\n");
      error.errors = [{ pointer: "#/lines", detail: `Stopped at “${lines[0]}”. ${error.detail}` }];
      throw error;
    } finally {
      await league.refresh();
    }
  }
  openForm(title, { action: "Add them", onSubmit }, field("Names", box, hint));
}
