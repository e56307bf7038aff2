// The sheet and the keypad together. The hand in play and a correction both use it.

/** @import { BidRange, Game } from "../client/openapi.js" */
/** @import { Report } from "../client/report.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Refusal } from "../shared/faults.js" */
/** @import { Bid, Cell } from "./cells.js" */

import { bidText, hasBid, isNil, numbersOf } from "../client/bids.js";
import { withEntry } from "../client/report.js";
import { hasDummy, nameOf } from "../client/table.js";
import { playerNames, sideNames } from "../game/names.js";
import { nameTag } from "../game/totals.js";
import { h } from "../shared/dom.js";
import { refusalText } from "../shared/faults.js";
import { capital, count, range, sum } from "../shared/words.js";
import * as cells from "./cells.js";
import { key, keypad, promptLine } from "./keypad.js";
import { sheet } from "./sheet.js";

/**
 * What the editor works on. The host holds the report, and is told of each change to it.
 * @typedef {object} Host
 * @property {Game} game
 * @property {Report} report
 * @property {boolean} bySide Whether partners' tricks are counted together.
 * @property {boolean} hasBids False for a hand that bids itself.
 * @property {string} action The words on the button that submits.
 * @property {boolean} mayClear Whether a bid can be emptied.
 * @property {boolean} [mayOmitTricks]
 * @property {(cell: Cell) => boolean} mayEdit
 * @property {(seat: number) => boolean} mayBid
 * @property {(seat: number) => BidRange[]} allowed
 * @property {(report: Report, made: {cell: Cell, seat?: number, bid?: Bid}) => void} onBids
 * @property {(report: Report) => void} onTricks
 * @property {(bySide: boolean, report: Report) => void} onBySide
 * @property {(report: Report) => void} onSubmit
 * @property {() => void} redraw
 */

/** @typedef {ReturnType<typeof cells.counted>} Counts */

/** @type {Bid["kind"][]} */
const NILS = ["nil", "blind_nil"];

/** Holds which box is selected, and what was refused. */
export class Editor {
  /** @type {string | undefined} */
  #chosen;
  /** @type {{problem: Refusal, cell?: Cell} | undefined} */
  #fault;
  #isBlind = false;

  /** @param {string} name */
  constructor(name) {
    this.faultId = `${name}-fault`;
  }

  reset() {
    this.#chosen = this.#fault = undefined;
    this.#isBlind = false;
  }

  /**
   * @param {Refusal} problem
   * @param {Cell} [cell]
   */
  refuse(problem, cell) {
    this.#fault = { problem, cell };
    this.#chosen = cell?.key;
  }

  /** @param {Host} host */
  view(host) {
    const { game, report } = host;
    const bids = host.hasBids ? cells.bidCells(game, report) : [];
    const tricks = cells.trickCells(game, report, host.bySide);
    const unbid = host.hasBids ? cells.unbidCells(game, report) : [];
    const counts = cells.counted(game, report, tricks);
    const all = [...bids, ...tricks];
    /** @param {Cell} cell */
    const mayEdit = (cell) => host.mayEdit(cell) && (cell.row === "bid" || !unbid.length);
    const chosen = all.filter((cell) => cell.key === this.#chosen);
    const selected = [...chosen, ...unbid, ...counts.missing].find(mayEdit);
    const { problem, cell: refused } = this.#fault ?? {};
    const atFault = refused ? [refused] : problem ? cells.cellsAtFault(all, problem) : [];
    const reason = problem && refusalText(problem);
    return h(
      "div.editor",
      // Above the sheet, so that neither the boxes nor the keys move when it appears.
      reason && h("p.fault", { id: this.faultId, role: "alert" }, reason),
      sheet(game, counts.report, {
        cells: all,
        selected,
        mayEdit,
        atFault: atFault.map((cell) => cell.key),
        faultId: this.faultId,
        isGuessed: (cell) =>
          cell.row === "tricks" && cells.entryOf(report, cell).tricks === undefined,
        onSelect: (cell) => this.#press(host, () => (this.#chosen = cell.key)),
      }),
      selected?.row === "bid"
        ? this.#bidding(host, selected)
        : tricks.some(mayEdit) && this.#counting(host, selected, counts),
    );
  }

  /**
   * @param {Host} host
   * @param {() => unknown} action
   */
  #press(host, action) {
    this.reset();
    action();
    host.redraw();
  }

