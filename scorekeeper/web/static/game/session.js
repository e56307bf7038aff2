// The client, as a page uses it: tied to the browser's storage, signal, visibility and address.

/** @import { GameInput } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { Client } from "../client/client.js";
import { closeDialogs } from "../shared/dialog.js";
import { DEAD_LINK, showIncompleteLink, showMessage, showUnopened } from "../shared/frame.js";
import { fragment, restartOnNewLink } from "../shared/links.js";
import { store } from "../shared/storage.js";
import { count } from "../shared/words.js";
import { accessFrom, gameLink, startLink, takeStart } from "./access.js";

const WHY_DEAD = "The game was erased, or its links were renewed. Ask for a new link or code.";
const NOT_CREATED =
  "It is to a game that was started with no signal, so it opens only on the phone that started " +
  "it. Once that phone has a signal, ask for a link from Share.";

export const client = new Client({ storage: store });

// A hidden tab lets go of its streams, because a browser has only six connections to a server.
const matchVisibility = () => (document.hidden ? client.pause() : client.resume());
document.addEventListener("visibilitychange", matchVisibility);
addEventListener("online", matchVisibility);
matchVisibility();

/**
 * Starts a game, with or without a signal, and opens it on the pad.
 * @param {GameInput} request
 * @param {{createKey?: string}} [options]
 */
export async function startGame(request, options) {
  const session = await client.start(request, options);
  location.assign(startLink(session));
}

/**
 * Opens the game that the page's link names, and calls `draw` whenever there is news of it. After
 * a rematch `draw` gets that game's session, with no reload.
 * @param {(session: Session) => void} draw
 * @param {{alwaysFollow?: boolean}} [options] Move on even to a rematch that began before now.
 */
export function openGame(draw, { alwaysFollow = false } = {}) {
  restartOnNewLink();
  const access = accessFrom(fragment());
  if (!access) return showIncompleteLink();
  takeStart(client, fragment());
  let shown = client.open(access);
  addEventListener("offline", () => shown.setLive(false));
  addEventListener("storage", () => shown.changed());
  const show = (/** @type {Session} */ session) => {
    if (session !== shown) closeDialogs();
    shown = session;
    if (fragment().game !== session.access.id) {
      history.replaceState(null, "", gameLink(location.pathname, session.access));
    }
    if (session.isDead) showDeadLink(session);
    else if (session.isReady) draw(session);
    else if (session.live === false) showUnopened("game");
  };
  shown.watch(show, { alwaysFollow: alwaysFollow || wasLeftOn(shown) });
}

/**
 * Whether this tab is coming back to a game that had no rematch when it was last seen. A phone
 * reloads a tab that it has put to sleep, and that is not someone opening an old game on purpose.
 * @param {Session} session
 */
function wasLeftOn(session) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const hadRematch = session.saved.rematch || (session.isReady && session.recorded.rematch_id);
  return visit?.type !== "navigate" && session.isReady && !hadRematch;
}

/** @param {Session} session */
function showDeadLink(session) {
  if (!session.isCreated) return showMessage("This link does not work here", NOT_CREATED);
  const unsent = session.outbox.writes.length;
  const kept = `This phone keeps ${count(unsent, "entry", "entries")} to send with it.`;
  showMessage(DEAD_LINK, unsent ? `${WHY_DEAD} ${kept}` : WHY_DEAD);
}
