// The league's seasons and one-night events, newest first.

/** @import { League } from "../league/session.js" */

import { empty, heading } from "../league/widgets.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { day } from "../shared/words.js";
import { openPlanner } from "./planner.js";

const ABOUT = "A season or a single night, with sign-up, a schedule, a big screen and a champion.";
/** @type {Record<string, string>} */
const STATES = { scheduled: "Not begun", in_progress: "Under way", finished: "Finished" };

/** @param {League} league */
export async function seasonsView(league) {
  const { items } = await league.list("/seasons");
  const tiles = items.map(({ id, name, status, champion, created_at }) =>
    h(
      "a.button.tile",
      { href: league.link({ view: "season", id }) },
      h("strong", h("bdi", name)),
      champion ? h("span", "Won by ", h("bdi", champion.name)) : h("span", STATES[status]),
      h("span.hint", `Planned on ${day(created_at)}`),
    ),
  );
  const plan = () => openPlanner(league);
  return [
    heading("Events", league.isAdmin && action("Plan an event", plan, "button.primary")),
    items.length ? h("div.tiles", tiles) : empty("No events yet", ABOUT),
  ];
}
