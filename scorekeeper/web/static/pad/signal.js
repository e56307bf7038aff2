// What the pad says about entries and games that the server does not have yet.

/** @import { Session } from "../client/session.js" */

import { sessionBefore } from "../client/creation.js";
import { gameLink } from "../game/access.js";
import { action } from "../shared/actions.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, textInput } from "../shared/forms.js";
import { count } from "../shared/words.js";

/**
 * Builds the content of the banner under the totals, or null if all is well.
 * @param {Session} session
 */
export function signalText(session) {
  const question = creationQuestion(session) ?? earlierClash(session);
  if (question || !session.isOffline) return question ?? null;
  // Without a service worker, as on plain HTTP, a reload needs the server. iOS gives no warning.
  const caution = navigator.serviceWorker?.controller ? "" : " Don't reload.";
  return `No signal. ${unsentText(session)}${caution}`;
}

/**
 * Has the browser ask before a reload that could leave entries out of reach, or lose them.
 * @param {Session} session
 */
export function guardUnsent(session) {
  const isAtRisk = !navigator.serviceWorker?.controller || !session.outbox.isSaved;
  window.onbeforeunload = session.isOffline && !session.isSent && isAtRisk ? () => true : null;
}

/** @param {Session} session */
function unsentText({ outbox, isSent, mayScore }) {
  if (isSent) return mayScore ? "You can keep scoring." : "Reconnecting.";
  const unsent = outbox.writes.length;
  const what = unsent ? count(unsent, "entry", "entries") : "This game is";
  return `${what} ${outbox.isSaved ? "saved here, not sent yet" : "waiting; keep this page open"}.`;
}

/**
 * Asks what a person must decide before a game begun offline can be created.
 * @param {Session} session
 */
function creationQuestion(session) {
  const problem = session.creationProblem;
  if (!problem) return undefined;
  /** @type {(text: string, isSameGame?: boolean) => HTMLElement} */
  const answer = (text, isSameGame) => action(text, () => session.createAgain({ isSameGame }));
  if (problem.code === "rematch_exists") {
    const answers = [answer("It is the same game", true), answer("It is another game", false)];
    return [h("p", problem.detail), h("div.row", answers)];
  }
  if (problem.status === 401) {
    const enter = action("Enter the key", () => askForKey(session));
    return [h("p", "This game is saved here. The server needs its key to take it."), enter];
  }
  const isRematch = session.saved.creation?.rematchOf;
  return [
    h("p", `This game is saved here, but the server has not taken it. ${problem.detail}`),
    h("div.row", answer("Try again"), isRematch && answer("Send it as a new game", false)),
  ];
}

/** @param {Session} session */
function askForKey(session) {
  const secret = textInput("create_key", "", { type: "password", required: true });
  const onSubmit = () => session.createAgain({ createKey: secret.value.trim() });
  const hint = "Whoever runs the server has it.";
  openForm("This server's key", { action: "Send the game", onSubmit }, field("Key", secret, hint));
}

/**
 * Builds a notice of a clash in an earlier game, if there is one. A rematch is sent after the games
 * before it, so a clash in one of those must be seen from here.
 * @param {Session} session
 * @returns {HTMLElement | undefined}
 */
function earlierClash(session) {
  const access = session.saved.creation?.rematchOf;
  if (!access) return undefined;
  const before = sessionBefore(session.client, access);
  if (!before.outbox.blocked && !before.creationProblem) return earlierClash(before);
  const link = h("a", { href: gameLink("/pad", before.access) }, "Open it");
  return h("p", "This game will be sent once an earlier game has been put right. ", link);
}
