// The league's seasons and one-night events, newest first.

import { empty, heading } from "../league/widgets.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { day } from "../shared/words.js";
import { openPlanner } from "./planner.js";

const ABOUT = "A season or a single night, with a schedule, a card for each table and a champion.";
const STATES = { scheduled: "Not begun", in_progress: "Under way", finished: "Finished" };

export async function seasonsView(league) {
  const { items } = await league.list("/seasons");
  const tile = ({ id, name, status, champion, created_at }) =>
    h(
      "a.button.tile",
      { href: league.link({ view: "season", id }) },
      h("strong", h("bdi", name)),
      champion ? h("span", "Won by ", h("bdi", champion.name)) : h("span", STATES[status]),
      h("span.hint", `Planned on ${day(created_at)}`),
    );
  return [
    heading(
      "Events",
      league.isAdmin && action("Plan an event", () => openPlanner(league), "button.primary"),
    ),
    items.length ? h("div.tiles", items.map(tile)) : empty("No events yet", ABOUT),
  ];
}
