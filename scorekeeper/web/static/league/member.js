// A player's or a team's page. Each figure says how many games it comes from.

/** @import { RatingStep, Rivalry, Statistics } from "../client/openapi.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Place } from "./access.js" */
/** @import { League } from "./session.js" */
/** @import { Column } from "./widgets.js" */

import { action } from "../shared/actions.js";
import { lineChart } from "../shared/chart.js";
import { h, svg } from "../shared/dom.js";
import { count, day, dotted, points } from "../shared/words.js";
import { gameList } from "./games.js";
import { openMemberMenu } from "./member-menu.js";
import { periodChooser, periodOf } from "./period.js";
import { route } from "./session.js";
import { card, decimal, empty, heading, memberLink, percent, table } from "./widgets.js";

const RECENT_GAMES = 6;
const RIVALS_AT_FIRST = 6;

/**
 * @param {League} league
 * @param {Place} place
 */
export async function memberView(league, place) {
  const by = place.by === "team" ? "team" : "player";
  const id = place.id ?? "";
  const period = periodOf(place);
  const [member, stats, ratings, games, chooser] = await Promise.all([
    league.get(route(`${by}s`, id)),
    league.get(route(`${by}s`, id, "stats"), period),
    league.list(route(`${by}s`, id, "ratings"), period),
    league.list("/games", { [by]: id, ...period }, RECENT_GAMES),
    periodChooser(league, place),
  ]);
  const { season, from, to } = place;
  const allGames = league.link({ view: "games", [by]: member.id, season, from, to });
  return [
    heading(
      [h("bdi", member.name), member.retired && [" ", h("span.tag", "Retired")]],
      chooser,
      league.isAdmin && action("Change", () => openMemberMenu(league, by, member)),
    ),
    stats.games
      ? figures(league, stats, ratings.items)
      : empty("No finished games", "Statistics start with the first result."),
    games.items.length > 0 && [
      h(
        "div.aside",
        h("h3.label", "Latest games"),
        games.next && h("a.button.quiet", { href: allGames }, "All games"),
      ),
      gameList(league, games.items, { dated: true }),
    ],
  ];
}

/**
 * @param {League} league
 * @param {Statistics} stats
 * @param {RatingStep[]} ratings
 */
function figures(league, stats, ratings) {
  const { streaks } = stats;
  const streak = streaks.current_wins
    ? `Won ${streaks.current_wins}`
    : `Lost ${streaks.current_losses}`;
  const forfeits = stats.forfeit_wins + stats.forfeit_losses;
  /** @type {(label: string, value: string, note: string) => Child} */
  const big = (label, value, note) =>
    h("div.card", h("dt", label), h("dd.big", value), h("dd.hint", note));
  return [
    h(
      "dl.headlines",
      big(
        "Record",
        `${stats.wins}–${stats.losses}`,
        dotted(`${percent(stats.win_rate)} won`, forfeits && count(forfeits, "forfeit")),
      ),
      big("Rating", decimal(ratings.at(-1)?.rating), `From ${count(ratings.length, "game")}`),
      big(
        "Average score",
        decimal(stats.points.average),
        `From ${count(stats.points.games, "game")}`,
      ),
      big(
        "Streak",
        streaks.current_wins + streaks.current_losses ? streak : "–",
        `Best: ${count(streaks.longest_wins, "win")}`,
      ),
    ),
    h(
      "div.halves",
      ratings.length > 0 && ratingCard(stats.name, ratings),
      handsCard(stats),
      highlights(league, stats),
      rivals(league, "Head to head", "Against", stats.head_to_head),
      rivals(league, "Partners", "With", stats.partners),
    ),
  ];
}

/**
 * @param {string} name
 * @param {RatingStep[]} ratings
 */
function ratingCard(name, ratings) {
  const values = [0, ...ratings.map(({ rating }) => rating)];
  const label = `Rating after each of ${count(ratings.length, "game")}, now ${decimal(values.at(-1))}`;
  return card(
    "Rating, game by game",
    lineChart({ label, series: [{ name, values }], height: 200 }),
  );
}

