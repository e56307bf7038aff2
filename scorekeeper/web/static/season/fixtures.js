// Questions about fixtures that their fields answer. Nothing here touches the page.

/** @import { Entrant, Fixture, FixtureSide, Stage } from "../client/openapi.js" */

/**
 * Whether a fixture's sides are known and it still needs a result. A match goes on while one of
 * its games is disputed.
 * @param {Pick<Fixture, "status" | "best_of" | "outcome">} fixture
 */
export function isToPlay({ status, best_of, outcome }) {
  if (status === "disputed") return Boolean(best_of) && !outcome;
  return ["scheduled", "in_progress", "abandoned"].includes(status);
}

/**
 * Whether nothing more is expected of a fixture.
 * @param {Pick<Fixture, "status">} fixture
 */
export const isOver = ({ status }) => ["finished", "bye", "walkover", "cancelled"].includes(status);

/**
 * Whether an entrant was drawn on this side, alone or with a partner.
 * @param {Pick<Entrant, "team_id" | "player_ids">} entrant
 * @param {FixtureSide} side
 */
export function isOnSide({ team_id, player_ids = [] }, side) {
  if (team_id) return side.team_id === team_id;
  return player_ids.length > 0 && player_ids.every((id) => side.player_ids?.includes(id));
}

/**
 * Returns the winning side, unless the result is disputed.
 * @param {Fixture} fixture
 */
export const winnerOf = ({ status, outcome }) =>
  status === "disputed" ? undefined : outcome?.winner;

/**
 * Splits one part of a knockout into rounds, with each game beside the one that it leads to.
 * @param {Fixture[]} fixtures
 */
export function bracketRounds(fixtures) {
  const numbers = [...new Set(fixtures.map(({ round }) => round))].sort((a, b) => b - a);
  /** @type {Fixture[][]} */
  const rounds = [];
  for (const number of numbers) {
    const round = fixtures.filter((fixture) => fixture.round === number);
    rounds.unshift(rounds.length ? inOrderOfNext(round, rounds[0]) : round);
  }
  return rounds;
}

/**
 * Orders a round by the games of the next round that its winners go on to.
 * @param {Fixture[]} round
 * @param {Fixture[]} next
 */
function inOrderOfNext(round, next) {
  const feeders = next.map(({ sides }) => [
    ...new Set(sides.flatMap(({ from }) => round.filter(({ id }) => id === from?.fixture_id))),
  ]);
  // A game that nobody comes out of is named by no side, and fills the place that is left.
  const named = new Set(feeders.flat());
  const unnamed = round.filter((fixture) => !named.has(fixture));
  const each = round.length / next.length;
  const placed = feeders.flatMap((own) => [...own, ...unnamed.splice(0, each - own.length)]);
  return [...new Set([...placed, ...unnamed])];
}

/**
 * Names the class of the lines that join a bracket's round to the next.
 * @param {unknown[]} round
 * @param {unknown[]} [next]
 */
export function joinOf(round, next) {
  if (!next) return null;
  return next.length < round.length ? "pairs" : "straight";
}

/**
 * Lists the finished games of a match. A fixture of one game lists none.
 * @param {Pick<Fixture, "games">} fixture
 */
export const finishedGames = ({ games = [] }) =>
  games.filter(({ status }) => status === "finished");

/**
 * Whether a game has been started on the score pad, and has not ended.
 * @param {Pick<Fixture, "games" | "status" | "game_id">} fixture
 */
export function hasOpenGame({ games, status, game_id }) {
  const latest = games?.at(-1)?.status ?? status;
  return Boolean(game_id) && ["in_progress", "abandoned"].includes(latest);
}

/**
 * Returns the number of the game of a match that is being played, or is to be played next.
 * @param {Pick<Fixture, "games">} fixture
 */
export function nextGameNumber({ games = [] }) {
  const open = games.find(({ status }) => status !== "finished");
  return open?.number ?? games.length + 1;
}

/**
 * Returns the number of the round that the room is playing.
 * @param {Pick<Stage, "round_in_play" | "current_round">} stage
 */
export const roundInPlay = (stage) => stage.round_in_play ?? stage.current_round ?? 1;
