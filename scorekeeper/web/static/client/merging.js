// Merges two versions of a hand field by field, knowing what the hand said before they parted.

/** @import { Game } from "./openapi.js" */
/** @import { Report } from "./report.js" */

import { sum } from "./numbers.js";
import { same } from "./scoring/input.js";
import { hasDummy } from "./table.js";

/**
 * A part of a hand that is taken whole from one version or the other. The trick counts are one
 * field, because they must add up. So are a side's bids, where it gave one number.
 * @typedef {object} Field
 * @property {string} name Such as `dealer`, `bid of seat 1`, `bid of side 0` or `tricks`.
 * @property {"dealer" | "bid" | "tricks" | "hand"} kind `hand` is all of a struck-out hand.
 * @property {number} [seat]
 * @property {number} [side]
 */

/** @typedef {"mine" | "recorded"} Choice */
/** @typedef {Field & {cells: string[]}} Part A field, with the names of its cells. */
/** @typedef {Record<string, number | string | undefined>} Cells A report, by cell: `seats 1 bid`. */

const LISTS = /** @type {const} */ (["seats", "sides"]);

/**
 * @param {Report} report
 * @returns {Cells}
 */
function cellsOf(report) {
  const cells = LISTS.flatMap((list) =>
    report[list].flatMap(({ kind, bid, tricks }, place) => [
      [`${list} ${place} kind`, kind],
      [`${list} ${place} bid`, bid],
      [`${list} ${place} tricks`, tricks],
    ]),
  );
  return { dealer: report.dealer, ...Object.fromEntries(cells) };
}

/**
 * @param {Cells} cells
 * @param {Report} shape Any report of the same game.
 */
function reportFrom(cells, shape) {
  const values = (/** @type {string} */ entry) => ({
    kind: cells[`${entry} kind`],
    bid: cells[`${entry} bid`],
    tricks: cells[`${entry} tricks`],
  });
  return /** @type {Report} */ ({
    dealer: cells.dealer,
    seats: shape.seats.map(({ seat }) => ({ seat, ...values(`seats ${seat}`) })),
    sides: shape.sides.map(({ side }) => ({ side, ...values(`sides ${side}`) })),
  });
}

/**
 * @param {Game} game
 * @param {Cells[]} versions
 * @returns {Part[]}
 */
function partsOf(game, versions) {
  const bidCells = (/** @type {string} */ entry) => [`${entry} kind`, `${entry} bid`];
  const bids = game.sides.flatMap(
    /** @returns {Part[]} */
    ({ side, seats }) => {
      const bySeat = seats.map((seat) => ({ seat, cells: bidCells(`seats ${seat}`) }));
      if (versions.every((cells) => cells[`sides ${side} kind`] === undefined)) {
        return bySeat.map((part) => ({ name: `bid of seat ${part.seat}`, kind: "bid", ...part }));
      }
      const cells = [...bidCells(`sides ${side}`), ...bySeat.flatMap((part) => part.cells)];
      return [{ name: `bid of side ${side}`, kind: "bid", side, cells }];
    },
  );
  const tricks = Object.keys(versions[0]).filter((cell) => cell.endsWith("tricks"));
  return [
    { name: "dealer", kind: "dealer", cells: ["dealer"] },
    ...bids,
    { name: "tricks", kind: "tricks", cells: tricks },
  ];
}

/**
 * Whether two versions of a field can both be true, as a side's 6 and its seats' 3 and 3 can.
 * @param {Game} game
 * @param {Part} part
 * @param {Cells} a
 * @param {Cells} b
 */
function agree(game, part, a, b) {
  if (part.cells.some((cell) => (a[cell] ?? b[cell]) !== (b[cell] ?? a[cell]))) return false;
  const value = (/** @type {string} */ cell) => a[cell] ?? b[cell];
  return game.sides.every(({ side, seats }) => {
    const cell = `sides ${side} ${part.kind}`;
    const shares = seats.map((seat) => value(`seats ${seat} ${part.kind}`));
    if (!part.cells.includes(cell) || value(cell) === undefined) return true;
    if (shares.includes(undefined)) return true;
    const isSum = part.kind === "bid" ? value(`sides ${side} kind`) === "plain" : !hasDummy(game);
    return isSum && sum(shares.map(Number)) === value(cell);
  });
}

/**
 * Whether two reports say exactly the same.
 * @param {Report} a
 * @param {Report} b
 */
export const isSameReport = (a, b) => same(cellsOf(a), cellsOf(b));

/**
 * Merges `mine` into `recorded`. A field that only one of them changed from `seen` takes that
 * change. One that they contradict each other on is listed in `clashes`, and `choose` settles it.
 * @param {Game} game
 * @param {{seen: Report, mine: Report, recorded: Report}} versions
 * @param {(field: Field) => Choice} [choose]
 * @returns {{report: Report, clashes: Field[], changes: Field[]}}
 *   `changes` are the fields in which the merged report differs from `recorded`.
 */
export function merge(game, versions, choose = () => "mine") {
  const [seen, mine, recorded] = [versions.seen, versions.mine, versions.recorded].map(cellsOf);
  const merged = { ...recorded };
  const [clashes, changes] = /** @type {Field[][]} */ ([[], []]);
  for (const part of partsOf(game, [seen, mine, recorded])) {
    const { cells, ...field } = part;
    const isAs = (/** @type {Cells} */ a, /** @type {Cells} */ b) =>
      cells.every((cell) => a[cell] === b[cell]);
    if (isAs(mine, seen)) continue;
    const isContested = !isAs(recorded, seen);
    const isShared = isContested && agree(game, part, mine, recorded);
    if (isContested && !isShared) {
      clashes.push(field);
      if (choose(field) === "recorded") continue;
    }
    for (const cell of cells) merged[cell] = isShared ? (recorded[cell] ?? mine[cell]) : mine[cell];
    if (!isAs(merged, recorded)) changes.push(field);
  }
  return { report: reportFrom(merged, versions.recorded), clashes, changes };
}