/**
 * Draws the share of a whole that went well. Its figures stand beside it, so it is only a picture.
 * @param {number} good
 * @param {number} whole
 */
function bar(good, whole) {
  const attributes = { viewBox: "0 0 100 1", preserveAspectRatio: "none", "aria-hidden": true };
  return svg(
    "svg.bar",
    attributes,
    svg("rect", { width: whole ? (100 * good) / whole : 0, height: 1 }),
  );
}

/** @type {(label: string, ...value: Child[]) => Child} */
const fact = (label, ...value) => h("div", h("dt", label), h("dd", value));

/** @param {Statistics} stats */
function handsCard({ contracts, nils, blind_nils, bags, bidding }) {
  if (!bags.hands) {
    return card(
      "Hand by hand",
      h(
        "p.hint",
        "Contracts, nils and bags come from games that are scored hand by hand. These have only a final score.",
      ),
    );
  }
  /** @type {(label: string, figures: {made: number, bid: number, rate?: number}) => Child} */
  const attempts = (label, { made, bid, rate }) =>
    h(
      "div",
      h("dt", label),
      h("dd", bid ? `${made} of ${bid} · ${percent(rate)}` : "None bid"),
      bid > 0 && h("dd.whole", bar(made, bid)),
    );
  return card(
    "Hand by hand",
    h(
      "dl.facts",
      attempts("Contracts made", contracts),
      attempts("Nils made", nils),
      attempts("Blind nils made", blind_nils),
      fact("Times set", contracts.set),
      fact("Bags a hand", decimal(bags.per_hand)),
      fact("Bag penalties", bags.penalties),
      bidding.hands > 0 &&
        fact(
          "Average bid and tricks",
          `${decimal(bidding.average_bid)} and ${decimal(bidding.average_tricks)}`,
        ),
    ),
    h("p.hint", `From ${count(bags.hands, "hand")} in ${count(bags.games, "game")}.`),
  );
}

/**
 * @param {League} league
 * @param {Statistics} stats
 */
function highlights(league, stats) {
  const { best_partner, nemesis, biggest_comeback: comeback, points: totals, streaks } = stats;
  /** @type {(label: string, who?: Rivalry) => Child} */
  const rival = (label, who) =>
    who && fact(label, memberLink(league, who), ` ${who.wins}–${who.losses}`);
  return card(
    "Highs and lows",
    h(
      "dl.facts",
      rival("Best partner", best_partner),
      rival("Nemesis", nemesis),
      comeback &&
        fact("Biggest comeback", `${comeback.deficit} behind, ${day(comeback.played_at)}`),
      totals.games > 0 && [
        fact("Best score", points(totals.best ?? 0)),
        fact("Worst score", points(totals.worst ?? 0)),
      ],
      fact("Most wins in a row", streaks.longest_wins),
      fact("Most losses in a row", streaks.longest_losses),
    ),
    h("p.hint", `From ${count(stats.games, "game")}.`),
  );
}

/**
 * Builds a card with the record against, or with, each other player or team.
 * @param {League} league
 * @param {string} title
 * @param {string} relation
 * @param {Rivalry[]} all
 */
function rivals(league, title, relation, all) {
  /** @type {Column<Rivalry>[]} */
  const columns = [
    { title: relation, kind: "named", cell: (row) => memberLink(league, row) },
    {
      title: "Share won",
      kind: "barred",
      cell: (row) => [bar(row.wins, row.games), h("span.unseen", percent(row.wins / row.games))],
    },
    { title: "Wins", short: "W", cell: (row) => row.wins },
    { title: "Losses", short: "L", cell: (row) => row.losses },
  ];
  const rest = all.slice(RIVALS_AT_FIRST);
  return (
    all.length > 0 &&
    card(
      title,
      table(title, columns, all.slice(0, RIVALS_AT_FIRST)),
      rest.length > 0 &&
        h(
          "details.fold",
          h("summary", `${rest.length} more`),
          table(`${title}, the rest`, columns, rest),
        ),
    )
  );
}
