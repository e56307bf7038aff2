// Which games a view is about: all of them, a season's, or those between two days.

import { openForm } from "../shared/dialog.js";
import { field, textInput } from "../shared/forms.js";
import { day } from "../shared/words.js";
import { choicesOf } from "./session.js";
import { chooser } from "./widgets.js";

const [CHOSEN, CHOOSE] = ["chosen-days", "choose-days"];

/** As the API's query takes it. Days are the reader's, where the API's own are in UTC. */
export function periodOf({ season, from, to }) {
  const moment = (date, time) => date && (new Date(`${date}T${time}`).toJSON() ?? date);
  return { season, from: moment(from, "00:00:00"), to: moment(to, "23:59:59") };
}

export async function periodChooser(league, place) {
  const { season, from, to, ...rest } = place;
  const { items } = await league.list("/seasons");
  const named = (word, date) => date && `${word} ${day(`${date}T12:00`)}`;
  const days = [named("From", from), named(from ? "to" : "Up to", to)].filter(Boolean).join(" ");
  const choices = [["", "All time"], ...choicesOf(items), days && [CHOSEN, days]].filter(Boolean);
  function choose(choice) {
    if (choice !== CHOOSE) return league.go({ ...rest, season: choice });
    const date = (name, value) => textInput(name, value, { type: "date" });
    const onSubmit = (typed) => league.go({ ...rest, ...typed });
    const fields = [field("From", date("from", from)), field("To", date("to", to))];
    openForm("Between two days", { action: "Show", onSubmit }, fields);
    league.refresh();
  }
  return chooser("Period", [...choices, [CHOOSE, "Choose days…"]], days ? CHOSEN : season, choose);
}
