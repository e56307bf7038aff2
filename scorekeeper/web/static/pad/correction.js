// Any hand, opened to be put right.

import { hasBid } from "../client/bids.js";
import { hasTricks, reportOf, withoutTricks } from "../client/report.js";
import { blankHand, nameOf, scoredHands } from "../client/table.js";
import { openTricks } from "../referee/tricks-list.js";
import { menu } from "../shared/actions.js";
import { confirmThen, openDialog } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { field, fold, select } from "../shared/forms.js";
import { Editor } from "./editor.js";
import { openRuling } from "./ruling.js";

export function openCorrection(session, hand) {
  const save = (report) => session.correct(hand, report);
  const more = (close) => otherChanges(session, hand, close);
  openHand(session.game, hand, { title: `Correct hand ${hand.number}`, save, more });
}

/** `save` gets the report, and may reject with a refusal. `more` adds to the fold beneath. */
export function openHand(game, hand, { title, save, more }) {
  const editor = new Editor("correction");
  const place = h("div");
  const first = scoredHands(game)[0] ?? hand;
  const bidsItself = game.rules.first_hand_bids_itself && first.number === hand.number;
  let report = { ...reportOf(game, hand), number: hand.number };
  let bySide = hasTricks(report)
    ? report.sides.some(({ tricks }) => tricks !== undefined)
    : game.rules.bidding === "side";

  function draw() {
    const host = {
      game,
      report,
      bySide,
      hasBids: !bidsItself || [...hand.seats, ...hand.sides].some(hasBid),
      action: "Save",
      mayEdit: () => true,
      mayBid: () => true,
      mayClear: true,
      mayOmitTricks: !hasTricks(report),
      allowed: () => undefined,
      onBids: (after) => (report = after),
      onTricks: (after) => (report = after),
      onBySide: (chosen) => ([bySide, report] = [chosen, withoutTricks(report)]),
      onSubmit: (whole) => save(whole).then(() => close(), refuse),
      redraw: draw,
    };
    render(place, editor.view(host));
  }

  function refuse(problem) {
    editor.refuse(problem);
    draw();
  }

  const players = game.players.map(({ seat }) => [seat, nameOf(game, seat, hand)]);
  const onchange = ({ target }) => ((report = { ...report, dealer: Number(target.value) }), draw());
  const dealer = field("Dealer", select(null, players, hand.dealer, { onchange }));
  const close = openDialog(title, (close) => [
    place,
    fold("More for this hand", dealer, more?.(close)),
  ]);
  draw();
}

function otherChanges(session, hand, close) {
  const erase = (title, text, action, run) => () => confirmThen(title, text, action, run);
  const withdraw = ({ number, text }) => [
    `Withdraw: ${text}`,
    erase("Withdraw this ruling?", text, "Withdraw it", () =>
      session.withdrawRuling(hand.number, number),
    ),
  ];
  const striking = "It will stay in the ledger, and no longer count.";
  const items = [
    hand.refereed && ["Check the cards", () => openTricks(session, hand.number)],
    ["Make a ruling on this hand", () => openRuling(session, hand)],
    ...(hand.rulings ?? []).filter((ruling) => !ruling.withdrawn).map(withdraw),
    ["Add a forgotten hand before this one", () => openForgotten(session, hand)],
    hand.status !== "deleted" && [
      "Strike out this hand",
      erase(`Strike out hand ${hand.number}?`, striking, "Strike it out", () => session.strikeOut(hand)),
    ],
  ];
  return menu(items, close);
}

function openForgotten(session, following) {
  const { game } = session;
  const number = Math.max(0, ...game.hands.map((hand) => hand.number)) + 1;
  const before = game.hands[game.hands.findIndex((hand) => hand.number === following.number) - 1];
  const save = (report) => session.addForgotten(report, before?.number ?? 0);
  openHand(game, blankHand(game, number, following.dealer), { title: "A forgotten hand", save });
}
