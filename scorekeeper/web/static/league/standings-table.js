// A table of standings, for a league, a stage or an entrant's own page.

/** @import { Standings, StandingsRow } from "../client/openapi.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { League } from "./session.js" */
/** @import { Column } from "./widgets.js" */

import { h } from "../shared/dom.js";
import { capital, count, points, signed } from "../shared/words.js";
import { decimal, memberLink, percent, table } from "./widgets.js";

/** @type {Record<string, string>} */
export const TIE_BREAKS = {
  wins: "Wins",
  fewest_losses: "Fewest losses",
  head_to_head: "Head to head",
  game_difference: "Games won less lost, in matches",
  point_difference: "Point difference",
  points_for: "Points scored",
  win_rate: "Win rate",
  average_points: "Average points",
  opponents_wins: "Opponents' wins",
};

/** @type {Column<{rank: number, played?: number}>} */
export const RANK = {
  title: "Rank",
  short: "#",
  kind: "rank",
  cell: ({ rank, played }) => h("span", { class: rank === 1 && played !== 0 && "first" }, rank),
};

/**
 * Builds a table of standings, with a footnote that says how it is ordered.
 * @param {League} league
 * @param {Standings} standings
 * @param {string} label
 * @param {{name: string}} [own] The reader, whose row stands out.
 * @param {...Child} more Stands beside the footnote.
 */
export function standingsCard(league, { by, rows, games, tie_breaks }, label, own, ...more) {
  /** @type {(title: string, cell: (row: StandingsRow) => Child) => Column<StandingsRow>} */
  const extra = (title, cell) => ({ title, cell, kind: "extra" });
  /** @type {(Column<StandingsRow> | false)[]} */
  const columns = [
    RANK,
    {
      title: capital(by),
      kind: "named",
      cell: (row) => h("span", { class: row.name === own?.name && "own" }, memberLink(league, row)),
    },
    extra("Played", (row) => row.played),
    { title: "Wins", short: "W", cell: (row) => h("strong", row.wins) },
    { title: "Losses", short: "L", cell: (row) => row.losses },
    rows.some((row) => row.game_difference !== undefined) &&
      extra("Games +/−", (row) => signed(row.game_difference ?? 0)),
    rows.some(({ byes }) => byes) && extra("Byes", (row) => row.byes),
    extra("Win rate", (row) => percent(row.win_rate)),
    { ...extra("Points for", (row) => points(row.points_for)), short: "For" },
    { ...extra("Points against", (row) => points(row.points_against)), short: "Against" },
    tie_breaks.includes("average_points") && extra("Average", (row) => decimal(row.average_points)),
    { title: "Point difference", short: "+/−", cell: (row) => signed(row.point_difference) },
  ];
  // Before the first result everyone is level, which needs no note under each row.
  const noteOf = (/** @type {StandingsRow} */ row) => (games ? row.tie_break : undefined);
  const order = tie_breaks.map((name) => (TIE_BREAKS[name] ?? name).toLowerCase()).join(", then ");
  const note = h("p.hint", `${count(games, "game")}. Ordered by ${order}.`);
  return h(
    "section.card.ranking",
    table(label, columns, rows, noteOf),
    h("div.footnote", note, more),
  );
}
