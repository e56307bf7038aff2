// A hand as a small table: a column for each seat, a row of bids and a row of tricks.

import { bidText, sideBidText } from "../game/phrases.js";
import { DUMMY, hasDummy, nameOf, sideOf } from "../client/table.js";
import { h } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { entryOf } from "./cells.js";

/** `view` has the `cells`, and says of each whether it is selected, editable, at fault or guessed. */
export function sheet(game, report, view) {
  const seats = [...game.sides.flatMap((side) => side.seats), ...(hasDummy(game) ? [DUMMY] : [])];
  const row = (name) => {
    const cells = view.cells.filter((cell) => cell.row === name);
    const boxes = cells.map((cell) =>
      h("td", { colspan: cell.seats.length }, box(game, report, cell, view)),
    );
    return cells.length > 0 && h("tr", h("th", { scope: "row" }, capital(name)), boxes);
  };
  return h(
    "table.sheet",
    h(
      "thead",
      h(
        "tr",
        h("td"),
        seats.map((seat) => heading(game, report, seat)),
      ),
    ),
    h("tbody", row("bid"), row("tricks")),
  );
}

function heading(game, report, seat) {
  const role = { [report.dealer]: "dealer", [report.declarer]: "declarer" }[seat];
  return h(
    `th.seat.side-${sideOf(game, seat)}`,
    { scope: "col" },
    h("small", role),
    h("bdi.clip", nameOf(game, seat, report)),
  );
}

function box(game, report, cell, view) {
  const text = valueText(game, report, cell);
  const atFault = view.atFault.includes(cell.key);
  const marks = [
    text.length > 3 && "long",
    view.isGuessed(cell) && text && "guessed",
    atFault && "wrong",
  ];
  return h(
    `button.box.side-${cell.side}`,
    {
      type: "button",
      class: marks.filter(Boolean).join(" "),
      disabled: !view.mayEdit(cell),
      "aria-label": `${cell.name}, ${cell.row}: ${text || "none yet"}`,
      "aria-pressed": cell.key === view.selected?.key,
      "aria-describedby": atFault ? view.faultId : null,
      onclick: () => view.onSelect(cell),
    },
    h("span.clip", text && capital(text)),
  );
}

function valueText(game, report, cell) {
  if (cell.row === "tricks") return String(entryOf(report, cell).tricks ?? "");
  return cell.field === "sides"
    ? sideBidText(game, report, cell.side)
    : bidText(entryOf(report, cell));
}
