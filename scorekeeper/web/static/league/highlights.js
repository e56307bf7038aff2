// What a league has to talk about: who leads in each statistic, and a recap for its chat.

/** @import { Leader, LeaderBoard } from "../client/openapi.js" */
/** @import { Place } from "./access.js" */
/** @import { League } from "./session.js" */

import { h } from "../shared/dom.js";
import { copyButton, sendButton } from "../shared/share.js";
import { count } from "../shared/words.js";
import { periodChooser, periodOf } from "./period.js";
import { card, empty, heading, memberLink, segments } from "./widgets.js";

const HOUR_MS = 3_600_000;
// Games that are further apart than this were not played on the same night.
const NIGHT_GAP_MS = 8 * HOUR_MS;
const MAX_GAMES_A_NIGHT = 1000;
const NEEDS_HANDS = "Nils, contracts, bags and comebacks come from games scored on the pad.";
/** @type {[string, string][]} */
const SPANS = [
  ["night", "Latest night"],
  ["week", "Past week"],
  ["longer", "Longer"],
];

/**
 * Builds the links from the standings to these views, which keep the period that is chosen.
 * @param {League} league
 * @param {Place} place
 */
export function highlightLinks(league, { season, from, to }) {
  /** @type {(text: string, view: string) => HTMLElement} */
  const link = (text, view) =>
    h("a.button", { href: league.link({ view, season, from, to }) }, text);
  return h("div.actions", link("Leaders", "leaders"), link("Recap", "recap"));
}

/**
 * @param {League} league
 * @param {Place} place
 */
export async function leadersView(league, place) {
  const { query, filters } = await chosenPeriod(league, place, "longer");
  const { leaders, games } = await league.get("/leaders", query);
  const boards = leaders.filter(({ rows }) => rows.length);
  return [
    heading("Leaders"),
    filters,
    games
      ? [
          h(
            "div.leaders",
            boards.map((board) => leadersCard(league, board)),
          ),
          h("p.hint", `Of ${count(games, "game")}. Forfeits do not count. ${NEEDS_HANDS}`),
        ]
      : empty("No finished games", "Choose another period, or play a game."),
  ];
}

/** @type {(league: League, board: LeaderBoard) => HTMLElement} */
function leadersCard(league, { title, rows, min_games, left_out }) {
  /** @param {Leader} row */
  const line = (row) =>
    h(
      "li",
      h("span.place", { class: row.rank === 1 && "top" }, row.rank),
      h("div", memberLink(league, row), h("p.hint", row.text)),
    );
  return card(
    title,
    h("ol", rows.map(line)),
    left_out > 0 && h("p.hint", `And ${left_out} more who are level.`),
    min_games > 1 && h("p.hint", `Of those with at least ${min_games} games.`),
  );
}

/**
 * @param {League} league
 * @param {Place} place
 */
export async function recapView(league, place) {
  const { query, filters } = await chosenPeriod(league, place, "night");
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const { text } = await league.get("/recap", { ...query, time_zone: timeZone });
  // Keyed by its text, so that a new result replaces the box and the buttons that read it.
  const box = h("textarea.recap", { readonly: true, "aria-label": "Recap" }, text);
  const copy = copyButton("Copy", box, undefined, "button.primary");
  const buttons = h("div.row", copy, sendButton({ text }));
  return [heading("Recap"), filters, h("section.stack", { "data-key": text }, buttons, box)];
}

/**
 * Works out the query for the period that a place names, and builds the controls that choose it.
 * @param {League} league
 * @param {Place} place
 * @param {string} usual The span to show if the place names no period.
 */
async function chosenPeriod(league, place, usual) {
  const isNamed = place.season || place.from || place.to;
  const span = SPANS.find(([name]) => name === place.span)?.[0] ?? (isNamed ? "longer" : usual);
  const filters = h(
    "div.filters",
    segments("Span", SPANS, span, (span) => league.link({ view: place.view, span })),
    span === "longer" && (await periodChooser(league, { ...place, span })),
  );
  if (span === "longer") return { query: periodOf(place), filters };
  const from = span === "night" ? await startOfLatestNight(league) : startOfPastWeek();
  return { query: { from }, filters };
}

function startOfPastWeek() {
  const start = new Date();
  start.setDate(start.getDate() - 6);
  start.setHours(0, 0, 0, 0);
  return start.toJSON();
}

/**
 * Finds when the latest run of games began. A night may go on past midnight.
 * @param {League} league
 */
async function startOfLatestNight(league) {
  /** @type {string | undefined} */
  let start;
  /** @type {string | undefined} */
  let cursor;
  for (let read = 0; read < MAX_GAMES_A_NIGHT; ) {
    const { items, next } = await league.get("/games", { status: "finished", cursor });
    for (const { played_at } of items) {
      if (start && Date.parse(start) - Date.parse(played_at) > NIGHT_GAP_MS) return start;
      start = played_at;
    }
    if (!next) break;
    [cursor, read] = [next, read + items.length];
  }
  return start;
}
