// Adding a game to the league: to score on the pad, as a final score, or one already played.

import { recentGames } from "../game/recent.js";
import { action } from "../shared/actions.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, fold, select, textInput } from "../shared/forms.js";
import { fetchRules } from "../shared/house-rules.js";
import { recall, remember } from "../shared/storage.js";
import { day } from "../shared/words.js";
import { given } from "./access.js";
import { momentInput, momentOf } from "./inputs.js";
import { openOnPad } from "./pad.js";
import { playerList, playersOf, sideFields } from "./side-fields.js";

export function newGameActions(league) {
  return (
    league.mayScore && [
      action("Enter a score", () => openFinalScore(league)),
      action("Start a game", () => openNewGame(league), "button.primary"),
    ]
  );
}

export async function openNewGame(league) {
  async function onSubmit(typed) {
    const game = await league.send("POST", "/games", bodyOf(typed));
    const back = { href: league.link(), label: "Back to the league" };
    openOnPad({ id: game.id, role: "score", token: game.tokens.score }, back);
  }
  const seating = h("p.hint", "The players sit clockwise, in the order of their numbers.");
  openForm(
    "Start a game",
    { action: "Open the score pad", onSubmit },
    await tableFields(league, false),
    seating,
  );
}

export async function openFinalScore(league) {
  const onSubmit = (typed) =>
    league.change("POST", "/games", {
      ...bodyOf(typed),
      ...given({ played_at: momentOf(typed.played_at), note: typed.note }),
    });
  openForm(
    "Enter a final score",
    { action: "Save the score", onSubmit },
    await tableFields(league, true),
    fold(
      "Date and note",
      field("Played", momentInput("played_at"), "Left empty, it is now."),
      field("Note", textInput("note")),
    ),
  );
}

function bodyOf(typed) {
  const sides = typed.sides?.map(given);
  return { variant: typed.variant, players: playersOf(typed), sides, winner: typed.winner };
}

async function tableFields(league, scored) {
  const [roster, { variants }] = await Promise.all([
    league.roster(),
    fetchRules("partners", "standard"),
  ]);
  const sides = h("div.stack");
  const choices = variants.map(({ name, label }) => [name, label]);
  const usual = `variant.${league.access.id}`;
  const onchange = () => (remember(usual, variant.value), seat());
  const variant = select("variant", choices, recall(usual, "partners"), { onchange });
  function seat() {
    const chosen = variants.find(({ name }) => name === variant.value);
    sides.replaceChildren(...sideFields(roster, chosen, { scored }));
  }
  seat();
  return [field("Game", variant), sides, playerList(roster)];
}

/** The games that this browser has scored, which the league could take in. */
export const outsideGames = () => recentGames().filter(({ access }) => access.role === "score");

export function openBringingIn(league) {
  const games = outsideGames();
  const text = ({ played_at, sides }) =>
    `${day(played_at)}: ${sides.map(({ name, total }) => `${name} ${total}`).join(", ")}`;
  const choices = games.map(({ game }, at) => [at, text(game)]);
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
