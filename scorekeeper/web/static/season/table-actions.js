// What those at a table can do with its fixture, whichever page shows it.

/** @import { Fixture } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */

import { openOnPad } from "../league/pad.js";
import { route } from "../league/session.js";
import { finishedGames, hasOpenGame, isToPlay, nextGameNumber } from "./fixtures.js";
import { openLineups } from "./lineups.js";
import { openDispute, openReport } from "./results.js";

/** @typedef {{text: string, run: () => unknown, kind?: "primary" | "quiet"}} TableAction */

/**
 * Lists what this link can do with a fixture now, and nothing that would be refused.
 * @param {League} league
 * @param {Fixture} fixture
 * @param {object} page
 * @param {string} page.back The words on the score pad's way back.
 * @param {number} [page.ownSide] The side of whoever holds the link, if that is known.
 * @param {boolean} [page.mayCredit] Whether the result can go to a substitute.
 * @returns {TableAction[]}
 */
export function tableActions(league, fixture, { back, ownSide, mayCredit }) {
  const { status, source, settled, locked, game_id: gameId, best_of: isMatch } = fixture;
  const from = { href: location.href, label: back, once: true };
  const mayChange = league.isAdmin || (league.mayScore && !settled && !locked);
  const game = `game ${nextGameNumber(fixture)}`;

  /** Starts the fixture's game. A second phone at the table gets the same one. */
  async function start() {
    const { id, tokens } = await league.send("POST", route("fixtures", fixture.id, "start"));
    openOnPad({ id, role: "score", token: tokens?.score ?? league.access.token }, from);
  }

  /** Opens the latest game. Starting one would open a match's next. */
  function reopen() {
    if (mayChange && hasOpenGame(fixture)) return start();
    const { token } = league.access;
    return openOnPad({ id: gameId ?? "", role: mayChange ? "score" : "watch", token }, from);
  }

  const mayPlay = isToPlay(fixture) && (mayChange || (league.mayScore && !hasOpenGame(fixture)));
  const hasResult = status === "finished" || finishedGames(fixture).length > 0;
  const isLeagueLink = league.isLoaded;
  /** @type {(TableAction | false)[]} */
  const actions = [
    mayPlay &&
      !hasOpenGame(fixture) && {
        text: isMatch ? `Start scoring ${game}` : "Start scoring",
        run: start,
        kind: "primary",
      },
    source === "scored" && {
      text: mayChange ? "Open the score pad" : "Watch the game",
      run: reopen,
      kind: hasOpenGame(fixture) ? "primary" : undefined,
    },
    mayPlay && {
      text: isMatch
        ? `Report ${game}`
        : isLeagueLink
          ? "Enter the result or a no-show"
          : "Report the final score",
      run: () => openReport(league, fixture),
    },
    league.mayScore &&
      status === "walkover" && {
        text: "It was played: report the score",
        run: () => openReport(league, fixture),
      },
    mayPlay &&
      status === "scheduled" && {
        text: "Seat a substitute",
        run: () => openLineups(league, fixture, mayCredit),
        kind: "quiet",
      },
    mayChange &&
      !league.isAdmin &&
      hasResult &&
      !fixture.dispute && {
        text: "Dispute the result",
        run: () => openDispute(league, fixture, ownSide),
      },
  ];
  return actions.filter((action) => action !== false);
}
