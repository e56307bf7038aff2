// What a stage may set beyond its format and entrants: rounds, times, rules and tie-breaks.

import { readTime, timeInput } from "../league/inputs.js";
import { houseRules, tieBreakPicker } from "../league/rule-fields.js";
import { h } from "../shared/dom.js";
import { checkbox, field, fold, numberInput, offer, select } from "../shared/forms.js";
import { isKnockout } from "./words.js";

const DAY = 24 * 60;
const GAPS = new Map([
  ...[20, 30, 45, 60, 75, 90, 120].map((minutes) => [minutes, `${minutes} minutes`]),
  [DAY, "A day"],
  [7 * DAY, "A week"],
  [14 * DAY, "Two weeks"],
  [28 * DAY, "Four weeks"],
]);

/** `suit(format)` shows the fields that the format can use, and `read` answers a stage's part. */
export async function stageOptions(league, stage) {
  const number = (label, name, hint, min = 0) =>
    field(label, numberInput(name, stage[name], { min }), hint);
  const rounds = number("Rounds", "rounds", "Left empty, as many as the format needs.", 1);
  const third = field("A game for third place", checkbox("third_place", stage.third_place));
  const tables = h(
    "div.stack",
    gapField(stage.minutes_between_rounds),
    number("Number of the first table", "first_table", null, 1),
  );
  const ends = field("Ends", timeInput("ends_at", stage.ends_at));
  const rules = await houseRules(stage, league.details);
  const order = stage.standings_order ?? league.details.tie_breaks;
  const tieBreaks = tieBreakPicker(order);
  const ranking = fold(
    "Tie-breaks, forfeits and byes",
    tieBreaks,
    h(
      "div.row",
      number("Points for a forfeit", "forfeit_points"),
      number("Points for a bye", "bye_points"),
    ),
  );

  function suit(format) {
    offer(rounds, format !== "open" && !isKnockout(format));
    offer(third, format === "single_elimination");
    offer(tables, format !== "open");
    offer(ends, format === "open");
    offer(ranking, !isKnockout(format));
  }

  async function read(typed) {
    const { rounds, third_place, minutes_between_rounds, first_table, forfeit_points, bye_points } =
      typed;
    const starts_at = readTime(typed.starts_at, stage.starts_at);
    return {
      rounds,
      third_place: third_place === Boolean(stage.third_place) ? undefined : third_place,
      minutes_between_rounds,
      first_table,
      forfeit_points,
      bye_points,
      starts_at,
      ends_at: readTime(typed.ends_at, stage.ends_at),
      // So that weekly rounds keep their hour when the clocks change.
      time_zone: starts_at && Intl.DateTimeFormat().resolvedOptions().timeZone,
      tie_breaks: String(tieBreaks.read()) === String(order) ? undefined : tieBreaks.read(),
      ...(await rules.read()),
    };
  }

  const times = fold(
    "Times and tables",
    field("Starts", timeInput("starts_at", stage.starts_at)),
    ends,
    tables,
  );
  const element = h(
    "div.stack",
    rounds,
    third,
    h("div", times, fold("House rules", rules), ranking),
  );
  return Object.assign(element, { suit, read });
}

function gapField(minutes) {
  const own = minutes && !GAPS.has(minutes) ? [[minutes, `${minutes} minutes`]] : [];
  const gaps = select("minutes_between_rounds", [["", "No set time"], ...own, ...GAPS], minutes);
  return field("From one round to the next", gaps);
}
