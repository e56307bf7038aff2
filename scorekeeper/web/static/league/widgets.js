// The small parts that a league's views are made of.

import { h } from "../shared/dom.js";
import { select } from "../shared/forms.js";
import { points } from "../shared/words.js";

export function heading(title, ...actions) {
  return h("div.heading", h("h2", title), h("div.actions", actions));
}

export function card(title, ...content) {
  return h("section.card.stack.tight", h("h3", title), content);
}

export function empty(title, text, ...more) {
  return h("section.card.stack.empty", h("h3", title), h("p.hint", text), more);
}

/** Links of which one is the current. `choices` are [value, text] pairs. */
export function segments(label, choices, chosen, linkTo) {
  const segment = ([value, text]) =>
    h("a", { href: linkTo(value), "aria-current": value === chosen || null }, h("bdi", text));
  return h("nav.segments", { "aria-label": label }, choices.map(segment));
}

/** A choice that acts at once, outside any form. */
export function chooser(label, choices, chosen, onChoice) {
  return select(null, choices, chosen, {
    "aria-label": label,
    "data-key": label,
    "data-chosen": chosen ?? "",
    onchange: ({ target }) => onChoice(target.value),
  });
}

/** A chooser that has been used ignores its attributes, so Back would leave it wrong. */
export function showChoices(element) {
  for (const each of element.querySelectorAll("[data-chosen]")) each.value = each.dataset.chosen;
}

/** The name of a player or team, leading to their page. A pair with no team has none. */
export function memberLink(league, { name, player_id, team_id }) {
  const id = player_id ?? team_id;
  const place = { view: "member", by: player_id ? "player" : "team", id };
  return id ? h("a.name", { href: league.link(place) }, h("bdi", name)) : h("bdi.name", name);
}

/**
 * `columns` are {title, cell, short, kind}: `cell` gives a row's content, and `short` stands for the
 * title on screen. The kind "named" heads its row, and "extra" shows only where there is room.
 * `noteOf` may give a row a line of text beneath it.
 */
export function table(label, columns, rows, noteOf) {
  const shown = columns.filter(Boolean);
  const title = ({ title, short, kind }) =>
    h("th", { scope: "col", class: kind }, short ? h("abbr", { title }, short) : title);
  const cell = ({ kind, cell }, row) =>
    kind === "named"
      ? h("th", { scope: "row", class: kind }, cell(row))
      : h("td", { class: kind }, cell(row));
  const note = (text) =>
    text && h("tr.note", h("td"), h("td", { colspan: shown.length - 1 }, text));
  const line = (row) => [
    h(
      "tr",
      shown.map((column) => cell(column, row)),
    ),
    note(noteOf?.(row)),
  ];
  const head = h("thead", h("tr", shown.map(title)));
  return h("table.figures", { "aria-label": label }, head, h("tbody", rows.map(line)));
}

/** The sides of a game or fixture, one above the other, with the winner marked. */
export function scoreLines(sides, winner) {
  const line = (side, at) =>
    h(
      "span.score-line",
      { class: at === winner ? "won" : winner !== undefined && "lost" },
      side.seed &&
        (side.team_id || side.player_ids) &&
        h("small.seed", h("span.unseen", "Seed "), side.seed),
      h("bdi", side.name),
      at === winner && h("span.unseen", "won"),
      h("span.total", totalText(side)),
    );
  return sides.map(line);
}

function totalText({ total, forfeit, withdrawn }) {
  if (forfeit || withdrawn) return h("small", forfeit ? "Forfeit" : "Withdrew");
  return total === undefined ? null : points(total);
}

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
export const percent = (rate) => (rate === undefined ? "–" : `${Math.round(100 * rate)}%`);
