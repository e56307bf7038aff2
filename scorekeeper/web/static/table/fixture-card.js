// A fixture as its own players see it: the sides, where it stands, and what they can do.

/** @import { Fixture, OldPairing } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */

import { winnerOf } from "../season/fixtures.js";
import { openLateReport } from "../season/results.js";
import { tableActions } from "../season/table-actions.js";
import { disputeText, gamesText, peopleOf, roundName, tableName } from "../season/words.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { dotted, points } from "../shared/words.js";

/** @type {Record<string, string>} */
const STATES = {
  waiting: "This game is waiting for another to end.",
  in_progress: "This game is being scored. Any phone at the table can join in.",
  abandoned: "This game was abandoned. It can be taken up again on the score pad.",
  finished: "The result is in, and counts in the standings.",
  disputed: "The result is out of the standings until the organiser settles it.",
  bye: "There is no game to play in this round.",
  walkover: "A side has withdrawn, so this game need not be played.",
  cancelled: "This game is not to be played.",
};
/** @type {Record<string, string>} */
const OLD_PAIRING_STATES = {
  unreported: "This table was drawn again. If you played the game, its score can still be sent.",
  pending: "Your score is with the organiser, who will decide whether it counts.",
  counted: "The organiser has counted this result.",
  dismissed: "The organiser has decided not to count this result.",
};

/**
 * @param {(OldPairing["sides"][0] & {wins?: number})[]} sides
 * @param {number} [winner]
 */
function sidesCard(sides, winner) {
  const lines = sides.map((side, at) => {
    const figure = side.wins ?? side.total;
    return h(
      `div.table-side.side-${at}`,
      h("div", h("h3", h("bdi", side.name)), h("p.hint", peopleOf(side))),
      at === winner && h("span.tag.live", "Won"),
      h("p.big", side.forfeit ? h("small", "Forfeit") : figure !== undefined && points(figure)),
    );
  });
  return h("div.card.sides", lines);
}

/** @param {Fixture} fixture */
function stateText({ status, settled, best_of, waiting_for_table }) {
  if (waiting_for_table) return "Your table will show here as soon as one is free.";
  if (settled && status === "finished") return "The organiser has settled this result.";
  return best_of && status === "in_progress" ? "" : STATES[status];
}

/**
 * Builds a fixture's sides, its state and its buttons.
 * @param {League} league
 * @param {Fixture} fixture
 * @param {{back: string, ownSide?: number}} page As for `tableActions`.
 */
export function fixtureCard(league, fixture, page) {
  const texts = [gamesText(fixture), stateText(fixture)].filter(Boolean);
  const buttons = tableActions(league, fixture, page).map(({ text, run, kind }) =>
    action(text, run, "button", { class: kind, "data-key": text }),
  );
  return [
    sidesCard(fixture.sides, winnerOf(fixture)),
    h(
      "div.stack.tight.state",
      { role: "status" },
      fixture.dispute && h("p.notice", disputeText(fixture)),
      texts.map((text) => h("p", text)),
    ),
    buttons,
  ];
}

/**
 * Builds a pairing that was drawn away, with the button that sends its score to the organiser.
 * @param {League} league
 * @param {OldPairing} pairing
 */
export function oldPairingCard(league, pairing) {
  const report = () => openLateReport(league, pairing);
  return h(
    "section.stack.tight",
    { "data-key": `old ${pairing.fixture_id}` },
    h("h2.label", dotted("Drawn again", roundName(pairing), tableName(pairing))),
    sidesCard(pairing.sides, pairing.winner),
    h("p", { role: "status" }, OLD_PAIRING_STATES[pairing.status]),
    pairing.status === "unreported" && action("We played it: send the score", report),
  );
}
