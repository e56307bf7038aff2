// The small buttons beside the cards, and what a seat's phone offers its player before play.

/** @import { Hand } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { MenuItem } from "../shared/actions.js" */
/** @import { GameInPlay } from "./turns.js" */

import { currentHand, DUMMY, hasDummy, nameOf } from "../client/table.js";
import { action, openMenu } from "../shared/actions.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { absorbDoubleTap } from "../shared/double-tap.js";
import { fan, sorted } from "./deck.js";
import { hasDraft, openDraft } from "./draft.js";
import {
  changePass,
  claimMisdeal,
  enterCards,
  forgetCards,
  holdingOf,
  privateEntries,
} from "./holding.js";
import { playsSoFar, takeBack } from "./plays.js";
import { openTricks } from "./tricks-list.js";
import { hasBegun, hasLooked, isPlayable, passOf } from "./turns.js";

const SCORERS_HINT =
  "Once the bids are in, tap the cards as they fall, and the hand scores itself.";
const PLAYERS_HINT = "Enter your cards, and this phone shows which you may play.";
const ASK_THE_SCORER =
  "Ask the scorer to tap Forget cards. Your cards, or a pass, can then be entered again.";

/**
 * Shows one row of the buttons that this phone can use now.
 * @type {(session: Session, game: GameInPlay, ...more: MenuItem[]) => HTMLElement}
 */
export function tools(session, game, ...more) {
  const hand = currentHand(game);
  const { seat, mayScore } = session;
  const mayEnterDummy = hasDummy(game) && hasBegun(game) && (mayScore || hand.declarer === seat);
  /** @type {MenuItem[]} */
  const offered = [
    ...(mayScore ? scorersTools(session, game, hand) : []),
    ...(seat === undefined ? [] : playersTools(session, game, hand, seat)),
    mayEnterDummy &&
      !hasLooked(hand, DUMMY) && ["Enter the dummy", () => enterCards(session, game, DUMMY)],
    ...more,
  ];
  /** @type {(text: string, run: () => unknown) => HTMLElement} */
  const inPlay = (text, run) =>
    action(text, run, "button.quiet", { "data-key": text, disabled: !hasBegun(game) });
  return h(
    "div.tools",
    // These two are there from the first lead, so that they never move.
    isPlayable(game) && [
      mayScore &&
        inPlay("Take back", () => {
          absorbDoubleTap();
          return takeBack(session, game);
        }),
      inPlay("All tricks", () => openTricks(session, hand.number)),
    ],
    offered.map((item) =>
      item ? action(item[0], item[1], "button.quiet", { "data-key": item[0] }) : null,
    ),
  );
}

/** @type {(session: Session, game: GameInPlay, hand: Hand) => MenuItem[]} */
function scorersTools(session, game, hand) {
  const chooseDrafter = () =>
    openMenu(
      "Whose draws?",
      game.players.map(({ seat }) => [nameOf(game, seat), () => openDraft(session, game, seat)]),
    );
  const hasMisdeals = game.rules.misdeal !== "never";
  return [
    hasDraft(game) && !hasBegun(game) && ["Enter the draft", chooseDrafter],
    hasMisdeals && !hasBegun(game) && ["Misdeal", () => claimMisdeal(session, game)],
    privateEntries(game, hand).length > 0 && [
      "Forget cards",
      () => forgetCards(session, game, hand),
    ],
  ];
}

/** @type {(session: Session, game: GameInPlay, hand: Hand, seat: number) => MenuItem[]} */
function playersTools(session, game, hand, seat) {
  const draft = () => openDraft(session, game, seat);
  const holding = holdingOf(session, hand, seat);
  const hasPlayed = playsSoFar(session, game).some((play) => play.seat === seat);
  const isKnown = hand.seats[seat].cards_known;
  if (!hasLooked(hand, seat)) {
    return [
      hasDraft(game) && !hasBegun(game) && ["Enter my draws", draft],
      ["Enter my cards", () => enterCards(session, game, seat)],
    ];
  }
  if (!holding) return [];
  const pass = passOf(hand, seat);
  const mayChangePass = pass && (pass.recorded ? !hasPlayed : hasBegun(game));
  return [
    holding.draws
      ? !(isKnown && hasPlayed) && [isKnown ? "Change my draws" : "Go on drawing", draft]
      : !hasPlayed && ["Change my cards", () => enterCards(session, game, seat, holding.dealt)],
    mayChangePass && [
      pass.recorded ? "Change my pass" : "Enter my pass",
      () => changePass(session, game, holding, pass),
    ],
    hasPlayed && ["Wrong cards?", () => openDialog("Wrong cards?", () => h("p", ASK_THE_SCORER))],
    holding.may_claim_misdeal && ["Claim a misdeal", () => claimMisdeal(session, game)],
  ];
}

/**
 * Shows what stands above the bids: a player's own cards to bid on, or how to enter them.
 * @type {(session: Session, game: GameInPlay) => HTMLElement}
 */
export function beforePlay(session, game) {
  const holding = holdingOf(session, currentHand(game), session.seat);
  return h(
    "div.before-play",
    holding ? fan("Your cards", sorted(game.rules, holding.cards)) : hint(session),
    tools(session, game),
  );
}

/** @param {Session} session */
function hint({ seat, mayScore }) {
  if (seat === undefined) return mayScore && h("p.hint", SCORERS_HINT);
  return h("p.hint", PLAYERS_HINT);
}
