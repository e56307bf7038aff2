// What a table needs only now and then.

/** @import { Game } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { RuleValues } from "../shared/house-rules.js" */

import { reportOf } from "../client/report.js";
import { currentHand } from "../client/table.js";
import { playerNames, trackHand } from "../game/names.js";
import { forgetGame } from "../game/recent.js";
import { openMenu } from "../shared/actions.js";
import { download } from "../shared/api.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";
import { changedRules, fetchRules, ruleFields } from "../shared/house-rules.js";
import { openNames, openSubstitution } from "./people.js";
import { startRuling } from "./ruling.js";
import { openHistory } from "./undo.js";

/** @typedef {(session: Session, game: Game) => unknown} Command */

/** @param {Session} session */
export function openGameMenu(session) {
  const { game, mayScore } = session;
  const inPlay = mayScore && Boolean(game.next);
  /** @type {[boolean, string, Command][]} */
  const items = [
    [inPlay || (mayScore && Boolean(game.outcome)), "Make a ruling", startRuling],
    [inPlay, "Change the dealer", changeDealer],
    [inPlay, "Seat a substitute", openSubstitution],
    [mayScore, "Change names", openNames],
    [mayScore, "Correct the house rules", correctRules],
    [true, "History", openHistory],
    [true, "Download the score sheet", saveSheet],
    [inPlay, "Abandon the game", abandon],
    [mayScore, "Erase the game", erase],
  ];
  openMenu(
    "This game",
    items.map(([isOffered, text, run]) => isOffered && [text, () => run(session, session.game)]),
    h("p.hint", game.rules_summary),
  );
}

/** @type {(session: Session, game: Game) => void} */
function changeDealer(session, game) {
  const hand = currentHand(game);
  const { now, name } = trackHand(session, hand);
  /** @param {{dealer: number}} chosen */
  const onSubmit = ({ dealer }) => session.correct(now(), { ...reportOf(game, now()), dealer });
  const dealer = field("Dealer", select("dealer", [...playerNames(game).entries()], hand.dealer));
  openForm(() => `Who deals ${name()}?`, { action: "Save", onSubmit }, dealer);
}

/** @type {(session: Session, game: Game) => Promise<void>} */
async function correctRules(session, game) {
  const { items } = await fetchRules(game.variant, game.preset);
  /** @param {{rules: RuleValues}} typed */
  const onSubmit = ({ rules }) => {
    const body = { rules: changedRules(rules, game.rules) };
    return session.change("PATCH", "", { body, version: session.recorded.version });
  };
  openForm(
    "House rules",
    { action: "Save and rescore", onSubmit },
    h("p.notice", "Every hand so far is scored again by the new rules."),
    ruleFields(items, game.rules),
  );
}

/** @type {(session: Session, game: Game) => Promise<void>} */
function saveSheet(session, game) {
  const name = `spades-${game.played_at.slice(0, "yyyy-mm-dd".length)}.csv`;
  return download(`${session.path}/export.csv`, session.access.token, name);
}

/** @type {(session: Session, game: Game) => void} */
function abandon(session) {
  const stop = () => session.change("PATCH", "", { body: { status: "abandoned" } });
  const text = "Nobody wins. You can take it up again later.";
  confirmThen("Abandon the game?", text, "Abandon it", stop);
}

/** @type {(session: Session, game: Game) => void} */
function erase(session) {
  const warning = "The game and its history are erased for everyone. This cannot be undone.";
  confirmThen("Erase the game?", warning, "Erase it", async () => {
    await session.request("DELETE", "");
    forgetGame(session.access.id);
    location.replace("/");
  });
}
