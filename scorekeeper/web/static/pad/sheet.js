// A hand as a small table: a column for each seat, a row of bids and a row of tricks.

/** @import { Game } from "../client/openapi.js" */
/** @import { Report } from "../client/report.js" */
/** @import { Cell } from "./cells.js" */

import { bidText } from "../client/bids.js";
import { DUMMY, hasDummy, nameOf, sideOf } from "../client/table.js";
import { playerNames } from "../game/names.js";
import { sideBidText } from "../game/phrases.js";
import { nameTag } from "../game/totals.js";
import { h } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { entryOf } from "./cells.js";

/**
 * @typedef {object} View
 * @property {Cell[]} cells
 * @property {Cell} [selected]
 * @property {string[]} atFault The keys of the boxes that a refusal points at.
 * @property {string} faultId
 * @property {(cell: Cell) => boolean} mayEdit
 * @property {(cell: Cell) => boolean} isGuessed Whether its count filled itself in.
 * @property {(cell: Cell) => void} onSelect
 */

/** @type {(game: Game, report: Report, view: View) => HTMLElement} */
export function sheet(game, report, view) {
  const seats = [...game.sides.flatMap((side) => side.seats), ...(hasDummy(game) ? [DUMMY] : [])];
  const rows = ["bid", "tricks"].map((row) => {
    const boxes = view.cells
      .filter((cell) => cell.row === row)
      .map((cell) => h("td", { colspan: cell.seats.length }, box(game, report, cell, view)));
    return boxes.length > 0 && h("tr", h("th", { scope: "row" }, capital(row)), boxes);
  });
  const headings = seats.map((seat) => heading(game, report, seat));
  return h(
    `table.sheet.of-${seats.length}`,
    h("thead", h("tr", h("td"), headings)),
    h("tbody", rows),
  );
}

/** @type {(game: Game, report: Report, seat: number) => HTMLElement} */
function heading(game, report, seat) {
  const role = seat === report.declarer ? "declarer" : seat === report.dealer && "dealer";
  return h(
    `th.seat.side-${sideOf(game, seat)}`,
    { scope: "col" },
    h("small", role),
    nameTag(nameOf(game, seat, report), playerNames(game, report)),
  );
}

/** @type {(game: Game, report: Report, cell: Cell, view: View) => HTMLElement} */
function box(game, report, cell, view) {
  const text = valueText(game, report, cell);
  const isAtFault = view.atFault.includes(cell.key);
  const marks = [
    text.length > "nil".length && "long",
    view.isGuessed(cell) && text && "guessed",
    isAtFault && "wrong",
  ];
  return h(
    `button.box.side-${cell.side}`,
    {
      type: "button",
      class: marks,
      disabled: !view.mayEdit(cell),
      "aria-label": `${cell.name}, ${cell.row}: ${text || "none yet"}`,
      "aria-pressed": cell.key === view.selected?.key,
      "aria-describedby": isAtFault ? view.faultId : null,
      onclick: () => view.onSelect(cell),
    },
    h("span", capital(text)),
  );
}

/** @type {(game: Game, report: Report, cell: Cell) => string} */
function valueText(game, report, cell) {
  if (cell.row === "tricks") return String(entryOf(report, cell).tricks ?? "");
  if (cell.field === "sides") return sideBidText(game, report, cell.place);
  return bidText(entryOf(report, cell));
}
