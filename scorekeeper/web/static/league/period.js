// Which games a view is about: all of them, a season's, or those between two days.

/** @import { Place } from "./access.js" */
/** @import { League } from "./session.js" */

import { openForm } from "../shared/dialog.js";
import { field, textInput } from "../shared/forms.js";
import { day } from "../shared/words.js";
import { choicesOf, route } from "./session.js";
import { chooser } from "./widgets.js";

const [CHOSEN, CHOOSE] = ["chosen-days", "choose-days"];

/**
 * Turns a place's period into a query. Its days are the reader's, where the API's are in UTC.
 * @param {Place} place
 */
export function periodOf({ season, from, to }) {
  /** @type {(date: string | undefined, time: string) => string | undefined} */
  const moment = (date, time) => date && (new Date(`${date}T${time}`).toJSON() ?? date);
  return { season, from: moment(from, "00:00:00"), to: moment(to, "23:59:59") };
}

/** @param {Place} place */
function daysName({ from, to }) {
  /** @type {(word: string, date?: string) => string | undefined} */
  const named = (word, date) => date && `${word} ${day(`${date}T12:00`)}`;
  return [named("From", from), named(from ? "to" : "Up to", to)].filter(Boolean).join(" ");
}

/** @type {(league: League, place: Place) => Promise<string>} */
export async function periodName(league, place) {
  if (place.season) return (await league.get(route("seasons", place.season))).name;
  return daysName(place) || "All time";
}

/**
 * @param {League} league
 * @param {Place} place
 */
export async function periodChooser(league, place) {
  const { season, from, to, ...rest } = place;
  const { items } = await league.list("/seasons");
  const days = daysName(place);
  const choices = [["", "All time"], ...choicesOf(items), ...(days ? [[CHOSEN, days]] : [])];
  /** @param {string} choice */
  function choose(choice) {
    if (choice !== CHOOSE) return league.go({ ...rest, season: choice });
    /** @param {Place} typed */
    const onSubmit = (typed) => league.go({ ...rest, ...typed });
    const fields = [
      field("From", textInput("from", from, { type: "date" })),
      field("To", textInput("to", to, { type: "date" })),
    ];
    openForm("Between two days", { action: "Show", onSubmit }, fields);
    league.refresh();
  }
  return chooser("Period", [...choices, [CHOOSE, "Choose days…"]], days ? CHOSEN : season, choose);
}
