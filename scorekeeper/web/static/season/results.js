// The forms for a fixture's result: reporting, correcting, disputing and settling it.

/** @import { Fixture, MatchGame, ResultInput, ScoreInput } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */
/** @import { MenuItem } from "../shared/actions.js" */

import { namedWinner } from "../league/score-checks.js";
import { route } from "../league/session.js";
import { confirmTotals, scoreFields, winnerField } from "../league/side-fields.js";
import { openDialog, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import { field, select, textInput } from "../shared/forms.js";
import { finishedGames, nextGameNumber } from "./fixtures.js";

/** @typedef {Pick<Fixture["sides"][0], "name" | "team_id" | "player_ids" | "total">} ScoredSide */

/**
 * What a result is for: a fixture, or a pairing that was drawn away.
 * @typedef {object} Pairing
 * @property {(ScoredSide & {forfeit?: boolean})[]} sides
 * @property {number} [target]
 * @property {Fixture["usual_totals"]} [usual_totals]
 * @property {number} [winner]
 */

const KEEPS_HANDS = "The game on the score pad is kept, but this score counts in its place.";
const NO_SHOW = "A side that did not turn up forfeits, and needs no score. So may both.";
const MATCH_NO_SHOW = "A side that does not turn up, or leaves, forfeits the whole match.";
const SENT_LATE =
  "The tables were drawn again while you played. Your score is kept, and the organiser will " +
  "decide whether it counts.";
/** What the server says to a score for a pairing that is no longer in the draw. */
const DRAWN_AWAY = [
  "unauthorized",
  "forbidden",
  "not_found",
  "not_in_fixture",
  "fixture_not_playable",
];

/**
 * Asks for a result, and gives it to `save` as the API takes it.
 * @param {Pairing} pairing
 * @param {(result: ResultInput) => unknown} save
 * @param {{title: string, note?: string | false, hint?: string}} words
 */
function openResultForm(pairing, save, { title, note, hint = NO_SHOW }) {
  const { sides } = pairing;
  /** @param {{sides: ScoreInput[], winner?: number}} typed */
  async function onSubmit(typed) {
    await confirmTotals(typed.sides, pairing, sides);
    // Each score says whose it is, in case the fixture is drawn again while this is open.
    const named = sides.map(({ team_id, player_ids }, at) => ({
      ...typed.sides[at],
      ...(team_id ? { team_id } : { player_ids }),
    }));
    await save({ winner: typed.winner, sides: named });
  }
  const names = sides.map(({ name }) => name);
  openForm(
    title,
    { action: "Save the result", onSubmit },
    note && h("p.notice", note),
    sides.map((side, at) =>
      h(`fieldset.side-${at}`, h("legend.plain", h("bdi", side.name)), scoreFields(at, side)),
    ),
    h("p.hint", hint),
    winnerField(names, namedWinner(sides, pairing.winner)),
  );
}

/**
 * Describes what is recorded for a fixture, or for one game of its match.
 * @param {Fixture} fixture
 * @param {MatchGame} [game]
 * @returns {Pairing}
 */
function recorded(fixture, game) {
  if (!game) return { ...fixture, winner: fixture.outcome?.winner };
  const sides = fixture.sides.map((side, at) => ({
    ...side,
    total: game.totals?.[at],
    forfeit: game.reason?.endsWith("forfeit") && game.winner !== at,
  }));
  return { ...fixture, sides, winner: game.winner };
}

/**
 * Opens the form for a fixture's result or, in a match, for its next game's. If the pairing has
 * been drawn away meanwhile, the score goes to the organiser as a late result.
 * @param {League} league
 * @param {Fixture} fixture
 */
export function openReport(league, fixture) {
  const { id, best_of: isMatch } = fixture;
  const number = nextGameNumber(fixture);
  /** @param {ResultInput} result */
  async function save(result) {
    const isOneGame = isMatch && !result.sides?.some(({ forfeit }) => forfeit);
    const path = isOneGame
      ? route("fixtures", id, "games", number, "result")
      : route("fixtures", id, "result");
    try {
      await league.change("PUT", path, result);
    } catch (error) {
      if (!isRefusal(error) || !DRAWN_AWAY.includes(error.code ?? "")) throw error;
      await sendLate(league, id, result).catch((late) => {
        throw [401, 403, 404].includes(late.status) ? error : late;
      });
    }
  }
  const sides = fixture.sides.map((side) => ({ ...side, total: undefined, forfeit: false }));
  const title = isMatch ? `Report game ${number}` : "Report the final score";
  openResultForm({ ...fixture, sides }, save, { title, hint: isMatch ? MATCH_NO_SHOW : NO_SHOW });
}

/**
 * Opens the form for the score of a pairing that was drawn away.
 * @param {League} league
 * @param {Pairing & {fixture_id: string}} pairing
 */
export function openLateReport(league, pairing) {
  const save = (/** @type {ResultInput} */ result) => sendLate(league, pairing.fixture_id, result);
  openResultForm(pairing, save, { title: "Report the final score" });
}

/** @type {(league: League, fixtureId: string, result: ResultInput) => Promise<void>} */
async function sendLate(league, fixtureId, result) {
  await league.change("POST", route("fixtures", fixtureId, "late_results"), result);
  openDialog("Sent to the organiser", () => h("p", SENT_LATE));
}

/**
 * Lists the menu items that correct a result: one for a single game, or one for each of a match.
 * @param {League} league
 * @param {Fixture} fixture
 * @returns {MenuItem[]}
 */
export function correctionItems(league, fixture) {
  const mayCorrect =
    league.isAdmin || (league.access.role === "score" && !fixture.settled && !fixture.locked);
  if (!mayCorrect || fixture.dispute) return [];
  const options = { version: fixture.version, query: { correct: true } };
  /** @type {(title: string, path: string, game?: MatchGame) => MenuItem} */
  const item = (title, path, game) => {
    const save = (/** @type {ResultInput} */ result) => league.change("PUT", path, result, options);
    const note = (game ?? fixture).source === "scored" && KEEPS_HANDS;
    return [title, () => openResultForm(recorded(fixture, game), save, { title, note })];
  };
  const { id, best_of: isMatch, status } = fixture;
  if (!isMatch) {
    return [status === "finished" && item("Correct the result", route("fixtures", id, "result"))];
  }
  return finishedGames(fixture).map((game) =>
    item(
      `Correct game ${game.number}`,
      route("fixtures", id, "games", game.number, "result"),
      game,
    ),
  );
}

/**
 * Lists the menu items with which the organiser settles a dispute.
 * @param {League} league
 * @param {Fixture} fixture
 * @returns {MenuItem[]}
 */
export function disputeItems(league, fixture) {
  if (!league.isAdmin || !fixture.dispute) return [];
  /** @param {object} [body] */
  const settle = (body) =>
    league.change("POST", route("fixtures", fixture.id, "settle"), body, {
      version: fixture.version,
    });
  /** @type {(text: string, game?: MatchGame) => MenuItem} */
  const item = (text, game) => {
    const save = (/** @type {ResultInput} */ result) => settle({ ...result, game: game?.number });
    const note = (game ?? fixture).source === "scored" && KEEPS_HANDS;
    const words = { title: "Settle the dispute", note };
    return [text, () => openResultForm(recorded(fixture, game), save, words)];
  };
  const others = fixture.best_of
    ? finishedGames(fixture).map((game) =>
        item(`Settle it with another score for game ${game.number}`, game),
      )
    : [item("Settle it with another score")];
  return [["Let the result stand", () => settle()], ...others];
}

/**
 * @param {League} league
 * @param {Fixture} fixture
 * @param {number} [ownSide] The side of whoever holds the link, if that is known.
 */
export function openDispute(league, fixture, ownSide) {
  const sides = [["", "Not saying"], ...fixture.sides.map(({ side, name }) => [side, name])];
  /** @param {{side?: number, reason: string}} typed */
  const onSubmit = (typed) =>
    league.change("POST", route("fixtures", fixture.id, "dispute"), { side: ownSide, ...typed });
  openForm(
    "Dispute this result",
    { action: "Dispute it", onSubmit },
    h("p", "It stays out of the standings until the organiser settles it."),
    ownSide === undefined && field("Who disputes it", select("side", sides, "")),
    field("What is wrong", textInput("reason", "", { placeholder: "We had 510, not 410" })),
  );
}
