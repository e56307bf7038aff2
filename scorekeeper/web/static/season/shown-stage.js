// The season and stage that a page is showing, and the requests that read them.

/** @import { Season, Stage } from "../client/openapi.js" */
/** @import { Fields } from "../league/access.js" */
/** @import { League } from "../league/session.js" */

import { route } from "../league/session.js";
import { roundInPlay } from "./fixtures.js";

/** @typedef {{league: League, season: Season, stage: Stage}} ShownStage */

/**
 * Reads a season, and finds the stage with that name or number: by default, the one being played.
 * @param {League} league
 * @param {{id?: string, stage?: string}} place
 * @returns {Promise<ShownStage>}
 */
export async function readStage(league, place) {
  const season = await league.get(route("seasons", place.id ?? ""));
  const { stages } = season;
  const stage =
    stages.find(({ number }) => String(number) === place.stage) ??
    stages.find(({ name }) => name === place.stage) ??
    stages.find(({ status }) => status !== "finished") ??
    stages[stages.length - 1];
  return { league, season, stage };
}

/**
 * Reads a stage's fixtures.
 * @param {ShownStage} shown
 * @param {Fields} [only]
 */
export async function readFixtures({ league, season, stage }, only) {
  return (await league.list("/fixtures", { season: season.id, stage: stage.name, ...only })).items;
}

/**
 * Reads a stage's standings: one table, or one for each group.
 * @param {ShownStage} shown
 */
export function readStandings({ league, season, stage }) {
  const groups = stage.groups?.length ? stage.groups.map(({ name }) => name) : [undefined];
  const tables = groups.map(async (group) => {
    const query = { season: season.id, stage: stage.name, group };
    return { title: group ?? "Standings", standings: await league.list("/standings", query) };
  });
  return Promise.all(tables);
}

/**
 * Lists entrants for a form to choose from.
 * @type {(entrants: {entrant_id: string, name: string}[]) => [string, string][]}
 */
export const entrantChoices = (entrants) =>
  entrants.map(({ entrant_id, name }) => [entrant_id, name]);

/**
 * Returns the round that a place names: by default, the one being played.
 * @param {Stage} stage
 * @param {{round?: string}} place
 */
export const roundAt = (stage, place) => Number(place.round) || roundInPlay(stage);
