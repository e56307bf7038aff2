// The organiser's controls for time: the round's clock, and calling time by hand.

/** @import { Fixture } from "../client/openapi.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { route } from "../league/session.js";
import { action } from "../shared/actions.js";
import { confirmThen, openDialog, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, numberInput, select } from "../shared/forms.js";
import { count } from "../shared/words.js";
import { countdown } from "./countdown.js";
import { isOver, roundInPlay } from "./fixtures.js";
import { readFixtures } from "./shown-stage.js";
import { meeting, roundName } from "./words.js";

const USUAL_MINUTES = 30;

/**
 * Builds the clock and, for the organiser, its buttons. Returns null if there is no clock.
 * @param {ShownStage} shown
 */
export async function clockBar(shown) {
  const { league, season } = shown;
  if (!season.clock) return null;
  const path = route("seasons", season.id, "clock");
  const { status } = season.clock;
  const paused = status === "paused";
  const stop = () => league.change("DELETE", path);
  const confirmStop = () =>
    confirmThen("Stop the clock?", "Time will not be called.", "Stop it", stop);
  const buttons =
    status === "ended"
      ? [
          season.status !== "finished" && action("Start it again", () => openClock(shown)),
          action("Clear", stop),
        ]
      : [
          action(paused ? "Resume" : "Pause", () =>
            league.change("PATCH", path, { paused: !paused }),
          ),
          action("Add 5 minutes", () => league.change("PATCH", path, { add_minutes: 5 })),
          action("Stop", confirmStop),
        ];
  return h(
    "section.card.aside",
    await countdown(league, season),
    league.isAdmin && h("div.actions", { "data-key": status === "ended" }, buttons),
  );
}

/**
 * Lists the rounds of these fixtures for a form, under the names that their games have.
 * @param {Fixture[]} fixtures
 */
function roundChoices(fixtures) {
  const numbers = [...new Set(fixtures.map(({ round }) => round))].sort((a, b) => a - b);
  return numbers.map((number) => {
    const names = fixtures.filter(({ round }) => round === number).map(roundName);
    return [number, [...new Set(names)].join(" and ")];
  });
}

/** @param {ShownStage} shown */
export async function openClock(shown) {
  const { league, season, stage } = shown;
  const rounds = roundChoices((await readFixtures(shown)).filter((fixture) => !isOver(fixture)));
  const minutes = season.clock?.minutes ?? stage.game_minutes ?? USUAL_MINUTES;
  /** @param {{minutes: number, round?: number}} typed */
  const onSubmit = (typed) =>
    league.change("PUT", route("seasons", season.id, "clock"), { ...typed, stage: stage.name });
  openForm(
    "Start the clock",
    { action: "Start it", onSubmit },
    h("p", "At zero, the hand being played in that round is the last. A tie plays on."),
    field("Minutes", numberInput("minutes", minutes, { min: 0, step: "any", required: true })),
    rounds.length > 0 && field("For", select("round", rounds, roundInPlay(stage))),
  );
}

/** @param {ShownStage} shown */
export async function openCallTime(shown) {
  const { league, season, stage } = shown;
  const rounds = roundChoices(await readFixtures(shown, { status: "in_progress" }));
  if (!rounds.length) {
    const text = "No table is using the score pad. Tell those on paper yourself.";
    return openDialog("Call time", () => h("p", text));
  }
  /** @param {{round?: number}} typed */
  async function onSubmit({ round }) {
    const body = round ? { stage: stage.name, round } : undefined;
    const { items } = await league.change("POST", route("seasons", season.id, "call_time"), body);
    const tables = items.map((fixture) => h("li", meeting(fixture)));
    openDialog("Time is called", () => [
      h("p", `The last hand is on at ${count(items.length, "table")}.`),
      h("ul.lines", tables),
    ]);
  }
  return openForm(
    "Call time?",
    { action: "Call time", onSubmit, danger: true },
    h("p", "At each of these tables that uses the score pad, the hand being played is the last."),
    field("For", select("round", [...rounds, ["", "Every table of the event"]])),
  );
}
