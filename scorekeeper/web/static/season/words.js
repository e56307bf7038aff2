// Formats, fixtures and their states, in a player's words.

/** @import { Fixture, FixtureSide } from "../client/openapi.js" */

import { dayAndTime, points } from "../shared/words.js";

/**
 * Each format's name, and a line about it.
 * @type {Record<string, [string, string]>}
 */
export const FORMATS = {
  round_robin: ["Round robin", "Everyone meets everyone, in groups if you like."],
  rotating_partners: ["Rotating partners", "For individuals: a new partner in every round."],
  swiss: ["Swiss", "A few rounds, each between those with like records."],
  single_elimination: ["Knockout", "Lose once, and you are out."],
  double_elimination: ["Double knockout", "Lose twice, and you are out."],
  manual: ["Your own schedule", "You add each game yourself, or import a list of them."],
  open: ["Open play", "No schedule: the league's games count from its start until you close it."],
};

/**
 * The parts of a knockout, in the order in which they are shown.
 * @type {Record<string, string>}
 */
export const BRACKET_PARTS = {
  winners: "Winners' bracket",
  losers: "Losers' bracket",
  final: "Final",
  third_place: "Third place",
};

/** @param {string} format */
export const formatName = (format) => FORMATS[format]?.[0] ?? format;

/** @param {string} format */
export const isKnockout = (format) => format.endsWith("_elimination");

/** @param {{title?: string, round: number}} fixture */
export const roundName = ({ title, round }) => title ?? `Round ${round}`;

/** @param {{table?: number, waiting_for_table?: boolean}} fixture */
export function tableName({ table, waiting_for_table }) {
  if (waiting_for_table) return table ? `Waiting for table ${table}` : "Waiting for a table";
  return table ? `Table ${table}` : "";
}

/** @param {{starts_at?: string}} fixture */
export const startText = ({ starts_at }) => (starts_at ? dayAndTime(starts_at) : "");

/**
 * Names a fixture's sides: "Aces v Kings".
 * @param {{sides: {name: string}[]}} fixture
 */
export const meeting = ({ sides }) => sides.map(({ name }) => name).join(" v ");

/**
 * Names the people of a side, unless the side's own name says as much.
 * @param {Pick<FixtureSide, "name" | "players">} side
 */
export function peopleOf({ name, players }) {
  const names = players.map((player) => player.name);
  return names.every((each) => name.split(" & ").includes(each)) ? "" : names.join(" & ");
}

/**
 * Says who disputes a result, and why.
 * @param {Fixture} fixture
 */
export function disputeText({ dispute, sides }) {
  const who = dispute?.side === undefined ? "" : ` by ${sides[dispute.side].name}`;
  return `Disputed${who}${dispute?.reason ? `: “${dispute.reason}”` : "."}`;
}

/**
 * Lists the scores of a match's games: "Best of 3: 510 to 320, 410 to 505".
 * @param {Pick<Fixture, "best_of" | "games" | "sides">} fixture
 */
export function gamesText({ best_of, games = [], sides }) {
  if (!best_of) return "";
  const scores = games.map(({ status, totals, winner }) => {
    if (status !== "finished") return "playing";
    if (totals?.length === 2) return totals.map(points).join(" to ");
    return winner === undefined ? "no winner" : `won by ${sides[winner].name}`;
  });
  return `Best of ${best_of}${scores.length ? `: ${scores.join(", ")}` : ""}`;
}

/**
 * Says who plays for a side that has a substitute: "Eve & Cy for Aces".
 * @param {Pick<Fixture, "sides">} fixture
 */
export function substitutesText({ sides }) {
  const changed = sides.filter((side) => side.lineup && peopleOf(side));
  return changed.map((side) => `${peopleOf(side)} for ${side.name}`).join("; ");
}

/**
 * Writes the time that is left as a clock shows it: "12:05", or "1:02:05".
 * @param {number} seconds
 */
export function minutesAndSeconds(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const [first, ...rest] = hours ? [hours, minutes, whole % 60] : [minutes, whole % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
