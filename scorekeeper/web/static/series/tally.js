// The evening's tally: who has won how many of a game and the rematches before it.

/** @import { Series } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { h } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import { count, sum } from "../shared/words.js";

// A correction to an earlier game does not reach this game's stream, so the tally is read again.
const STALE_MS = 30_000;

/** @type {WeakMap<Session, {key?: string, series?: Series, timer?: number}>} */
const known = new WeakMap();

/**
 * Returns the series as it was last read, and reads it again if the game's result has changed.
 * @param {Session} session
 */
export function seriesOf(session) {
  const state = known.get(session) ?? {};
  known.set(session, state);
  const { id, status, outcome, players, sides } = session.recorded;
  const key = JSON.stringify([id, status, outcome, players, sides.map(({ name }) => name)]);
  if (key === state.key || !session.isCreated) return state.series;
  state.key = key;
  clearTimeout(state.timer);
  state.timer = setTimeout(() => {
    state.key = undefined;
    session.changed();
  }, STALE_MS);
  session.request("GET", "/series").then(
    (series) => {
      if (state.key !== key) return;
      state.series = /** @type {Series} */ (series);
      session.save({ inFixture: Boolean(state.series.in_fixture) });
      if (state.series.games.length === 1) clearTimeout(state.timer);
      session.changed();
    },
    (error) => {
      if (!isRefusal(error)) throw error;
    },
  );
  return state.series;
}

/**
 * Whether a game is a fixture of an event, and so has no rematch. A link from Share does not say,
 * so the server is asked once, and its answer is kept for when there is no signal.
 * @param {Session} session
 */
export function isFixture(session) {
  const { from, beganAs, inFixture } = session.saved;
  if (session.mayScore && !from && !beganAs && inFixture === undefined) seriesOf(session);
  return Boolean(from?.once || inFixture);
}

/**
 * Whether there is more to tell than one game's own result.
 * @type {(series: Series | undefined) => series is Series}
 */
export const hasTally = (series) => Boolean(series && (series.games.length > 1 || series.best_of));

/**
 * Says how the sides stand: "Best of 3: Ada & Cy lead 1–0".
 * @param {Series} series
 */
export function tallyText({ games, wins, winner, best_of }) {
  const { sides } = games[games.length - 1];
  const ranked = [...wins].sort((a, b) => b - a);
  const [score, leader] = [ranked.join("–"), sides[wins.indexOf(ranked[0])]];
  if (winner !== undefined) return `${leader.name} won the best of ${best_of}, ${score}`;
  const title = best_of ? `Best of ${best_of}` : `Game ${games.length}`;
  if (!ranked[0]) return title;
  if (ranked[0] === ranked[1]) return `${title}: level at ${score}`;
  return `${title}: ${leader.name} ${leader.seats.length > 1 ? "lead" : "leads"} ${score}`;
}

/**
 * Lists each player's wins, "Ada 2 · Ben 1", if the sides' own score does not tell them all.
 * @param {Series} series
 */
export function playerWinsText({ games, wins, player_wins }) {
  const finished = games.filter(({ outcome }) => outcome).length;
  if (finished === sum(wins)) return null;
  const each = player_wins.map(({ name, wins }) => `${name} ${wins}`);
  return `Wins in ${count(finished, "game")}: ${each.join(" · ")}`;
}

/**
 * Builds the tally, or nothing for a game that stands alone.
 * @param {Series | undefined} series
 */
export function tally(series) {
  if (!hasTally(series)) return null;
  const players = playerWinsText(series);
  return h("div.tally", h("strong", tallyText(series)), players && h("p", players));
}
