// Who is on top: by team, by player, or by rating.

import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { capital, count, points, signed } from "../shared/words.js";
import { newGameActions } from "./new-game.js";
import { periodChooser, periodOf } from "./period.js";
import { TIE_BREAKS } from "./rule-fields.js";
import { welcome } from "./welcome.js";
import { empty, heading, memberLink, percent, segments, table } from "./widgets.js";

const TABLES = [
  ["team", "Teams"],
  ["player", "Players"],
  ["ratings", "Ratings"],
];
const RATINGS =
  "A rating allows for the strength of partners and opponents. Everyone starts at 0, and it " +
  "rises as it becomes surer. Forfeits do not count.";
const RANK = {
  title: "Rank",
  short: "#",
  kind: "rank",
  cell: ({ rank, played }) => h("span", { class: rank === 1 && played !== 0 && "first" }, rank),
};

export async function standingsView(league, place) {
  const by = TABLES.some(([name]) => name === place.by) ? place.by : await usualTable(league);
  const [content, games, seasons] = await Promise.all([
    by === "ratings" ? ratings(league, place) : standings(league, place, by),
    league.get("/games", { limit: 1 }),
    league.get("/seasons", { limit: 1 }),
  ]);
  const current = seasons.items
    .filter(({ status }) => status !== "finished")
    .map((season) => seasonLink(league, season));
  if (!games.items.length) return [current, welcome(league)];
  return [
    current,
    heading("Standings", newGameActions(league)),
    h(
      "div.filters",
      segments("Table", TABLES, by, (by) => league.link({ ...place, by })),
      content.filter,
    ),
    content.table,
  ];
}

/** Where there are no teams, partners usually change from game to game. */
async function usualTable(league) {
  return (await league.get("/teams", { limit: 1 })).items.length ? "team" : "player";
}

function seasonLink(league, { id, name }) {
  const href = league.link({ view: "season", id });
  return h("a.button.current", { href }, h("bdi", name), h("span.tag.live", "See the tables"));
}

async function standings(league, place, by) {
  const query = { by, ...periodOf(place) };
  const found = await league.list("/standings", query);
  const save = () => league.download("/standings.csv", query, "standings.csv");
  return {
    filter: await periodChooser(league, place),
    table: found.rows.length
      ? standingsCard(league, found, "Standings", action("Download", save, "button.quiet"))
      : empty("No finished games", "A game counts here as soon as it ends."),
  };
}

export function standingsCard(league, { by, rows, games, tie_breaks }, label, ...more) {
  const figure = (title, short, cell, kind) => ({ title, short, cell, kind });

  const uses = (tieBreak) => tie_breaks.includes(tieBreak);
  const average = (row) =>
    row.average_points === undefined ? "–" : points(row.average_points.toFixed(1));
  const columns = [
    RANK,
    { title: capital(by), kind: "named", cell: (row) => memberLink(league, row) },
    figure("Played", null, (row) => row.played, "extra"),
    figure("Wins", "W", (row) => h("strong", row.wins)),
    figure("Losses", "L", (row) => row.losses),
    rows.some(({ byes }) => byes) && figure("Byes", null, (row) => row.byes, "extra"),
    figure("Win rate", null, (row) => percent(row.win_rate), "extra"),
    figure("Points for", "For", (row) => points(row.points_for), "extra"),
    figure("Points against", "Against", (row) => points(row.points_against), "extra"),
    uses("average_points") && figure("Average", null, average, "extra"),
    figure("Point difference", "+/−", (row) => signed(row.point_difference)),
  ];
  const order = tie_breaks.map((name) => (TIE_BREAKS[name] ?? name).toLowerCase()).join(", then ");
  const note = h("p.hint", `${count(games, "game")}. Ordered by ${order}.`);
  return h(
    "section.card.ranking",
    table(label, columns, rows, (row) => row.tie_break),
    h("div.footnote", note, more),
  );
}

async function ratings(league, place) {
  const of = place.of === "team" ? "team" : "player";
  const { rows } = await league.list("/ratings", { by: of });
  const name = (row) => [memberLink(league, row), row.retired && [" ", h("span.tag", "Retired")]];
  const columns = [
    RANK,
    { title: capital(of), kind: "named", cell: name },
    { title: "Games", cell: (row) => row.games },
    { title: "Rating", cell: (row) => h("strong", points(row.rating.toFixed(1))) },
  ];
  const units = [
    ["player", "Of players"],
    ["team", "Of teams"],
  ];
  const note = h("div.footnote", h("p.hint", RATINGS));
  return {
    filter: segments("Ratings", units, of, (of) => league.link({ ...place, of })),
    table: rows.length
      ? h("section.card.ranking", table("Ratings", columns, rows), note)
      : empty("No ratings yet", `They need a finished game that names its ${of}s.`),
  };
}
