// Who changed what, newest first.

/** @import { LeagueEvent } from "../client/openapi.js" */
/** @import { Place } from "./access.js" */
/** @import { League } from "./session.js" */

import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { dayAndTime, dotted } from "../shared/words.js";
import { route } from "./session.js";
import { heading } from "./widgets.js";

const AT_A_TIME = 100;
/** @type {Record<string, string>} */
const WHO = {
  league_admin: "The organiser",
  league_score: "A scorer",
  entrant: "A player's own link",
  entry: "A player's own link",
  signup: "The sign-up link",
  clock: "The clock",
};

/**
 * @param {League} league
 * @param {Place} place
 */
export async function historyView(league, place) {
  const most = Number(place.most) || AT_A_TIME;
  const path = place.season ? route("seasons", place.season, "events") : "/events";
  const { items, next } = await league.list(path, { newest: true }, most);
  const showMore = () => location.replace(league.link({ ...place, most: most + AT_A_TIME }));
  /** @param {LeagueEvent} event */
  const line = ({ text, at, role }) =>
    h("li", h("div", h("p", text), h("p.hint", dotted(dayAndTime(at), WHO[role] ?? "The table"))));
  return [
    heading("History"),
    h("section.card.listing", h("ul.lines", items.map(line))),
    next && action("Show earlier changes", showMore),
  ];
}