  /**
   * @param {Host} host
   * @param {Cell} cell
   */
  #bidding(host, cell) {
    const { game, report } = host;
    const seats = cell.seats.filter(host.mayBid);
    const speaker = seats.find((seat) => !isNil(report.seats[seat])) ?? seats[0];
    const allowed = host.allowed(speaker);
    const kind = this.#isBlind ? "blind" : "plain";
    /** @type {(seat: number, bid: Bid) => void} */
    const make = (seat, bid) => {
      const after = cells.withBid(game, report, cell, seat, bid);
      this.#press(host, () => host.onBids(after, { cell, seat, bid }));
    };
    /** @type {(seat: number, nil: Bid["kind"]) => Child} */
    const nilKey = (seat, nil) => {
      const own = cell.seats.length === 1 ? allowed : host.allowed(seat);
      if (!numbersOf(own, nil).length) return null;
      const [text, press] = [bidText({ kind: nil }), () => make(seat, { kind: nil, bid: 0 })];
      if (cell.seats.length === 1) return key(capital(text), press);
      const name = nameOf(game, seat, report);
      const attributes = { class: "named", "aria-label": `${name} ${text}` };
      return key([nameTag(name, playerNames(game, report)), ` ${text}`], press, attributes);
    };
    const goBlind = () => {
      this.#isBlind = !this.#isBlind;
      host.redraw();
    };
    const entries = [cells.entryOf(report, cell), ...seats.map((seat) => report.seats[seat])];
    const clear = () =>
      this.#press(host, () => host.onBids(cells.withoutBid(report, cell), { cell }));
    return [
      promptLine(asking(host, cell, this.#isBlind ? "blind bid" : "bid"), tableBid(game, report)),
      keypad(game, {
        numbers: numbersOf(allowed, kind),
        onNumber: (bid) => make(speaker, { kind, bid }),
        onClear: entries.some(hasBid) && host.mayClear && clear,
      }),
      h(
        "div.actions",
        NILS.map((nil) => seats.map((seat) => nilKey(seat, nil))),
        numbersOf(allowed, "blind").length > 0 &&
          key("Blind", goBlind, { "aria-pressed": this.#isBlind }),
      ),
    ];
  }

  /**
   * @param {Host} host
   * @param {Cell | undefined} cell
   * @param {Counts} counts
   */
  #counting(host, cell, counts) {
    const { game, report, bySide } = host;
    /** @param {number} [tricks] */
    const set = (tricks) =>
      cell &&
      this.#press(host, () => host.onTricks(withEntry(report, cell.field, cell.place, { tricks })));
    const isReady = !counts.missing.length || host.mayOmitTricks;
    const regroup = () =>
      this.#press(host, () => host.onBySide(!bySide, cells.regrouped(game, report, !bySide)));
    const grouping =
      cells.mayCountBySide(game, report) &&
      key(`Count by ${bySide ? "player" : "side"}`, regroup, { class: "quiet" });
    const submit = () => this.#submit(host, counts);
    return [
      promptLine(cell ? asking(host, cell, "tricks") : restingText(counts), grouping),
      keypad(game, {
        numbers: cell ? range(0, game.tricks_per_hand) : [],
        onNumber: set,
        onClear: cell && cells.entryOf(report, cell).tricks !== undefined && (() => set()),
      }),
      h("div.actions", key(host.action, isReady && submit, { class: "primary" })),
    ];
  }

  /**
   * Submits the report, unless its tricks do not add up.
   * @param {Host} host
   * @param {Counts} counts
   */
  #submit(host, { report, excess, missing }) {
    if (!excess || missing.length) return this.#press(host, () => host.onSubmit(report));
    const tricks = host.game.tricks_per_hand;
    const detail = `That makes ${count(tricks + excess, "trick")}, but this hand has ${tricks}.`;
    this.refuse({ detail, errors: [{ pointer: "#/seats" }] });
    host.redraw();
  }
}

/** @type {(host: Host, cell: Cell, what: string) => Child} */
function asking({ game, report }, cell, what) {
  const names = cell.field === "sides" ? sideNames(game, report) : playerNames(game, report);
  return [nameTag(cell.name, names), h("span", `: ${what}?`)];
}

/**
 * Says what the table has bid so far, which a bidder wants to know. The dummy game's bids overlap.
 * @type {(game: Game, report: Report) => Child}
 */
function tableBid(game, report) {
  const bids = game.sides.map(
    ({ side, seats }) =>
      report.sides[side].bid ?? sum(seats.map((seat) => report.seats[seat].bid ?? 0)),
  );
  const bid = hasDummy(game) ? 0 : sum(bids);
  return bid > 0 && h("span.hint", `${bid} of ${game.tricks_per_hand} bid`);
}

/** @param {Counts} counts */
function restingText({ excess }) {
  if (!excess) return "Tap a box to change it";
  return `${count(Math.abs(excess), "trick")} too ${excess > 0 ? "many" : "few"}`;
}
