// The parts of the big screen. Each function builds one, or all the pages of one.

/** @import { Fixture, Standings } from "../client/openapi.js" */
/** @import { Child } from "../shared/dom.js" */

import { scoreLines } from "../league/widgets.js";
import { statusTag } from "../season/fixture-list.js";
import { isToPlay, joinOf, winnerOf } from "../season/fixtures.js";
import { BRACKET_PARTS, roundName, substitutesText } from "../season/words.js";
import { h } from "../shared/dom.js";
import { dotted, signed } from "../shared/words.js";
import { bracketPages, paginate } from "./layout.js";

/** @typedef {{title: string, content: Child}} Page */
/** @typedef {Map<string | undefined, (number | undefined)[]>} LiveTotals By fixture. */

const TILE_SIZES = [
  { name: "last", upTo: 2 },
  { name: "few", upTo: 5 },
  { name: "some", upTo: 12 },
];
const TABLES_A_PAGE = 18;
const ROWS_A_PAGE = 16;
const UP_NEXT_A_PAGE = 4;
// About how many letters of a name fit at full size.
const LETTERS = { table: 18, upNext: 15, bracket: 20 };

/**
 * Names the class that sets a game in smaller type, if one of its names would be cut short.
 * @type {(fixture: Fixture, letters: number) => string | false}
 */
const sizeFor = ({ sides }, letters) =>
  sides.some(({ name, entrant_ids }) => entrant_ids && name.length > letters) && "long-names";

/**
 * Builds the page that is due at this turn, under its title and its number.
 * @param {string} name
 * @param {Page[]} pages
 * @param {number} turn
 */
export function panel(name, pages, turn) {
  if (!pages.length) return null;
  const at = turn % pages.length;
  const number = pages.length > 1 && h("span", `Page ${at + 1} of ${pages.length}`);
  return h(
    `section.panel.${name}`,
    { "data-key": name },
    h("h2", h("bdi.clip", pages[at].title), number),
    pages[at].content,
  );
}

/**
 * @param {Fixture[]} fixtures
 * @param {LiveTotals} live
 * @returns {Page[]}
 */
export function tablePages(fixtures, live) {
  const sorted = [...fixtures].sort((a, b) => (a.table ?? Infinity) - (b.table ?? Infinity) || 0);
  const size = TILE_SIZES.find(({ upTo }) => sorted.length <= upTo)?.name ?? "many";
  return paginate(sorted, TABLES_A_PAGE).map((some) => {
    const tiles = some.map((fixture) => tableTile(fixture, live.get(fixture.id)));
    const content = some.length
      ? h("ul.tables", { class: size }, tiles)
      : h("p.idle", "No game is on.");
    return { title: "At the tables", content };
  });
}

/**
 * @param {Fixture} fixture
 * @param {(number | undefined)[]} [totals] Those of a game that is being scored on the pad.
 */
function tableTile(fixture, totals) {
  // Between the games of a match, the last one's totals would pass for the next one's.
  const isBetweenGames = fixture.best_of && !totals;
  const sides = fixture.sides.map((side, at) => ({
    ...side,
    seed: undefined,
    total: isBetweenGames ? undefined : (totals?.[at] ?? side.total),
  }));
  const about = substitutesText(fixture) || dotted(roundName(fixture), fixture.group);
  return h(
    "li.table",
    { "data-key": fixture.id, class: fixture.status },
    h("strong.number", h("span.unseen", "Table "), fixture.table ?? "–"),
    h(
      "div",
      { class: sizeFor(fixture, LETTERS.table) },
      h("p.match-top", h("span.clip", about), statusTag(fixture)),
      scoreLines(sides, winnerOf(fixture)),
    ),
  );
}

/**
 * Builds the pages of who plays next. A queue for tables shows only its head.
 * @param {Fixture[]} fixtures
 * @returns {Page[]}
 */
export function upNextPages(fixtures) {
  if (!fixtures.length) return [];
  const queue = fixtures.filter(({ waiting_for_table }) => waiting_for_table);
  const more = queue.length - UP_NEXT_A_PAGE;
  const pages = queue.length
    ? [fixtures.slice(0, UP_NEXT_A_PAGE)]
    : paginate(fixtures, UP_NEXT_A_PAGE);
  return pages.map((some) => {
    const items = some.map((fixture) =>
      h(
        "li",
        { class: sizeFor(fixture, LETTERS.upNext) },
        h(
          "p.match-top",
          h("span.clip", dotted(fixture.table && `Table ${fixture.table}`, roundName(fixture))),
        ),
        fixture.sides.map(({ name }) => h("p.clip", h("bdi", name))),
      ),
    );
    return {
      title: more > 0 ? `Up next, with ${more} more waiting` : "Up next",
      content: h("ol", items),
    };
  });
}

/**
 * @param {string} title
 * @param {Standings} standings
 * @returns {Page[]}
 */
export function standingsPages(title, { rows }) {
  if (!rows.length) return [];
  const titles = ["#", "Name", "Won", "Lost", "+/−"].map((text) => h("th", { scope: "col" }, text));
  return paginate(rows, ROWS_A_PAGE).map((some) => {
    const lines = some.map((row) =>
      h(
        "tr",
        h("td", row.rank),
        h("th.clip", { scope: "row" }, h("bdi", row.name)),
        h("td", h("strong", row.wins)),
        h("td", row.losses),
        h("td", signed(row.point_difference)),
      ),
    );
    const head = h(
      "thead",
      h(
        "tr",
        titles.map((cell) => cell.cloneNode(true)),
      ),
    );
    const size = some.length <= ROWS_A_PAGE / 2 && "few";
    return {
      title,
      content: h("table", { "aria-label": title, class: size }, head, h("tbody", lines)),
    };
  });
}

/**
 * @param {{name: string, format: string}} stage
 * @param {Fixture[]} fixtures
 * @returns {Page[]}
 */
export function knockoutPages({ name, format }, fixtures) {
  return bracketPages(fixtures).map(({ part, rounds }) => {
    const columns = rounds.map((round, at) => {
      const games = round.map((fixture) => {
        const sides = fixture.sides.map((side) => ({ name: side.name, wins: side.wins }));
        const kind = isToPlay(fixture) ? "due" : fixture.status;
        const box = h("div.match", { class: kind }, scoreLines(sides, winnerOf(fixture)));
        return h("li", { class: sizeFor(fixture, LETTERS.bracket) }, box);
      });
      const title = h("h3.label.clip", roundName(round[0]));
      return h(
        "div.bracket-round",
        { class: joinOf(round, rounds[at + 1]) },
        title,
        h("ul", games),
      );
    });
    const isWhole = format === "single_elimination" && part === "winners";
    return {
      title: isWhole ? name : BRACKET_PARTS[part],
      content: h("div.bracket", { class: rounds[0].length <= 4 && "roomy" }, columns),
    };
  });
}
