// Any hand, opened to be put right.

/** @import { Game, Hand } from "../client/openapi.js" */
/** @import { Report } from "../client/report.js" */
/** @import { Session } from "../client/session.js" */
/** @import { MenuItem } from "../shared/actions.js" */
/** @import { Title } from "../shared/dialog.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Refusal } from "../shared/faults.js" */

import { allowedBids, hasBid } from "../client/bids.js";
import { hasTricks, reportOf, withoutTricks } from "../client/report.js";
import { blankHand, freeNumber, scoredHands } from "../client/table.js";
import { rulingsInForce } from "../game/contracts.js";
import { playerNames, trackHand } from "../game/names.js";
import { openTricks } from "../referee/tricks-list.js";
import { menu } from "../shared/actions.js";
import { confirmThen, openDialog } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { field, fold, select } from "../shared/forms.js";
import { Editor } from "./editor.js";
import { confirmWithdrawal, openRuling } from "./ruling.js";

const STRUCK_OUT =
  "This hand is struck out, and does not count. Restoring it makes it count again.";

/** @type {(session: Session, hand: Hand) => void} */
export function openCorrection(session, hand) {
  const { name } = trackHand(session, hand);
  openHand(session.game, hand, {
    title: () => `Correct ${name()}`,
    save: (report) => session.correct(hand, report),
    more: (close) => menu(otherChanges(session, hand), close),
  });
}

/**
 * Opens a hand's sheet in a dialog.
 * @param {Game} game
 * @param {Hand} hand
 * @param {object} options
 * @param {Title} options.title
 * @param {(report: Report) => Promise<unknown>} options.save It may reject with a refusal.
 * @param {(close: () => void) => Child} [options.more] Adds to the fold beneath the keys.
 */
export function openHand(game, hand, { title, save, more }) {
  const editor = new Editor("correction");
  const place = h("div");
  const first = scoredHands(game)[0] ?? hand;
  const bidsItself = game.rules.first_hand_bids_itself && first.number === hand.number;
  const isStruckOut = hand.status === "deleted";
  /** @type {Report} */
  let report = { ...reportOf(game, hand), number: hand.number };
  let isSaving = false;
  let bySide = hasTricks(report)
    ? report.sides.some(({ tricks }) => tricks !== undefined)
    : game.rules.bidding === "side";

  /** @param {Report} changed */
  function keep(changed) {
    report = changed;
  }

  function draw() {
    const view = editor.view({
      game,
      report,
      bySide,
      hasBids: !bidsItself || [...hand.seats, ...hand.sides].some(hasBid),
      action: isStruckOut ? "Restore the hand" : "Save",
      mayEdit: () => true,
      mayBid: () => true,
      mayClear: true,
      // A hand that has a score never loses it by a slip.
      mayOmitTricks: !hasTricks(hand) && !hasTricks(report),
      allowed: (seat) =>
        allowedBids(game, { ...report, number: hand.number }, seat, { replacing: true }),
      onBids: keep,
      onTricks: keep,
      onBySide: (chosen, regrouped) => {
        bySide = chosen;
        keep(regrouped);
      },
      onSubmit: submit,
      redraw: draw,
    });
    render(place, view);
  }

  /**
   * Saves once, however often the button is tapped while a poor signal holds up the answer.
   * @param {Report} whole
   */
  async function submit(whole) {
    if (isSaving) return;
    isSaving = true;
    await save(whole).then(() => close(), refuse);
    isSaving = false;
  }

  /** @param {Refusal} problem */
  function refuse(problem) {
    editor.refuse(problem);
    draw();
  }

  const dealer = select(null, [...playerNames(game, hand).entries()], hand.dealer);
  dealer.onchange = () => {
    keep({ ...report, dealer: Number(dealer.value) });
    draw();
  };
  const close = openDialog(title, (close) => [
    isStruckOut && h("p.notice", STRUCK_OUT),
    place,
    fold("More for this hand", field("Dealer", dealer), more?.(close)),
  ]);
  draw();
}

/** @type {(session: Session, hand: Hand) => MenuItem[]} */
function otherChanges(session, hand) {
  const { game } = session;
  const { now, number, name } = trackHand(session, hand);
  const counts = hand.status !== "deleted";
  const strikeOut = () =>
    confirmThen(
      () => `Strike out ${name()}?`,
      "It will stay in the ledger, and no longer count.",
      "Strike it out",
      () => session.strikeOut(hand),
    );
  const reopen = () =>
    confirmThen(
      () => `Take back the tricks of ${name()}?`,
      "It keeps its bids, and has no score until its tricks are entered again.",
      "Take them back",
      () => session.correct(hand, withoutTricks(reportOf(game, hand))),
    );
  /** @type {MenuItem[]} */
  const withdrawals = rulingsInForce(hand).map((ruling) => [
    `Withdraw: ${ruling.text}`,
    () => confirmWithdrawal(session, hand, ruling),
  ]);
  return [
    hand.refereed && ["Check the cards", () => openTricks(session, number())],
    counts && ["Make a ruling on this hand", () => openRuling(session, now())],
    ...withdrawals,
    counts && hasTricks(hand) && !hand.refereed && ["Take back its tricks", reopen],
    ["Add a forgotten hand before this one", () => openForgotten(session, now())],
    counts && ["Strike out this hand", strikeOut],
  ];
}

/** @type {(session: Session, following: Hand) => void} */
function openForgotten(session, following) {
  const { game } = session;
  const before = game.hands[game.hands.findIndex(({ number }) => number === following.number) - 1];
  openHand(game, blankHand(game, freeNumber(game), following.dealer), {
    title: "A forgotten hand",
    save: (report) => session.addForgotten(report, before ? session.numberOf(before) : 0),
  });
}
