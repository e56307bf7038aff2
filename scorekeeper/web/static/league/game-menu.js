// What can be done with one of the league's games.

/** @import { LeagueGameSummary } from "../client/openapi.js" */
/** @import { League } from "./session.js" */
/** @import { TypedSides } from "./side-fields.js" */

import { disputeItems } from "../season/results.js";
import { disputeText } from "../season/words.js";
import { openMenu } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, textInput } from "../shared/forms.js";
import { dayAndTime, dotted } from "../shared/words.js";
import { readTime, timeInput } from "./inputs.js";
import { openLeagueGame } from "./pad.js";
import { wholeRules } from "./rule-fields.js";
import { namedWinner } from "./score-checks.js";
import { route } from "./session.js";
import {
  confirmTotals,
  playerList,
  readSides,
  scoreFields,
  sideFields,
  winnerField,
} from "./side-fields.js";
import { scoreLines } from "./widgets.js";

/** @param {LeagueGameSummary} game */
const isFinalScore = (game) => game.source === "final_score";

/**
 * @param {League} league
 * @param {LeagueGameSummary} game
 */
export async function openGameMenu(league, game) {
  const hasHands = !isFinalScore(game);
  const mayChange = game.locked ? league.isAdmin : league.mayScore;
  const openPad = () => openLeagueGame(league, game.id, Boolean(game.fixture_id), mayChange);
  if (hasHands && !league.mayScore) return openPad();
  const disputed =
    game.disputed && game.fixture_id ? await league.get(route("fixtures", game.fixture_id)) : null;
  const lock = () => league.change("PATCH", route("games", game.id), { locked: !game.locked });
  const when = dayAndTime(game.played_at);
  openMenu(
    "This game",
    [
      ...(disputed ? disputeItems(league, disputed) : []),
      hasHands && [mayChange ? "Open the score pad" : "See its hands", openPad],
      mayChange &&
        !disputed && [
          hasHands ? "Change the date or note" : "Correct it",
          () => openCorrection(league, game.id),
        ],
      game.season_id && [
        "Go to its event",
        () => league.go({ view: "season", id: game.season_id, stage: game.stage }),
      ],
      league.isAdmin && [game.locked ? "Unlock it" : "Lock it against changes", lock],
      league.isAdmin && ["Take it out of the league", () => confirmRemoval(league, game)],
    ],
    h("div.card", scoreLines(game.sides, game.disputed ? undefined : game.outcome?.winner)),
    h("p.hint", dotted(when, !hasHands && "Final score only", game.note)),
    disputed && h("p.notice", disputeText(disputed)),
  );
}

/**
 * @param {League} league
 * @param {string} id
 */
async function openCorrection(league, id) {
  const path = route("games", id);
  const [game, roster, rules] = await Promise.all([
    league.get(path),
    league.roster(),
    wholeRules(league.details),
  ]);
  // A fixture's sides belong to its draw.
  const maySeat = isFinalScore(game) && !game.fixture_id;
  const sizes = game.sides.map((side) => side.player_ids.length);
  const sideSize = Math.max(...sizes) || (sizes.length > 2 ? 1 : 2);
  const shape = { sides: sizes.length, players: sideSize * sizes.length };
  const winner = namedWinner(game.sides, game.outcome?.winner);

  /** @param {TypedSides & {played_at: string, note: string}} typed */
  async function onSubmit(typed) {
    await confirmTotals(typed.sides, rules, game.sides);
    const body = {
      ...(maySeat ? await readSides(league, shape, typed) : { sides: typed.sides }),
      winner: typed.winner,
      note: typed.note,
      played_at: readTime(typed.played_at, game.played_at),
    };
    return league.change("PATCH", path, body, { version: game.version });
  }
  const names = game.sides.map(({ name }) => name);
  openForm(
    "Correct this game",
    { action: "Save", onSubmit },
    maySeat
      ? [sideFields(roster, shape, { scored: true, sides: game.sides, winner }), playerList(roster)]
      : isFinalScore(game) && [
          game.sides.map((side, at) => scoreFields(at, side, side.name)),
          winnerField(names, winner),
        ],
    field("Played", timeInput("played_at", game.played_at)),
    field("Note", textInput("note", game.note)),
  );
}

/**
 * @param {League} league
 * @param {LeagueGameSummary} game
 */
function confirmRemoval(league, game) {
  const text =
    game.source === "brought_in"
      ? "It leaves the standings, and goes back to those who scored it."
      : "It leaves the standings and is erased. The league's history keeps its score.";
  confirmThen("Take this game out?", text, "Take it out", () =>
    league.change("DELETE", route("games", game.id)),
  );
}
