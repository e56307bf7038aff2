// Which tab the pad shows. A player's phone is led to the cards when they are wanted.

/** @import { Game } from "../client/openapi.js" */

import { currentHand, DUMMY, hasDummy } from "../client/table.js";
import { hasBegun, passOf } from "../referee/turns.js";

/** @typedef {"hand" | "cards" | "ledger"} Tab */
/** @typedef {{tab?: Tab, followed?: string}} Tabs `followed` is the last call that was answered. */

/**
 * Whether a seat has a card to play or to pass.
 * @type {(game: Game, seat: number | undefined) => boolean}
 */
export function isWanted(game, seat) {
  if (!game.next || seat === undefined) return false;
  const hand = currentHand(game);
  const { action, seat: turn } = game.next;
  if (action === "pass")
    return Boolean(hand.seats[seat].cards_known) && passOf(hand, seat)?.recorded === false;
  const player = hasDummy(game) && turn === DUMMY ? hand.declarer : turn;
  return action === "play" && player === seat;
}

/**
 * Chooses the tab. Everyone but the scorer is taken from the Hand tab to the cards once a hand: a
 * player as soon as they can be played, and a watcher at the first. A player is taken there again
 * at each of their turns. Nobody is taken from the ledger.
 * @type {(state: Tabs, game: Game, who: {mayScore: boolean, seat?: number}) => Tabs & {tab: Tab}}
 */
export function nextTab(state, game, { mayScore, seat }) {
  const { next } = game;
  const isRefereed = next?.action === "play" || next?.action === "pass";
  const tab = state.tab ?? (isRefereed ? "cards" : "hand");
  const isCalled = seat === undefined ? hasBegun(game) : isRefereed;
  if (!next || mayScore || !isCalled) return { ...state, tab };
  const turn = isWanted(game, seat) ? `${next.action} ${next.play}.` : "";
  const isNews = !state.followed?.startsWith(`${next.hand}:${turn}`);
  if (!isNews) return { ...state, tab };
  return { tab: tab === "hand" ? "cards" : tab, followed: `${next.hand}:${turn}` };
}
