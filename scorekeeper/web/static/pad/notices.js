// What the cards have proved or ceased to prove, for the table to decide. A notice stands under the
// totals on every tab, outside all that scrolls.

/** @import { Game, Hand, HandWarning, Irregularity, RulingInput } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { Child } from "../shared/dom.js" */

import { handNumber, unansweredFaults } from "../client/table.js";
import { rulingsInForce } from "../game/contracts.js";
import { openTricks } from "../referee/tricks-list.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { absorbDoubleTap } from "../shared/double-tap.js";
import { openLiveDialog } from "./live.js";
import { previewRuling, RENEGE_COSTS } from "./penalties.js";
import { recordRuling } from "./ruling.js";

/**
 * @typedef {object} Notice
 * @property {string} key What this phone remembers it by, once it is dismissed.
 * @property {Hand} hand
 * @property {string} text
 * @property {[string, () => unknown]} [remedy] The scorer's button.
 */

/**
 * Shows the first notice, with a way to the rest. One at a time leaves room for the keys.
 * @type {(session: Session, game: Game) => Child}
 */
export function noticeBar(session, game) {
  const all = noticesOf(session, game);
  const showAll = () =>
    openLiveDialog("To be decided", () => {
      const open = noticesOf(session, session.game);
      if (!open.length) return h("p", "Nothing is left to decide.");
      return open.map((notice) => noticeCard(session, notice));
    });
  const more = all.length > 1 && action(`${all.length - 1} more`, showAll);
  return all.length > 0 && noticeCard(session, all[0], more);
}

/** @type {(session: Session, game: Game) => Notice[]} */
function noticesOf(session, game) {
  const baseless = session.mayScore ? game.hands : [];
  return [
    ...openFaults(session, game).map(({ hand, found }) => faultNotice(session, hand, found)),
    ...baseless.flatMap((hand) =>
      (hand.warnings ?? []).flatMap((warning) => penaltyNotices(session, hand, warning)),
    ),
  ].filter(({ key }) => !session.saved.letGo?.includes(key));
}

/**
 * Lists the faults that no ruling answers. The scorer is asked about the hand before for the whole
 * of the next one, since an unanswered fault may have left its score wrong.
 * @type {(session: Session, game: Game) => {hand: Hand, found: Irregularity}[]}
 */
function openFaults(session, game) {
  const seen = session.mayScore && game.next ? { ...game, next: { ...game.next, play: 1 } } : game;
  return unansweredFaults(seen).filter(({ hand, found }) => {
    const { seat, offence, play } = found.suggested_ruling ?? {};
    // The server has yet to pair an unsent ruling with its fault.
    return !rulingsInForce(hand).some(
      (ruling) =>
        offence && ruling.offence === offence && ruling.seat === seat && ruling.play === play,
    );
  });
}

/** @type {(session: Session, hand: Hand, found: Irregularity) => Notice} */
function faultNotice(session, hand, { kind, seat, play, text, suggested_ruling: suggested }) {
  const { game } = session;
  const key = [hand.number, kind, seat, play].join();
  if (!suggested) return { key, hand, text };
  const ruling = /** @type {RulingInput} */ (suggested);
  const cost = RENEGE_COSTS[game.rules.renege_penalty ?? ""];
  const { effect } = previewRuling(game, hand, ruling);
  return {
    key,
    hand,
    text: `${text} Penalty: ${cost}. ${effect}`,
    remedy: ["Apply the penalty", () => recordRuling(session, hand, ruling)],
  };
}

/** @type {(session: Session, hand: Hand, warning: HandWarning) => Notice[]} */
function penaltyNotices(session, hand, { code, ruling, text }) {
  if (code !== "offence_not_shown" || !ruling || hand.rulings?.[ruling - 1]?.withdrawn) return [];
  const withdraw = () => session.withdrawRuling(hand.number, ruling);
  return [
    {
      key: [hand.number, code, ruling].join(),
      hand,
      text,
      remedy: ["Withdraw the penalty", withdraw],
    },
  ];
}

/** @type {(session: Session, notice: Notice, more?: Child) => HTMLElement} */
function noticeCard(session, { key, hand, text, remedy }, more) {
  const { game } = session;
  /** @type {(words: string, run: () => unknown) => HTMLElement} */
  const button = (words, run) =>
    action(words, () => {
      // The next notice's button comes up in the same place.
      absorbDoubleTap();
      return run();
    });
  const dismiss = () => {
    session.save({ letGo: [...(session.saved.letGo ?? []), key] });
    session.changed();
  };
  const where = hand.number === game.next?.hand ? "" : `Hand ${handNumber(game, hand.number)}: `;
  return h(
    "div.irregularity.notice",
    { "data-key": key },
    h("p", { role: "alert" }, where + text),
    h(
      "div.row",
      session.mayScore && remedy && button(...remedy),
      button("Check the cards", () => openTricks(session, hand.number)),
      button("Dismiss", dismiss),
      more,
    ),
  );
}
