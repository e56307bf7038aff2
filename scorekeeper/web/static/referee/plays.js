// The cards that have been played: knowing which have gone, and taking the last one back.

/** @import { HandWithTricks, Play } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { Refusal } from "../shared/faults.js" */
/** @import { GameInPlay } from "./turns.js" */

import { same } from "../client/scoring/input.js";
import { latest } from "../pad/live.js";

const MAY_STAND = ["must_follow_suit", "spades_not_broken", "must_lead_lowest_club"];

/**
 * Whether the scorer can record a refused card as having really been played.
 * @type {(session: Session, problem: Pick<Refusal, "code">) => boolean}
 */
export const mayStand = (session, { code = "" }) => session.mayScore && MAY_STAND.includes(code);

/**
 * Returns a hand with all its tricks, kept up with the game.
 * @type {(session: Session, number: number) => HandWithTricks | undefined}
 */
export const handWithTricks = (session, number) =>
  /** @type {HandWithTricks | undefined} */ (latest(session, `/hands/${number}`).answer);

/** @param {HandWithTricks} hand */
export const playsIn = (hand) => hand.tricks.flatMap(({ plays }) => plays);

/**
 * Lists the plays of the current hand, in order. The game shows only the last two tricks, so the
 * rest are fetched, and saved for when there is no signal.
 * @type {(session: Session, game: GameInPlay) => Play[]}
 */
export function playsSoFar(session, game) {
  const { hand, play = 1 } = game.next;
  if (play === 1) return [];
  const { next } = session.recorded;
  const shown = next?.hand === hand ? next : undefined;
  const fetched = shown?.action === "play" ? handWithTricks(session, hand) : undefined;
  const { played } = session.saved;
  const known = [
    ...(played?.hand === hand ? played.plays : []),
    ...(fetched ? playsIn(fetched) : []),
    ...[shown, game.next].flatMap((step) =>
      [step?.last_trick, step?.trick].flatMap((trick) => trick?.plays ?? []),
    ),
  ];
  const plays = [...new Map(known.map((entry) => [entry.play, entry])).values()]
    .filter((entry) => entry.play < play)
    .sort((a, b) => a.play - b.play);
  if (!same(played, { hand, plays })) session.save({ played: { hand, plays } });
  return plays;
}

/** @type {(session: Session, game: GameInPlay) => Promise<unknown>} */
export async function takeBack(session, game) {
  const { hand, play = 1 } = game.next;
  if (!session.isSent && session.lastEntry?.effect.play) return session.undo();
  const path = `/hands/${hand}/plays/${play - 1}`;
  return session.change("DELETE", path, { version: session.recorded.version });
}
