// A file's first rows, under menus that say what a row is and what each column is.

/** @import { ImportReading } from "../client/openapi.js" */

import { h } from "../shared/dom.js";
import { ROW_KINDS, roleGroups, roleText } from "./import-choices.js";
import { chooser } from "./widgets.js";

/** @typedef {(parameter: string, value?: string) => void} Answer Sets a parameter of the import. */

/** @type {Record<string, string>} */
const FATES = {
  title: "Title",
  header: "Headings",
  game: "Game",
  hand: "Hand",
  fixture: "Fixture",
  names: "Names",
  mirror: "Listed above",
  summary: "Totals",
  unplayed: "No result",
  heading: "Heading",
  ignored: "Left out",
  skipped: "Already in",
  corrected: "Correction",
};
const IMPORTED = ["game", "hand", "fixture", "names", "corrected"];

/**
 * @param {ImportReading} reading
 * @param {Answer} answer
 * @param {number} [faultyRow]
 */
export function sheetGrid(reading, answer, faultyRow) {
  const { rows, columns, first_rows, header_row } = reading;
  const kinds = [...(rows ? [] : [["", "Choose…"]]), ...Object.entries(ROW_KINDS)];
  const groups = roleGroups(reading);

  /** @type {(at: number, role: string) => void} */
  const setRole = (at, role) =>
    answer("columns", columns.map((column, each) => (each === at ? role : column.role)).join(","));

  const menus = columns.map((column, at) =>
    h(
      "th",
      { scope: "col" },
      h("span.letter", column.column),
      roleMenu(column, groups, (role) => setRole(at, role)),
    ),
  );
  const lines = first_rows.map(({ row, cells, fate }) => {
    const isLeftOut = fate ? !IMPORTED.includes(fate) : row < header_row;
    const kind = row === header_row ? "headings" : isLeftOut && "left-out";
    return h(
      "tr",
      { class: row === faultyRow && row !== header_row ? "faulty" : kind },
      h("th", { scope: "row" }, row, " ", fate && h("small", FATES[fate])),
      columns.map(({ role }, at) =>
        h("td", { class: role === "unused" && "left-out" }, h("bdi", cells[at] ?? "")),
      ),
    );
  });
  return h(
    "section.card.stack.tight.sheet-preview",
    { "data-key": "sheet" },
    h(
      "label.row-kind",
      h("span", "A row is"),
      chooser("A row is", kinds, rows ?? "", (kind) => answer("rows", kind)),
    ),
    h(
      "div.sheet-rows",
      { tabindex: 0, role: "region", "aria-label": "The file's first rows" },
      h("table", h("thead", h("tr", h("th", { scope: "col" }, "Row"), menus)), h("tbody", lines)),
    ),
  );
}

/**
 * @param {ImportReading["columns"][number]} column
 * @param {[string, string[]][]} groups
 * @param {(role: string) => void} onChoice
 */
function roleMenu({ column, heading, role, reason }, groups, onChoice) {
  /** @param {string} value */
  const option = (value) => h("option", { value, selected: value === role }, roleText(value));
  const isOffered = role === "unused" || groups.some(([, roles]) => roles.includes(role));
  return h(
    "select",
    {
      "aria-label": `Column ${column}${heading && `, ${heading}`}`,
      title: reason && `Not needed: ${reason}`,
      "data-chosen": role,
      onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => onChoice(target.value),
    },
    option("unused"),
    !isOffered && option(role),
    groups.map(([label, roles]) => h("optgroup", { label }, roles.map(option))),
  );
}
