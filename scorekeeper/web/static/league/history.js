// Who changed what, newest first.

import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { clock, day } from "../shared/words.js";
import { steps } from "./session.js";
import { dotted, heading } from "./widgets.js";

const AT_A_TIME = 100;
const WHO = { league_admin: "The organiser", league_score: "A scorer" };

export async function historyView(league, place) {
  const most = Number.parseInt(place.most) || AT_A_TIME;
  const { items, next } = await league.list(
    `${place.season ? steps("seasons", place.season) : ""}/events`,
    { newest: true },
    most,
  );
  const showMore = () => location.replace(league.link({ ...place, most: most + AT_A_TIME }));
  const line = ({ text, at, role }) =>
    h(
      "li",
      h(
        "div",
        h("p", text),
        h("p.hint", dotted(`${day(at)}, ${clock(at)}`, WHO[role] ?? "The table")),
      ),
    );
  return [
    heading("History"),
    h("section.card.listing", h("ul.lines", items.map(line))),
    next && action("Show earlier changes", showMore),
  ];
}
