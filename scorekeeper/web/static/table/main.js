// A table's own page, which the QR code on its card opens.

/** @import { League } from "../league/session.js" */
/** @import { Shown } from "./polled-page.js" */

import { sendBacklog } from "../game/backlog.js";
import { route } from "../league/session.js";
import { isToPlay } from "../season/fixtures.js";
import { roundName, startText, tableName } from "../season/words.js";
import { isDeadLink } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { showIncompleteLink } from "../shared/frame.js";
import { fragment } from "../shared/links.js";
import { dotted } from "../shared/words.js";
import { entrantLink, ownEntries } from "./access.js";
import { fixtureCard, oldPairingCard } from "./fixture-card.js";
import { startPolledPage } from "./polled-page.js";

/** @type {[string, string]} */
const DEAD_LINK = [
  "This card no longer works",
  "The game was drawn again, or its link was renewed. If you played it, take the score to the " +
    "organiser.",
];
const WHERE_NEXT = "For your next table, scan your own card or ask the organiser.";

const { league: id, fixture: fixtureId, table: token } = fragment();

sendBacklog();
if (id && fixtureId && token) {
  startPolledPage({ id, role: "table", token }, read, { what: "table", deadLink: DEAD_LINK });
} else {
  showIncompleteLink();
}

/**
 * Reads the fixture or, if a redraw has ended this card, the pairing that it was for.
 * @param {League} league
 * @returns {Promise<Shown>}
 */
async function read(league) {
  try {
    const fixture = await league.get(route("fixtures", fixtureId));
    return {
      title: dotted(tableName(fixture), roundName(fixture)),
      about: dotted(fixture.league_name, fixture.season_name, fixture.group, startText(fixture)),
      content: [
        fixtureCard(league, fixture, { back: "Back to the table" }),
        !isToPlay(fixture) && whereNext(league, fixture.season_id),
      ],
    };
  } catch (error) {
    if (!isDeadLink(error)) throw error;
    const old = await league.get(route("fixtures", fixtureId, "late_results")).catch((other) => {
      throw other.status ? error : other;
    });
    return {
      title: dotted(tableName(old), roundName(old)),
      about: dotted(old.league_name, old.season_name),
      content: [oldPairingCard(league, old), whereNext(league, old.season_id)],
    };
  }
}

/**
 * Leads on to the players' own page, if this phone has opened it.
 * @param {League} league
 * @param {string} season
 */
function whereNext(league, season) {
  const links = ownEntries(season).map(({ name, token, number }) => {
    const href = entrantLink(league, season, token, number);
    return h("a.button", { href }, "Next for ", h("bdi", name));
  });
  return links.length ? links : h("p.hint", WHERE_NEXT);
}
