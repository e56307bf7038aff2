// The two-player draft. A player enters their own draws as they make them, in private.

/** @import { Session } from "../client/session.js" */
/** @import { GameInPlay } from "./turns.js" */

import { cardName } from "../client/cards.js";
import { currentHand, handOf, nameOf } from "../client/table.js";
import { trackHand } from "../game/names.js";
import { openLiveDialog, putNow } from "../pad/live.js";
import { attempt, openMenu } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { deck, fan, sorted } from "./deck.js";
import { holdingOf } from "./holding.js";

/** @typedef {{kept: string, discarded?: string}} Draw */

/** @param {GameInPlay} game */
export const hasDraft = (game) => game.variant === "two_player";

/**
 * Opens the draft for one seat. Each draw is two taps: the card kept, and the card discarded.
 * @type {(session: Session, game: GameInPlay, seat: number) => void}
 */
export function openDraft(session, game, seat) {
  const { dealer } = game.next;
  const { number } = trackHand(session, currentHand(game));
  const size = game.tricks_per_hand;
  /**
   * The draws sent from here, by turn. They show at once, before the cards are read back.
   * @type {Map<number, Draw>}
   */
  const sent = new Map();
  /** @type {{kept?: string, changing?: number}} */
  let step = {};
  let sending = Promise.resolve();

  /** @param {typeof step} next */
  function go(next) {
    step = next;
    session.changed();
  }

  function drawsSoFar() {
    const hand = handOf(session.game, number());
    const holding = hand && holdingOf(session, hand, seat);
    /** @type {Draw[]} */
    const draws = [...(holding?.draws ?? [])];
    for (const [turn, draw] of sent) {
      const isRead = draws[turn]?.kept === draw.kept && draws[turn].discarded === draw.discarded;
      if (isRead) sent.delete(turn);
      else draws[turn] = draw;
    }
    const recorded = hand?.draws?.filter((draw) => draw.seat === seat).length ?? 0;
    return draws.length < recorded ? undefined : draws;
  }

  /** @type {(turn: number, draw: Draw) => void} */
  function send(turn, draw) {
    // The non-dealer makes the odd draws.
    const path = `/hands/${number()}/draws/${2 * turn + (seat === dealer ? 2 : 1)}`;
    const isCorrection = step.changing !== undefined;
    sent.set(turn, draw);
    go({});
    const sendOne = async () => {
      if (sent.get(turn) !== draw) return;
      try {
        await putNow(session, path, { seat, ...draw }, isCorrection);
      } catch (error) {
        for (const later of [...sent.keys()]) if (later >= turn) sent.delete(later);
        go({});
        throw error;
      }
    };
    sending = sending.then(() => attempt(`Draw ${turn + 1} was not saved`, sendOne));
  }

  /** @param {Draw[]} draws */
  function chooseDraw(draws) {
    openMenu(
      "Which draw was wrong?",
      draws.map(({ kept, discarded }, turn) => [
        `${turn + 1}. Kept the ${cardName(kept)}${discarded ? `, not the ${cardName(discarded)}` : ""}`,
        () => go({ changing: turn }),
      ]),
    );
  }

  const title = session.seat === seat ? "Your draws" : `${nameOf(game, seat)}'s draws`;
  openLiveDialog(title, (close) => {
    const draws = drawsSoFar();
    if (!draws) return h("p", "Fetching the draws so far.");
    const { kept, changing } = step;
    const turn = changing ?? draws.length;
    const isDone = turn >= size;
    const others = draws.filter((_, at) => at !== turn);
    const seen = others.flatMap((draw) => [draw.kept, draw.discarded]);
    /** @param {string} card */
    const tap = (card) => {
      if (kept && kept !== card) send(turn, { kept, discarded: card });
      else go({ changing, kept: kept ? undefined : card });
    };
    const question = `Draw ${turn + 1} of ${size}: the card ${kept ? "discarded" : "kept"}?`;
    /** @type {(text: string, onclick: (() => void) | false | "" | undefined) => HTMLElement} */
    const button = (text, onclick) =>
      h("button", { disabled: !onclick, onclick: onclick || null }, text);
    const keptCards = others.map((draw) => draw.kept);
    return [
      fan("The cards kept", sorted(game.rules, keptCards)),
      h("div.prompt", h("p.clip", { "aria-live": "polite" }, isDone ? "All drawn" : question)),
      deck(game.rules, tap, (card) => ({
        barred: isDone || seen.includes(card),
        chosen: card === kept,
      })),
      h(
        "div.row",
        button("Change a draw", draws.length > 0 && (() => chooseDraw(draws))),
        isDone
          ? h("button.primary", { onclick: close }, "Done")
          : button("Discard not seen", kept && (() => send(turn, { kept }))),
      ),
    ];
  });
}
