// The hand in play. Each bid is sent as it is tapped; the tricks go together.

/** @import { BidRange, Game, Hand } from "../client/openapi.js" */
/** @import { Report } from "../client/report.js" */
/** @import { Session } from "../client/session.js" */
/** @import { Refusal } from "../shared/faults.js" */
/** @import { Bid, Cell } from "./cells.js" */

import { allowedBids, hasBid } from "../client/bids.js";
import { overlaid, reportOf, tricksOf, withoutTricks } from "../client/report.js";
import { numberSince } from "../client/store.js";
import { currentHand, hasPartners, sideOf } from "../client/table.js";
import { hasLooked } from "../referee/turns.js";
import { unbidCells } from "./cells.js";
import { Editor } from "./editor.js";
import { perSession } from "./live.js";

/** @type {(session: Session) => {editor: Editor, hand?: number}} */
const stateOf = perSession(() => ({ editor: new Editor("hand") }));

/** @type {(session: Session, game: Game) => HTMLElement} */
export function handView(session, game) {
  const hand = currentHand(game);
  const state = stateOf(session);
  if (hand.number !== state.hand) state.editor.reset();
  state.hand = hand.number;
  const { saved } = session;
  const { draft, renumberings = [], bySide = game.rules.bidding === "side" } = saved;
  const hasDraft = draft && numberSince(saved, draft.hand, draft.after) === hand.number;
  const bids = { ...reportOf(game, hand), number: hand.number, declarer: hand.declarer };
  /** @param {number} seat */
  const mayBid = (seat) => session.mayScore || seat === session.seat;
  /** @param {Cell} cell */
  const isOwnToBid = (cell) =>
    cell.seats.some(mayBid) && unbidCells(game, bids).some(({ key }) => key === cell.key);
  /** @param {Report} report */
  const draftOf = (report) => ({
    hand: hand.number,
    after: renumberings.length,
    ...tricksOf(report),
  });
  return state.editor.view({
    game,
    report: hasDraft ? overlaid(bids, draft) : bids,
    bySide: bySide && hasPartners(game),
    hasBids: !game.next?.bids_itself,
    action: "Score the hand",
    mayEdit: (cell) => session.mayScore || isOwnToBid(cell),
    mayBid,
    mayClear: session.mayScore,
    allowed: (seat) => offeredBids(game, hand, seat),
    onBids: (after, made) => sendBid(session, hand, bids, after, made),
    onTricks: (report) => session.save({ draft: draftOf(report) }),
    onBySide: (chosen, report) => session.save({ bySide: chosen, draft: draftOf(report) }),
    onSubmit: (report) => sendTricks(session, hand.number, report),
    redraw: () => session.changed(),
  });
}

/**
 * Lists the bids that the rules allow a seat, less the blind ones once it has looked at its cards.
 * A blind contract is the whole side's, so any partner's look rules it out.
 * @type {(game: Game, hand: Hand, seat: number) => BidRange[]}
 */
function offeredBids(game, hand, seat) {
  const { seats } = game.sides[sideOf(game, seat) ?? 0];
  return allowedBids(game, hand.number, seat, { replacing: true }).filter(({ kind }) => {
    if (kind === "blind_nil") return !hasLooked(hand, seat);
    return kind !== "blind" || !seats.some((partner) => hasLooked(hand, partner));
  });
}

/**
 * Sends a new bid alone, or the whole hand if a bid that was there has changed.
 * @param {Session} session
 * @param {Hand} hand
 * @param {Report} before
 * @param {Report} after
 * @param {{cell: Cell, seat?: number, bid?: Bid}} made
 */
function sendBid(session, hand, before, after, { cell, seat, bid }) {
  /** @param {"seats" | "sides"} field */
  const isKept = (field) =>
    before[field].every((old, place) => {
      const now = after[field][place];
      return !hasBid(old) || (old.kind === now.kind && old.bid === now.bid);
    });
  const sent =
    bid && seat !== undefined && isKept("seats") && isKept("sides")
      ? session.bid(seat, bid)
      : session.correct(hand, withoutTricks(after));
  sent.catch((problem) => refuse(session, hand.number, problem, cell));
}

/** @type {(session: Session, number: number, report: Report) => void} */
function sendTricks(session, number, report) {
  session.report(tricksOf(report)).then(
    () => session.saved.draft?.hand === number && session.save({ draft: undefined }),
    (problem) => refuse(session, number, problem),
  );
}

/** @type {(session: Session, number: number, problem: Refusal, cell?: Cell) => void} */
function refuse(session, number, problem, cell) {
  const state = stateOf(session);
  state.hand = number;
  state.editor.refuse(problem, cell);
  session.changed();
}
