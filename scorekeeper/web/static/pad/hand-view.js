// The hand in play. Each bid is sent as it is tapped; the tricks go together.

import { hasBid } from "../client/bids.js";
import { overlaid, reportOf, tricksOf, withoutTricks } from "../client/report.js";
import { currentHand, hasPartners } from "../client/table.js";
import { unbidCells } from "./cells.js";
import { Editor } from "./editor.js";

// "Nil" appears where "Score the hand" was, and a double tap must not bid it.
const PAUSE_MS = 500;

const editor = new Editor("hand");
let shownHand;
let isPaused = false;

export function handView(session, game) {
  const hand = currentHand(game);
  if (hand.number !== shownHand) editor.reset();
  shownHand = hand.number;
  const { draft, bySide = game.rules.bidding === "side" } = session.saved;
  const bids = { ...reportOf(game, hand), declarer: hand.declarer };
  const mayBid = (seat) => session.mayScore || seat === session.seat;
  const isOwnToBid = (cell) =>
    cell.seats.some(mayBid) && unbidCells(game, bids).some(({ key }) => key === cell.key);
  return editor.view({
    game,
    report: draft?.hand === hand.number ? overlaid(bids, draft) : bids,
    bySide: bySide && hasPartners(game),
    hasBids: !game.next.bids_itself,
    action: "Score the hand",
    isPaused,
    mayEdit: (cell) => session.mayScore || isOwnToBid(cell),
    mayBid,
    mayClear: session.mayScore,
    allowed: (cell) => (isAsked(game, cell) ? game.next.allowed_bids : undefined),
    onBids: (after, made) => sendBid(session, game, bids, after, made),
    onTricks: (report) => session.save({ draft: { hand: hand.number, ...tricksOf(report) } }),
    onBySide: (chosen) => session.save({ bySide: chosen, draft: undefined }),
    onSubmit: (report) => sendTricks(session, hand.number, report),
    redraw: () => session.changed(),
  });
}

function isAsked(game, cell) {
  return cell.seats.includes(game.next.seat) && game.next.action === "bid";
}

function sendBid(session, game, before, after, made) {
  const number = game.next.hand;
  const kept = (field) =>
    before[field].every((old, place) => {
      const { kind, bid } = after[field][place];
      return !hasBid(old) || (old.kind === kind && old.bid === bid);
    });
  const onlyAdds = made.bid && kept("seats") && kept("sides");
  const bidsAlone = withoutTricks(after);
  const sent = onlyAdds
    ? session.bid(made.seat, made.bid)
    : session.correct(currentHand(game), bidsAlone);
  sent.catch((problem) => refuse(session, number, problem, made.cell));
}

function sendTricks(session, number, report) {
  isPaused = true;
  setTimeout(() => ((isPaused = false), session.changed()), PAUSE_MS);
  session.report(tricksOf(report)).then(
    () => session.saved.draft?.hand === number && session.save({ draft: undefined }),
    (problem) => refuse(session, number, problem),
  );
}

function refuse(session, number, problem, cell) {
  shownHand = number;
  editor.refuse(problem, cell);
  session.changed();
}
