// The fields for when a stage's rounds are played.

/** @import { Stage, StageChange } from "../client/openapi.js" */

import { readTime, timeInput } from "../league/inputs.js";
import { h } from "../shared/dom.js";
import { field, numberInput, offer, select } from "../shared/forms.js";

/**
 * @typedef {object} TypedTimes
 * @property {string} [starts_at]
 * @property {string} [ends_at]
 * @property {string[]} [round_starts]
 * @property {number} [minutes_between_rounds]
 * @property {number} [game_minutes]
 * @property {string} [time_zone]
 */

const DAY = 24 * 60;
const GAPS = new Map([
  ["30", "30 minutes"],
  ["45", "45 minutes"],
  ["60", "An hour"],
  ["90", "90 minutes"],
  [`${DAY}`, "A day"],
  [`${7 * DAY}`, "A week"],
  [`${14 * DAY}`, "Two weeks"],
  [`${28 * DAY}`, "Four weeks"],
]);
const [OTHER_GAP, OWN_TIMES] = ["other", "own"];
const ZONE_HINT =
  "Weekly rounds keep their hour there when the clocks change. Type times by this device's clock.";

/**
 * Builds the fields. Their `showFor(format)` shows those that a format can use, and `read` returns
 * their part of a stage.
 * @param {Partial<Stage>} stage
 */
export function timeFields(stage) {
  const { minutes_between_rounds: minutes, round_starts: ownTimes = [] } = stage;
  const choices = [
    ["", "No set time"],
    ...GAPS,
    [OTHER_GAP, "Another length of time"],
    [OWN_TIMES, "Each round has its own time"],
  ];
  const usualGap = GAPS.has(String(minutes)) ? String(minutes) : OTHER_GAP;
  const chosen = ownTimes.length ? OWN_TIMES : minutes ? usualGap : "";
  const gap = select(null, choices, chosen, { onchange: show });
  const gapField = field("From one round to the next", gap);
  const otherGap = field(
    "Minutes between rounds",
    numberInput("minutes_between_rounds", minutes, { min: 1, required: true }),
  );
  const starts = field("Starts", timeInput("starts_at", stage.starts_at));
  const ends = field("Ends", timeInput("ends_at", stage.ends_at));
  const rounds = roundTimes(ownTimes);
  const length = field(
    "Minutes that a game takes",
    numberInput("game_minutes", stage.game_minutes, { min: 1, placeholder: 60 }),
    "For calendars.",
  );
  const isDated = Boolean(stage.starts_at || ownTimes.length);
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zone = stage.time_zone ?? (isDated ? "UTC" : ownZone);
  const zones = [
    ...new Set([zone, ownZone, "UTC", ...(Intl.supportedValuesOf?.("timeZone") ?? [])]),
  ];
  const zoneChoices = zones.map((name) => [name, name.replaceAll("_", " ")]);
  const zoneField = field("Time zone", select("time_zone", zoneChoices, zone), ZONE_HINT);
  let hasRounds = true;

  function show() {
    const spacing = hasRounds ? gap.value : "";
    for (const each of [gapField, length, zoneField]) offer(each, hasRounds);
    offer(ends, !hasRounds);
    offer(starts, spacing !== OWN_TIMES);
    offer(otherGap, spacing === OTHER_GAP);
    offer(rounds, spacing === OWN_TIMES);
  }

  /** @param {string} format */
  function showFor(format) {
    hasRounds = format !== "open";
    show();
  }

  /**
   * @param {TypedTimes} typed
   * @returns {StageChange}
   */
  function read(typed) {
    const starts_at = readTime(typed.starts_at, stage.starts_at);
    const round_starts = typed.round_starts?.flatMap((time, at) =>
      time ? [readTime(time, ownTimes[at]) ?? ownTimes[at]] : [],
    );
    const usual = hasRounds && GAPS.has(gap.value) ? Number(gap.value) : undefined;
    const hasTimes = isDated || starts_at || round_starts?.length;
    return {
      starts_at,
      ends_at: readTime(typed.ends_at, stage.ends_at),
      round_starts,
      minutes_between_rounds: typed.minutes_between_rounds ?? usual,
      game_minutes: typed.game_minutes,
      time_zone: hasTimes ? typed.time_zone : undefined,
    };
  }

  const element = h("div.stack", starts, ends, gapField, otherGap, rounds, length, zoneField);
  return Object.assign(element, { showFor, read });
}

/**
 * Builds a time for each round, and a button that adds one more.
 * @param {string[]} times
 */
function roundTimes(times) {
  const fields = h("div.stack.tight");
  /** @param {string} [time] */
  function addRound(time) {
    const at = fields.childElementCount;
    fields.append(field(`Round ${at + 1} starts`, timeInput(`round_starts/${at}`, time)));
  }
  for (const time of times.length ? times : [undefined, undefined]) addRound(time);
  const more = h("button.quiet", { type: "button", onclick: () => addRound() }, "Another round");
  return h("div.stack.tight", fields, more);
}
