// What the organiser can say about a file, in words, and what the browser keeps of it for next time.

/** @import { ImportReading } from "../client/openapi.js" */

import { recall, remember } from "../shared/storage.js";
import { capital, range } from "../shared/words.js";

/** @typedef {Record<string, string>} Choices The import's query parameters, by name. */
/** @typedef {{headings: string, fileName: string, choices: Choices}} SavedLayout */
/** @typedef {{label: string, words?: Record<string, string>, hint?: string}} Option */

const MAX_SAVED = 20;
// These answer a question about one week's file, and must be asked again for the next.
const NOT_SAVED = ["changed_rows", "year", "season"];

/** @type {Record<string, string>} */
export const ROW_KINDS = {
  games: "A whole game",
  sides: "One side of a game",
  players: "One player of a game",
  hands: "One hand",
  running_totals: "The totals after a hand",
  season_totals: "The season's totals after a game",
  half_games: "Half a game, with partners on the next row",
  grid: "One side against each of the others",
  roster: "A team or a player",
  schedule: "A game still to be played",
};

/** @type {Record<string, Option>} */
export const OPTIONS = {
  forfeit_score: { label: "A score that means a forfeit", hint: "Such as 1-0." },
  date_order: {
    label: "Dates",
    words: { dmy: "Day, month, year", mdy: "Month, day, year", ymd: "Year, month, day" },
  },
  year: { label: "Year of dates that have none" },
  time_zone: { label: "Time zone", hint: "Such as America/Chicago. Empty is this device's." },
  changed_rows: {
    label: "A row that has changed under its id",
    words: { update: "Correct that game", add: "Add another game" },
  },
  sides: { label: "The names are those of", words: { teams: "Teams", players: "Players" } },
  partners: {
    label: "Of four names in a row, the partners are",
    words: { across: "First and third", adjacent: "First and second" },
  },
  sheet: { label: "Sheet of the workbook" },
  header_row: { label: "Row of the headings", hint: "0 if there is none." },
  separator: {
    label: "Cells are separated by",
    words: { comma: "Commas", semicolon: "Semicolons", tab: "Tabs", pipe: "Upright bars" },
  },
  encoding: { label: "Character set", hint: "Such as windows-1251." },
};

const NAMES = ["team", "player", "players"];
const OWNED = [...NAMES, "last name", "score", "name and score", "won or lost"];
const PLAYS = ["bid", "tricks", "bid and tricks", "tricks and bid"];

/**
 * Lists the roles that a column's menu offers, in titled groups.
 * @param {ImportReading} reading
 * @returns {[string, string[]][]}
 */
export function roleGroups({ rows, columns }) {
  const roster = ["team", "code", "player", "players", "first name", "last name", "team list"];
  if (rows === "roster") return [["Names", roster]];
  /** @type {(level: string, least: number, fields: string[]) => [string, string[]][]} */
  const numbered = (level, least, fields) => {
    const used = columns.map(({ role }) => Number(role.match(`^${level} (\\d+)`)?.[1] ?? 0));
    const numbers = range(1, Math.max(least, Math.max(...used) + 1));
    return numbers.map((n) => [capital(`${level} ${n}`), fields.map((f) => `${level} ${n} ${f}`)]);
  };
  const mayBid = !rows || ["hands", "sides", "players"].includes(rows);
  const byOutcome = ["winning", "losing"].flatMap((side) =>
    [...NAMES, "score"].map((field) => `${side} ${field}`),
  );
  /** @type {[string, string[]][]} */
  const groups = [
    ["When", ["date", "time", "year", "month", "day"]],
    ...numbered("side", 2, [...OWNED, ...(mayBid ? PLAYS : [])]),
    [
      "Result",
      [
        "whole game",
        "both sides",
        "both scores",
        "winner",
        "loser",
        "won or lost",
        "forfeit",
        "side",
      ],
    ],
    ["Winners and losers", byOutcome],
    ...(mayBid ? numbered("seat", 4, ["player", ...PLAYS]) : []),
    ["Which", ["id", "game", "week", "round", "table", "hand"]],
    ["More", ["note", "status", "dealer"]],
  ];
  return rows && rows !== "grid" ? groups : [...groups, ["Names", roster]];
}

/** @param {string} role */
export const roleText = (role) => ({ unused: "Not used", id: "ID" })[role] ?? capital(role);

/**
 * Words one choice of a question. A list of roles is told by where it differs from the others.
 * @param {string} parameter
 * @param {string} choice
 * @param {string[]} choices
 * @param {ImportReading} [reading]
 */
export function choiceText(parameter, choice, choices, reading) {
  if (choices.length === 1 && ["rows", "columns"].includes(parameter)) return "Yes, read it so";
  if (parameter === "rows") return `A row is ${ROW_KINDS[choice].toLowerCase()}`;
  if (parameter !== "columns") return OPTIONS[parameter]?.words?.[choice] ?? choice;
  const lists = choices.map((each) => each.split(","));
  const differences = choice.split(",").flatMap((role, at) => {
    const column = reading?.columns[at];
    if (lists.every((list) => list[at] === role)) return [];
    return `${column?.heading || column?.column}: ${roleText(role).toLowerCase()}`;
  });
  return differences.join(", ");
}

/**
 * Returns what stays the same in next week's file: its headings, or else its number of columns.
 * @param {ImportReading | undefined} reading
 */
export const headingsOf = (reading) =>
  reading ? JSON.stringify(reading.columns.map(({ heading }) => heading.toLowerCase())) : "";

/** @param {string} leagueId */
const savedLayouts = (leagueId) => recall(`imports:${leagueId}`, /** @type {SavedLayout[]} */ ([]));

/**
 * Finds the choices made for a file with these headings. If no heading could be read, as when the
 * sheet or the character set is in doubt, it goes by the file's name.
 * @param {string} leagueId
 * @param {string} headings
 * @param {string} fileName
 */
export function recallChoices(leagueId, headings, fileName) {
  /** @param {SavedLayout} saved */
  const isSame = (saved) =>
    saved.headings === headings && (headings || saved.fileName === fileName);
  return savedLayouts(leagueId).find(isSame)?.choices;
}

/**
 * Keeps a file's choices for the next one like it. With none, it forgets the earlier ones.
 * @param {string} leagueId
 * @param {SavedLayout} layout
 */
export function rememberChoices(leagueId, layout) {
  const lasting = Object.entries(layout.choices).filter(([name]) => !NOT_SAVED.includes(name));
  const others = savedLayouts(leagueId).filter(({ headings }) => headings !== layout.headings);
  const own = lasting.length ? [{ ...layout, choices: Object.fromEntries(lasting) }] : [];
  remember(`imports:${leagueId}`, [...own, ...others].slice(0, MAX_SAVED));
}
