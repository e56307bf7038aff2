// Adding a game to the league: to score on the pad, as a final score, or one already played.

/** @import { League } from "./session.js" */
/** @import { TypedSides } from "./side-fields.js" */

import { recentGames, savedGame } from "../game/recent.js";
import { action } from "../shared/actions.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, fold, select, textInput } from "../shared/forms.js";
import { fetchRules } from "../shared/house-rules.js";
import { recall, remember } from "../shared/storage.js";
import { day } from "../shared/words.js";
import { withoutEmpty } from "./access.js";
import { readTime, timeInput } from "./inputs.js";
import { openOnPad } from "./pad.js";
import { wholeRules } from "./rule-fields.js";
import { confirmTotals, playerList, readSides, sideFields } from "./side-fields.js";

/** @param {League} league */
export function newGameActions(league) {
  return (
    league.mayScore && [
      action("Enter a score", () => openFinalScore(league)),
      action("Start a game", () => openNewGame(league), "button.primary"),
    ]
  );
}

/** @param {League} league */
export async function openNewGame(league) {
  const table = await tableFields(league, false);
  /** @param {TypedSides} typed */
  async function onSubmit(typed) {
    const game = await league.send("POST", "/games", {
      ...(await table.read(typed)),
      teams_alone: true,
    });
    const token = game.tokens?.score ?? league.access.token;
    const back = { href: league.link(), label: "Back to the league" };
    openOnPad({ id: game.id, role: "score", token }, back);
  }
  const seating = h("p.hint", "The players sit clockwise, in the order of their numbers.");
  openForm("Start a game", { action: "Open the score pad", onSubmit }, table.fields, seating);
}

/** @param {League} league */
export async function openFinalScore(league) {
  const [table, rules] = await Promise.all([tableFields(league, true), wholeRules(league.details)]);
  /** @param {TypedSides & {played_at: string, note: string}} typed */
  async function onSubmit(typed) {
    await confirmTotals(typed.sides, rules);
    const details = withoutEmpty({ played_at: readTime(typed.played_at), note: typed.note });
    await league.change("POST", "/games", { ...(await table.read(typed)), ...details });
  }
  openForm(
    "Enter a final score",
    { action: "Save the score", onSubmit },
    table.fields,
    fold(
      "Date and note",
      field("Played", timeInput("played_at"), "Left empty, it is now."),
      field("Note", textInput("note")),
    ),
  );
}

/**
 * Builds the fields for a game's variant and sides, and `read`, which makes a request of them.
 * @param {League} league
 * @param {boolean} scored Whether the sides have final scores.
 */
async function tableFields(league, scored) {
  const [roster, { variants }] = await Promise.all([
    league.roster(),
    fetchRules("partners", "standard"),
  ]);
  const sides = h("div.stack");
  const choices = variants.map(({ name, label }) => [name, label]);
  const storageName = `variant.${league.access.id}`;
  const variant = select("variant", choices, recall(storageName, "partners"));
  const shape = () => variants[variant.selectedIndex];
  const showSides = () => sides.replaceChildren(...sideFields(roster, shape(), { scored }));
  variant.onchange = () => {
    remember(storageName, variant.value);
    showSides();
  };
  showSides();
  /** @param {TypedSides} typed */
  async function read(typed) {
    const { players, sides } = await readSides(league, shape(), typed);
    const given = sides.length ? sides.map(withoutEmpty) : undefined;
    return { variant: variant.value, players, sides: given, winner: typed.winner };
  }
  return { fields: [field("Game", variant), sides, playerList(roster)], read };
}

/** Lists the games that this browser has scored outside any league. */
export function outsideGames() {
  return recentGames().filter(
    ({ access }) => access.role === "score" && !("from" in savedGame(access.id)),
  );
}

/**
 * Opens the form that adds one of the `outsideGames` to the league.
 * @param {League} league
 */
export function openBringIn(league) {
  const games = outsideGames();
  const choices = games.map(({ game: { played_at, sides } }, at) => {
    const score = sides.map(({ name, total }) => `${name} ${total}`).join(", ");
    return [at, `${day(played_at)}: ${score}`];
  });
  /** @param {{game: number}} typed */
  function onSubmit({ game }) {
    const { id, token } = games[game].access;
    return league.change("POST", "/games", { game_id: id, game_token: token });
  }
  const hint = "One that was scored on this device. Its players are matched to the roster by name.";
  openForm(
    "Bring in a game",
    { action: "Bring it in", onSubmit },
    field("Game", select("game", choices), hint),
  );
}
