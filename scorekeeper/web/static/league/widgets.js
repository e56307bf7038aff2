// The small parts that a league's views are made of.

/** @import { Child } from "../shared/dom.js" */
/** @import { League } from "./session.js" */

import { h } from "../shared/dom.js";
import { select } from "../shared/forms.js";
import { qrCode } from "../shared/qr.js";
import { points } from "../shared/words.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {string | null} [short] Stands for the title on screen.
 * @property {string} [kind] "named" heads its row, and "extra" shows only where there is room.
 */

/**
 * A side of a game or of a fixture.
 * @typedef {object} ShownSide
 * @property {string} name
 * @property {number} [total]
 * @property {number} [wins] In a match of several games.
 * @property {boolean} [forfeit]
 * @property {boolean} [withdrawn]
 * @property {number} [seed]
 * @property {string} [team_id]
 * @property {string[]} [player_ids]
 */

/** @type {(title: Child, ...actions: Child[]) => HTMLElement} */
export const heading = (title, ...actions) =>
  h("div.heading", h("h2", title), h("div.actions", actions));

/** @type {(title: Child, ...content: Child[]) => HTMLElement} */
export const card = (title, ...content) => h("section.card.stack.tight", h("h3", title), content);

/**
 * Builds the card that stands in for a list with nothing in it.
 * @type {(title: Child, text: Child, ...more: Child[]) => HTMLElement}
 */
export const empty = (title, text, ...more) =>
  h("section.card.stack.empty", h("h3", title), h("p.hint", text), more);

/**
 * Builds a row of links, of which one is the current.
 * @template {string | number} Value
 * @param {string} label
 * @param {readonly (readonly [Value, string])[]} choices
 * @param {Value} chosen
 * @param {(value: Value) => string} linkTo
 */
export function segments(label, choices, chosen, linkTo) {
  const links = choices.map(([value, text]) =>
    h("a", { href: linkTo(value), "aria-current": value === chosen || null }, h("bdi", text)),
  );
  return h("nav.segments", { "aria-label": label }, links);
}

/**
 * Builds a list to choose from that acts at once, outside any form.
 * @param {string} label
 * @param {Parameters<typeof select>[1]} choices
 * @param {string | number | undefined} chosen
 * @param {(value: string) => unknown} onChoice
 */
export function chooser(label, choices, chosen, onChoice) {
  return select(null, choices, chosen, {
    "aria-label": label,
    "data-key": label,
    "data-chosen": chosen ?? "",
    onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => onChoice(target.value),
  });
}

/**
 * Sets each chooser to its chosen value. Once used, one ignores its attributes, so Back would
 * leave it wrong.
 * @param {Element} element
 */
export function resetChoosers(element) {
  for (const each of element.querySelectorAll("select")) {
    if (each.dataset.chosen !== undefined) each.value = each.dataset.chosen;
  }
}

/**
 * Builds the name of a player or team, leading to their page. A pair with no team has no page,
 * and only the league's own links can open one.
 * @param {League} league
 * @param {{name: string, player_id?: string, team_id?: string}} member
 */
export function memberLink(league, { name, player_id, team_id }) {
  const id = player_id ?? team_id;
  if (!id || !league.isLoaded) return h("bdi.name", name);
  const href = league.link({ view: "member", by: player_id ? "player" : "team", id });
  return h("a.name", { href }, h("bdi", name));
}

/**
 * @template Row
 * @param {string} label
 * @param {readonly (Column<Row> | false)[]} columns
 * @param {readonly Row[]} rows
 * @param {(row: Row) => string | undefined} [noteOf] Gives a row a line of text beneath it.
 */
export function table(label, columns, rows, noteOf) {
  const shown = columns.filter((column) => column !== false);
  const titles = shown.map(({ title, short, kind }) =>
    h("th", { scope: "col", class: kind }, short ? h("abbr", { title }, short) : title),
  );
  const lines = rows.map((row) => {
    const cells = shown.map(({ kind, cell }) =>
      kind === "named"
        ? h("th", { scope: "row", class: kind }, cell(row))
        : h("td", { class: kind }, cell(row)),
    );
    const note = noteOf?.(row);
    const beneath = note && h("tr.note", h("td"), h("td", { colspan: shown.length - 1 }, note));
    return [h("tr", cells), beneath];
  });
  const head = h("thead", h("tr", titles));
  return h("table.figures", { "aria-label": label }, head, h("tbody", lines));
}

/**
 * Builds the sides of a game or fixture, one above the other, with the winner marked.
 * @param {readonly ShownSide[]} sides
 * @param {number} [winner]
 */
export function scoreLines(sides, winner) {
  const showsWins = sides.some(({ wins }) => wins);
  return sides.map((side, at) => {
    const isKnown = Boolean(side.team_id || side.player_ids);
    return h(
      "span.score-line",
      { class: at === winner ? "won" : winner !== undefined && "lost" },
      isKnown && side.seed ? h("small.seed", h("span.unseen", "Seed "), side.seed) : null,
      h("bdi", side.name),
      at === winner && h("span.unseen", "won"),
      h("span.total", totalText(side)),
      showsWins && h("span.wins", h("span.unseen", "Games won: "), side.wins),
    );
  });
}

/** @param {ShownSide} side */
function totalText({ total, forfeit, withdrawn }) {
  if (forfeit) return h("small", "Forfeit");
  if (total !== undefined) return points(total);
  return withdrawn && h("small", "Withdrew");
}

/** @param {number | undefined} number */
export const decimal = (number) => number?.toFixed(1).replace("-", "−") ?? "–";

/** @param {number | undefined} rate */
export const percent = (rate) => (rate === undefined ? "–" : `${Math.round(100 * rate)}%`);

/** @type {Map<string, SVGElement>} */
const qrCodes = new Map();

/**
 * Builds a link's QR code, for a view that is drawn often. Each code is fetched only once.
 * @type {(link: string, label: string) => Promise<Node>}
 */
export async function cachedQrCode(link, label) {
  const code = qrCodes.get(link) ?? (await qrCode(link, `QR code: ${label}`));
  qrCodes.set(link, code);
  return code.cloneNode(true);
}
