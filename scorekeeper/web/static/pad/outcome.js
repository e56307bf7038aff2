// The end of a game: who won, how the evening stands, and the ways on to the next game.

/** @import { Game, Series } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { gameLink } from "../game/access.js";
import { endingText, winnerText } from "../game/phrases.js";
import { openRematch } from "../series/rematch.js";
import { isFixture, seriesOf, tally } from "../series/tally.js";
import { openToLeague } from "../series/to-league.js";
import { action } from "../shared/actions.js";
import { NoSignal } from "../shared/api.js";
import { confirmThen } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import { icon } from "../shared/icons.js";

/**
 * The way back that the page which opened the game has left. A fixture is played only `once`.
 * @typedef {{href: string, label: string, once?: boolean}} WayBack
 */

const PART_OF_EVENT = "This game is part of an event. Your own link or card has your next game.";

/** @type {(session: Session, game: Game) => HTMLElement} */
export function outcomeCard(session, game) {
  const from = /** @type {WayBack | undefined} */ (session.saved.from);
  const isOnce = isFixture(session);
  const series = isOnce ? undefined : seriesOf(session);
  // Until the server has this result, its tally is one game behind.
  const isCounted = series?.games.at(-1)?.outcome?.winner === game.outcome?.winner;
  const playOn = () => session.change("PATCH", "", { body: { status: "in_progress" } });
  return h(
    "section.outcome.card.stack",
    icon("spade"),
    h("h2", game.outcome ? winnerText(game) : "This game was abandoned"),
    game.outcome && h("p.hint", endingText(game)),
    // The tally arrives later. Its place is kept, so that no button moves under a thumb.
    !isOnce && h("div.tally-place", isCounted && tally(series)),
    session.mayScore && !game.outcome && action("Play on", playOn, "button.primary"),
    isOnce ? !from && h("p", PART_OF_EVENT) : nextGameButtons(session, game, series),
    h(
      "div.row",
      game.outcome && action("Picture", () => openPicture(session)),
      from
        ? h("a.button", { href: from.href, class: from.once && "primary" }, from.label)
        : h("a.button", { href: "/" }, "New game"),
    ),
  );
}

/** @param {Session} session */
function openPicture(session) {
  if (session.live === false) throw new NoSignal();
  location.assign(gameLink("/picture", session.access));
}

/** @type {(session: Session, game: Game, series?: Series) => (HTMLElement | false)[]} */
function nextGameButtons(session, game, series) {
  const main = game.outcome ? "button.primary" : "button";
  const onward =
    Boolean(game.rematch_id) && action("Go to the next game", () => goOn(session), main);
  if (!session.mayScore) return [onward];
  const hasLeagueToken = session.access.token.startsWith("league_");
  const isInLeague = hasLeagueToken || series?.games.at(-1)?.in_league;
  const changeTable = () => openRematch(session, game);
  const toLeague = () => openToLeague(session, game);
  const more = [
    !onward && (hasLeagueToken || !isInLeague) && action("Change the table", changeTable),
    !isInLeague && action("Add to a league", toLeague),
  ].filter(Boolean);
  return [
    onward || action("Rematch", () => session.rematch(), main),
    more.length > 0 && h("div.row", more),
  ];
}

/**
 * Follows the rematch. If that has been erased, the scorer may start another.
 * @param {Session} session
 */
async function goOn(session) {
  try {
    await session.followRematch();
  } catch (error) {
    if (!(session.mayScore && isRefusal(error) && error.code === "not_found")) throw error;
    confirmThen("The next game was erased", "Start another?", "Rematch", () => session.rematch());
  }
}
