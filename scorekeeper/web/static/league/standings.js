// Who is on top: by team, by player, or by rating.

/** @import { RatingsRow } from "../client/openapi.js" */
/** @import { Place } from "./access.js" */
/** @import { League } from "./session.js" */
/** @import { Column } from "./widgets.js" */

import { pictureButton } from "../picture/standings.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { highlightLinks } from "./highlights.js";
import { newGameActions } from "./new-game.js";
import { periodChooser, periodName, periodOf } from "./period.js";
import { RANK, standingsCard } from "./standings-table.js";
import { welcome } from "./welcome.js";
import { decimal, empty, heading, memberLink, segments, table } from "./widgets.js";

/** @type {[string, string][]} */
const TABLES = [
  ["team", "Teams"],
  ["player", "Players"],
  ["ratings", "Ratings"],
];
/** @type {[string, string][]} */
const RATED = [
  ["player", "Of players"],
  ["team", "Of teams"],
];
const ABOUT_RATINGS =
  "A rating allows for the strength of partners and opponents. Everyone starts the period at 0, " +
  "and it rises as it becomes surer. Forfeits do not count.";

/**
 * @param {League} league
 * @param {Place} place
 */
export async function standingsView(league, place) {
  const by = TABLES.find(([name]) => name === place.by)?.[0] ?? (await defaultTable(league));
  const rated = place.of === "team" ? "team" : "player";
  const [content, period, games, seasons] = await Promise.all([
    by === "ratings" ? ratings(league, place, rated) : standings(league, place, by),
    periodChooser(league, place),
    league.get("/games", { limit: 1 }),
    league.get("/seasons", { limit: 1 }),
  ]);
  const current = seasons.items
    .filter(({ status }) => status !== "finished")
    .map(({ id, name }) => {
      const href = league.link({ view: "season", id });
      return h("a.button.current", { href }, h("bdi", name), h("span.tag.live", "See the tables"));
    });
  if (!games.items.length) return [current, welcome(league)];
  return [
    current,
    heading("Standings", newGameActions(league)),
    h(
      "div.filters",
      segments("Table", TABLES, by, (by) => league.link({ ...place, by })),
      by === "ratings" && segments("Ratings", RATED, rated, (of) => league.link({ ...place, of })),
      period,
    ),
    highlightLinks(league, place),
    content,
  ];
}

/**
 * Chooses the table to show at first. Where there are no teams, partners usually change.
 * @param {League} league
 */
async function defaultTable(league) {
  return (await league.get("/teams", { limit: 1 })).items.length ? "team" : "player";
}

/**
 * @param {League} league
 * @param {Place} place
 * @param {string} by
 */
async function standings(league, place, by) {
  const query = { by, ...periodOf(place) };
  const found = await league.list("/standings", query);
  const save = () => league.download("/standings.csv", query, "standings.csv");
  const picture = pictureButton(found, league.details.name, () => periodName(league, place));
  const buttons = [picture, action("Download", save, "button.quiet")];
  return found.rows.length
    ? standingsCard(league, found, "Standings", undefined, buttons)
    : empty("No finished games", "A game counts here as soon as it ends.");
}

/**
 * @param {League} league
 * @param {Place} place
 * @param {string} by
 */
async function ratings(league, place, by) {
  const { rows } = await league.list("/ratings", { by, ...periodOf(place) });
  if (!rows.length) return empty("No ratings", `They need a finished game that names its ${by}s.`);
  /** @param {RatingsRow} row */
  const name = (row) => [memberLink(league, row), row.retired && [" ", h("span.tag", "Retired")]];
  /** @type {Column<RatingsRow>[]} */
  const columns = [
    RANK,
    { title: capital(by), kind: "named", cell: name },
    { title: "Games", cell: (row) => row.games },
    { title: "Rating", cell: (row) => h("strong", decimal(row.rating)) },
  ];
  const note = h("div.footnote", h("p.hint", ABOUT_RATINGS));
  return h("section.card.ranking", table("Ratings", columns, rows), note);
}
