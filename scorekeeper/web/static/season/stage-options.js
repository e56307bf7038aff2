// What a stage may set beyond its format and entrants: rounds, tables, times, rules and tie-breaks.

/** @import { Stage, StageChange } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */
/** @import { TypedTimes } from "./time-fields.js" */

import { houseRules, tieBreakPicker } from "../league/rule-fields.js";
import { h } from "../shared/dom.js";
import { checkbox, field, fold, numberInput, offer, select } from "../shared/forms.js";
import { timeFields } from "./time-fields.js";
import { isKnockout } from "./words.js";

/** @typedef {Omit<StageChange, keyof TypedTimes> & TypedTimes} TypedStage */
/** @typedef {"rounds" | "tables" | "first_table" | "forfeit_points" | "bye_points"} NumberSetting */
/** @typedef {"third_place" | "single_final"} FlagSetting */

const MATCHES = [
  [1, "One game"],
  [3, "Best of three"],
  [5, "Best of five"],
  [7, "Best of seven"],
];
const TABLES_HINT =
  "Each game is called to a table as one comes free. Left empty, there is one for every game.";
const HAS_ROUNDS = ["round_robin", "rotating_partners", "swiss"];

/**
 * Builds the fields. Their `showFor(format)` shows those that a format can use, and `read` returns
 * their part of a stage.
 * @param {League} league
 * @param {Partial<Stage>} stage Empty for a new stage.
 */
export async function stageOptions(league, stage) {
  /** @type {(label: string, name: NumberSetting, min: number, hint?: string) => HTMLElement} */
  const number = (label, name, min, hint) =>
    field(label, numberInput(name, stage[name], { min }), hint);
  /** @type {(label: string, name: FlagSetting, hint?: string) => HTMLElement} */
  const flag = (label, name, hint) => field(label, checkbox(name, stage[name]), hint);

  const hasBegun = ["in_progress", "finished"].includes(stage.status ?? "");
  const rounds = number("Rounds", "rounds", 1, "Left empty, as many as the format needs.");
  const matches = field(
    "Each meeting is",
    select("best_of", MATCHES, stage.best_of ?? 1),
    hasBegun && "One that has started keeps its length, so a final can be longer than the rest.",
  );
  const tableCount = number("Tables in the room", "tables", 1, TABLES_HINT);
  const firstTable = number("Number of the first table", "first_table", 1);
  const third = flag("A game for third place", "third_place");
  const singleFinal = flag(
    "A single final",
    "single_final",
    "Even if it is its loser's first loss.",
  );
  const times = timeFields(stage);
  const rules = await houseRules(stage, league.details);
  const order = stage.standings_order ?? league.details.tie_breaks;
  const tieBreaks = tieBreakPicker(order, true);
  const byeWins = checkbox("bye_wins");
  const ranking = fold(
    "Tie-breaks, forfeits and byes",
    tieBreaks,
    h(
      "div.row",
      number("Points for a forfeit", "forfeit_points", 0),
      number("Points for a bye", "bye_points", 0),
    ),
    field("A bye is a win", byeWins),
  );

  /** @param {string} format */
  function showFor(format) {
    offer(rounds, HAS_ROUNDS.includes(format));
    for (const each of [matches, tableCount, firstTable]) offer(each, format !== "open");
    offer(third, format === "single_elimination");
    offer(singleFinal, format === "double_elimination");
    offer(ranking, !isKnockout(format));
    byeWins.defaultChecked = stage.bye_wins ?? format === "swiss";
    times.showFor(format);
  }

  /**
   * @param {TypedStage} typed
   * @returns {Promise<StageChange>}
   */
  async function read(typed) {
    const { rounds, tables, first_table, forfeit_points, bye_points } = typed;
    /** @param {FlagSetting} name */
    const changed = (name) => (typed[name] === Boolean(stage[name]) ? undefined : typed[name]);
    return {
      ...{ rounds, tables, first_table, forfeit_points, bye_points },
      best_of: typed.best_of === (stage.best_of ?? 1) ? undefined : typed.best_of,
      third_place: changed("third_place"),
      single_final: changed("single_final"),
      bye_wins: typed.bye_wins === byeWins.defaultChecked ? undefined : typed.bye_wins,
      tie_breaks: String(tieBreaks.read()) === String(order) ? undefined : tieBreaks.read(),
      ...times.read(typed),
      ...(await rules.read()),
    };
  }

  const folds = h(
    "div",
    fold("Times and table numbers", times, firstTable),
    fold("House rules", rules),
    ranking,
  );
  const element = h("div.stack", rounds, tableCount, matches, third, singleFinal, folds);
  return Object.assign(element, { showFor, read });
}
