// The sheet and the keypad together. The hand in play and a correction both use it.

import { allowedBids, hasBid, isNil, numbersOf } from "../client/bids.js";
import { bidText } from "../game/phrases.js";
import { withEntry } from "../client/report.js";
import { hasDummy, nameOf } from "../client/table.js";
import { h } from "../shared/dom.js";
import { capital, count, range, sum } from "../shared/words.js";
import * as cells from "./cells.js";
import { key, keypad } from "./keypad.js";
import { sheet } from "./sheet.js";

/**
 * Holds what is selected and what was refused. The `host` holds the report itself, and gives:
 *   game, report, bySide, hasBids, action (the button's words), isPaused;
 *   mayEdit(cell), mayBid(seat), mayClear, mayOmitTricks, allowed(cell);
 *   onBids(report, made), onTricks(report), onBySide(bySide), onSubmit(report), redraw().
 */
export class Editor {
  #chosen;
  #blind = false;
  #fault;

  constructor(name) {
    this.faultId = `${name}-fault`;
  }

  reset() {
    this.#chosen = this.#fault = undefined;
    this.#blind = false;
  }

  refuse(problem, cell) {
    this.#fault = { problem, cell };
    this.#chosen = cell?.key;
  }

  view(host) {
    const { game, report } = host;
    const bids = host.hasBids ? cells.bidCells(game, report) : [];
    const tricks = cells.trickCells(game, report, host.bySide);
    const unbid = host.hasBids ? cells.unbidCells(game, report) : [];
    const counts = cells.counted(game, report, tricks);
    const all = [...bids, ...tricks];
    const mayEdit = (cell) => host.mayEdit(cell) && (cell.row === "bid" || !unbid.length);
    const chosen = all.filter((cell) => cell.key === this.#chosen);
    const selected = [...chosen, ...unbid, ...counts.missing].find(mayEdit);
    const state = { ...host, selected, counts };
    const { problem, cell: refused } = this.#fault ?? {};
    const atFault = refused ? [refused] : problem ? cells.cellsAtFault(all, problem) : [];
    return h(
      "div.editor",
      sheet(game, counts.report, {
        cells: all,
        selected,
        mayEdit,
        atFault: atFault.map((cell) => cell.key),
        faultId: this.faultId,
        isGuessed: (cell) =>
          cell.row === "tricks" && cells.entryOf(report, cell).tricks === undefined,
        onSelect: (cell) => (this.reset(), (this.#chosen = cell.key), host.redraw()),
      }),
      problem && h("p.fault", { id: this.faultId, role: "alert" }, problem.detail),
      (selected || tricks.some(mayEdit)) && this.#controls(state),
    );
  }

  #controls(state) {
    return state.selected?.row === "bid" ? this.#bidding(state) : this.#counting(state);
  }

  #press(state, action) {
    this.reset();
    action();
    state.redraw();
  }

  #bidding(state) {
    const { game, report, selected: cell } = state;
    const seats = cell.seats.filter(state.mayBid);
    const speaker = seats.find((seat) => !isNil(report.seats[seat])) ?? seats[0];
    const allowed = state.allowed(cell) ?? allowedBids(game, report, speaker, { replacing: true });
    const kind = this.#blind ? "blind" : "plain";
    const make = (seat, bid) => {
      const after = cells.withBid(game, report, cell, seat, bid);
      this.#press(state, () => state.onBids(after, { cell, seat, bid }));
    };
    const nilKey = (seat, nil) => {
      const text = bidText({ kind: nil });
      const press = !state.isPaused && (() => make(seat, { kind: nil, bid: 0 }));
      if (cell.seats.length === 1) return key(capital(text), press);
      return key([h("bdi.clip", nameOf(game, seat, report)), ` ${text}`], press, {
        class: "named",
      });
    };
    const nils = ["nil", "blind_nil"].filter((nil) => numbersOf(allowed, nil).length);
    const goBlind = () => ((this.#blind = !this.#blind), state.redraw());
    const isSet = [cells.entryOf(report, cell), ...seats.map((seat) => report.seats[seat])].some(
      hasBid,
    );
    const clear = () =>
      this.#press(state, () => state.onBids(cells.withoutBid(report, cell), { cell }));
    return [
      prompt(asking(cell, this.#blind ? "blind bid" : "bid"), tableBid(game, report)),
      keypad(game, {
        numbers: numbersOf(allowed, kind),
        onNumber: (bid) => make(speaker, { kind, bid }),
        onClear: isSet && state.mayClear && clear,
      }),
      h(
        "div.actions",
        nils.map((nil) => seats.map((seat) => nilKey(seat, nil))),
        numbersOf(allowed, "blind").length > 0 &&
          key("Blind", goBlind, { "aria-pressed": this.#blind }),
      ),
    ];
  }

  #counting(state) {
    const { game, report, selected: cell, counts } = state;
    const set = (tricks) =>
      this.#press(state, () =>
        state.onTricks(withEntry(report, cell.field, cell.place, { tricks })),
      );
    const isReady = !counts.missing.length || state.mayOmitTricks;
    const regroup = () => this.#press(state, () => state.onBySide(!state.bySide));
    const grouping =
      cells.mayCountBySide(game, report) &&
      h(
        "button.quiet",
        { type: "button", onclick: regroup },
        `Count by ${state.bySide ? "player" : "side"}`,
      );
    return [
      prompt(cell ? asking(cell, "tricks") : restingText(counts), grouping),
      keypad(game, {
        numbers: cell ? range(0, game.tricks_per_hand) : [],
        onNumber: set,
        onClear: cell && cells.entryOf(report, cell).tricks !== undefined && (() => set(undefined)),
      }),
      h(
        "div.actions",
        key(state.action, isReady && (() => this.#submit(state)), { class: "primary" }),
      ),
    ];
  }

  /** The total is checked here too: with no signal, the server would say so only much later. */
  #submit(state) {
    const { report, excess, missing } = state.counts;
    if (!excess || missing.length) return this.#press(state, () => state.onSubmit(report));
    const tricks = state.game.tricks_per_hand;
    const detail = `That makes ${count(tricks + excess, "trick")}, but this hand has ${tricks}.`;
    this.refuse({ detail, errors: [{ pointer: "#/seats" }] });
    state.redraw();
  }
}

const asking = (cell, what) => [h("bdi.clip", cell.name), h("span", `: ${what}?`)];

function prompt(question, aside) {
  return h(
    "div.prompt",
    h("p.phrase.clip", { "aria-live": "polite", "aria-atomic": true }, question),
    aside,
  );
}

/** What the table has bid so far, which a bidder wants to know. The dummy game's bids overlap. */
function tableBid(game, report) {
  const ofSide = ({ side, seats }) =>
    report.sides[side].bid ?? sum(seats.map((seat) => report.seats[seat].bid ?? 0));
  const bid = hasDummy(game) ? 0 : sum(game.sides.map(ofSide));
  return bid > 0 && h("span.hint", `${bid} of ${game.tricks_per_hand} bid`);
}

function restingText({ excess }) {
  if (!excess) return "Tap a box to change it";
  return `${count(Math.abs(excess), "trick")} too ${excess > 0 ? "many" : "few"}`;
}
