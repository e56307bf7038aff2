// What the pad keeps up with a game besides its document: open dialogs, and reads of other addresses.

/** @import { Session } from "../client/session.js" */
/** @import { Title } from "../shared/dialog.js" */
/** @import { Child } from "../shared/dom.js" */

import { NoSignal } from "../shared/api.js";
import { openDialog, retitleDialogs } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";

const RETRY_MS = 2000;

/**
 * Keeps some state for each game that the page shows, so that a rematch starts afresh.
 * @template State
 * @param {() => State} create
 * @returns {(session: Session) => State}
 */
export function perSession(create) {
  const states = new WeakMap();
  return (session) => {
    if (!states.has(session)) states.set(session, create());
    return states.get(session);
  };
}

/** @type {Map<Element, () => void>} */
const dialogs = new Map();

/**
 * Opens a dialog that is drawn again whenever the game changes.
 * @param {Title} title
 * @param {(close: () => void) => Child} content
 */
export function openLiveDialog(title, content) {
  const place = h("div.stack.live");
  return openDialog(title, (close) => {
    const draw = () => render(place, content(close));
    dialogs.set(place, draw);
    draw();
    return place;
  });
}

export function redrawDialogs() {
  retitleDialogs();
  for (const [place, draw] of dialogs) {
    if (place.isConnected) draw();
    else dialogs.delete(place);
  }
}

/** @type {(session: Session) => Map<string, {askedAt?: number, answer?: unknown, version?: number}>} */
const readsOf = perSession(() => new Map());

/**
 * Reads one of the game's addresses now, and keeps the answer for `latest`. Nothing is saved in the
 * browser, since the answer may be a player's cards.
 * @param {Session} session
 * @param {string} path
 */
export async function refresh(session, path) {
  const { version } = session.recorded;
  const read = readsOf(session).get(path) ?? {};
  readsOf(session).set(path, read);
  read.askedAt = version;
  const answer = await session.request("GET", path);
  if (version >= (read.version ?? 0)) Object.assign(read, { answer, version });
  session.changed();
}

/**
 * Returns the latest answer from one of the game's addresses, and asks again if the game has
 * changed since. The page is drawn again when the new one comes.
 * @param {Session} session
 * @param {string} path
 */
export function latest(session, path) {
  const { version } = session.recorded;
  if (readsOf(session).get(path)?.askedAt !== version && session.live !== false) {
    refresh(session, path).catch((error) => {
      if (error instanceof NoSignal) setTimeout(askAgain, RETRY_MS, session, path);
    });
  }
  const read = readsOf(session).get(path);
  return { answer: read?.answer, isCurrent: read?.version === version };
}

/** @type {(session: Session, path: string) => void} */
function askAgain(session, path) {
  delete readsOf(session).get(path)?.askedAt;
  session.changed();
}

/**
 * Sends an entry that cannot be queued: a new one, or one in place of what is recorded.
 * @type {(session: Session, path: string, body: object, isCorrection: boolean) => Promise<unknown>}
 */
export function putNow(session, path, body, isCorrection) {
  if (!isCorrection) return session.change("PUT", path, { body });
  return session.change("PUT", `${path}?correct=true`, { body, version: session.recorded.version });
}
