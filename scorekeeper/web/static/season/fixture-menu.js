// What can be done with one fixture, from the event's page.

/** @import { Fixture } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */
/** @import { MenuItem } from "../shared/actions.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { ask, openRenewableLink, readTime, timeInput } from "../league/inputs.js";
import { newRefusal } from "../league/refusals.js";
import { route } from "../league/session.js";
import { scoreLines } from "../league/widgets.js";
import { openMenu } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, numberInput } from "../shared/forms.js";
import { shareCard } from "../shared/share.js";
import { dotted } from "../shared/words.js";
import { tableLink } from "../table/access.js";
import { openSwap, swapPartners } from "./entrant-changes.js";
import { winnerOf } from "./fixtures.js";
import { openLineups } from "./lineups.js";
import { correctionItems, disputeItems } from "./results.js";
import { readFixtures } from "./shown-stage.js";
import { tableActions } from "./table-actions.js";
import { disputeText, gamesText, peopleOf, roundName, startText, tableName } from "./words.js";

/**
 * @param {ShownStage} shown
 * @param {Fixture} fixture
 */
export async function openFixtureMenu(shown, fixture) {
  const { league, stage } = shown;
  const { sides, dispute, clash } = fixture;
  const mayCredit = league.isAdmin && stage.format === "rotating_partners";
  const actions = tableActions(league, fixture, { back: "Back to the event", mayCredit });
  const hasSubstitute = sides.some(({ lineup }) => lineup);
  const details = [
    startText(fixture),
    gamesText(fixture),
    ...sides.map((side) => peopleOf(side) && `${side.name}: ${peopleOf(side)}`),
  ];
  openMenu(
    dotted(roundName(fixture), tableName(fixture)),
    [
      ...disputeItems(league, fixture),
      ...actions.map(({ text, run }) => /** @type {const} */ ([text, run])),
      ...correctionItems(league, fixture),
      mayCredit &&
        hasSubstitute &&
        fixture.game_id && ["Say who is credited", () => openLineups(league, fixture, true)],
      ...(league.isAdmin ? await arrangingItems(shown, fixture) : []),
    ],
    h("div.card", scoreLines(sides, winnerOf(fixture))),
    h(
      "div",
      details.filter(Boolean).map((text) => h("p.hint", text)),
    ),
    dispute && h("p.notice", disputeText(fixture)),
    clash && h("p.notice", clash.text),
  );
}

/**
 * Lists the organiser's items for where a fixture is played, and by whom.
 * @param {ShownStage} shown
 * @param {Fixture} fixture
 * @returns {Promise<MenuItem[]>}
 */
async function arrangingItems(shown, fixture) {
  const { league, stage } = shown;
  const { status, round, game_id: hasStarted } = fixture;
  const isPast = stage.format === "swiss" && round < (stage.current_round ?? 0);
  const maySwap = ["scheduled", "bye"].includes(status) && stage.status !== "finished" && !isPast;
  const partners = maySwap
    ? swapPartners(stage, fixture, await readFixtures(shown, { round }))
    : [];
  const latest = fixture.games?.at(-1)?.number;
  return [
    partners.length > 0 && ["Swap with another table", () => openSwap(shown, fixture, partners)],
    ["waiting", "scheduled", "in_progress"].includes(status) && [
      "Change the table or time",
      () => openMove(league, fixture),
    ],
    (status === "scheduled" || hasStarted) && [
      "Show the table's link",
      () => openTableLink(shown, fixture),
    ],
    hasStarted && [
      latest ? `Have game ${latest} played again` : "Have it played again",
      () => confirmReplay(league, fixture, latest),
    ],
    stage.format === "manual" &&
      !hasStarted && ["Take it off the schedule", () => confirmRemoval(league, fixture)],
  ];
}

/**
 * @param {League} league
 * @param {Fixture} fixture
 * @param {number} [game] Its number in a match.
 */
function confirmReplay(league, { id, version }, game) {
  const path = game
    ? route("fixtures", id, "games", game, "result")
    : route("fixtures", id, "result");
  const text = "Its game is kept, but no longer counts. The table can then start afresh.";
  confirmThen("Have it played again?", text, "Set the game aside", () =>
    league.change("DELETE", path, undefined, { version }),
  );
}

/** @type {(league: League, fixture: Fixture) => void} */
function confirmRemoval(league, { id }) {
  const text = "If it is being played on paper, add it again to enter its score.";
  confirmThen("Take it off the schedule?", text, "Take it off", () =>
    league.change("DELETE", route("fixtures", id)),
  );
}

/**
 * Opens the form that moves a fixture, and warns if another game is there at that time.
 * @param {League} league
 * @param {Fixture} fixture
 */
export function openMove(league, fixture) {
  const path = route("fixtures", fixture.id);
  /** @param {{table?: number, starts_at: string}} typed */
  async function onSubmit({ table, starts_at }) {
    const body = { table, starts_at: readTime(starts_at, fixture.starts_at) };
    const moved = await league.change("PATCH", path, body);
    if (moved.warnings?.length) warn(moved, moved.warnings);
  }
  /** @type {(moved: Fixture, warnings: {text: string}[]) => Promise<void>} */
  async function warn(moved, warnings) {
    const content = warnings.map(({ text }) => h("p.notice", text));
    if (await ask("That table is taken", content, "Choose another", "Leave it there")) {
      openMove(league, moved);
    }
  }
  openForm(
    "Change the table or time",
    { action: "Save", onSubmit },
    field("Table", numberInput("table", fixture.table, { min: 1 })),
    field("Starts", timeInput("starts_at", fixture.starts_at)),
  );
}

/**
 * @param {ShownStage} shown
 * @param {Fixture} fixture
 */
async function openTableLink({ league, season, stage }, { id, round }) {
  const query = { season: season.id, stage: stage.name, round };
  const { items } = await league.list("/fixtures/tokens", query);
  const token = items.find((fixture) => fixture.id === id)?.token;
  if (!token) throw newRefusal("This game has been drawn again, so it has no link.");
  const hint = "It scores, reports or disputes this one game, and no other.";
  /** @param {string} token */
  const show = (token) => shareCard("This table", tableLink(league, { id, token }), hint);
  const renew = async () => (await league.change("POST", route("fixtures", id, "token"))).token;
  const text = "Renew it, so that the old card stops working";
  openRenewableLink("The table's link", token, show, [text, renew]);
}
