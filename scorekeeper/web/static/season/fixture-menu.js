// What can be done with one fixture, from the event's page.

import { readTime, timeInput } from "../league/inputs.js";
import { openLeagueGame } from "../league/pad.js";
import { route } from "../league/session.js";
import { dotted, scoreLines } from "../league/widgets.js";
import { action, openMenu } from "../shared/actions.js";
import { confirmThen, openDialog, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, numberInput, select } from "../shared/forms.js";
import { shareCard } from "../shared/share.js";
import { tableLink } from "../table/access.js";
import {
  disputeItems,
  isUnfinished,
  KEEPS_HANDS,
  openDispute,
  openLineups,
  openReport,
  openResult,
  pathOf,
  startScoring,
} from "./results.js";
import { disputeText, peopleOf, roundName, startText, tableName } from "./words.js";

export function openFixtureMenu(event, fixture) {
  const { league } = event;
  const { status, sides, dispute, clash } = fixture;
  const hasHands = fixture.source === "scored";
  const isFresh = status === "scheduled";
  const items = [
    hasHands && [
      league.mayScore ? "Open the score pad" : "Watch the game",
      () => openLeagueGame(league, fixture.game_id, true),
    ],
    ...(league.mayScore
      ? [
          isFresh && ["Start scoring", () => startScoring(league, fixture, "Back to the event")],
          isUnfinished(fixture) && [
            "Enter the result or a no-show",
            () => openReport(league, fixture),
          ],
          isFresh && ["Seat a substitute", () => openLineups(league, fixture)],
          status === "finished" &&
            (league.isAdmin || !fixture.settled) && [
              "Correct the result",
              () => correct(league, fixture),
            ],
          status === "finished" &&
            !league.isAdmin &&
            !fixture.settled && ["Dispute the result", () => openDispute(league, fixture)],
        ]
      : []),
  ];
  const people = sides.map(
    (side) => peopleOf(side) && h("p.hint", `${side.name}: ${peopleOf(side)}`),
  );
  openMenu(
    dotted(roundName(fixture), tableName(fixture)),
    league.isAdmin
      ? [...disputeItems(league, fixture), ...items, ...arranging(event, fixture)]
      : items,
    h("div.card", scoreLines(sides, fixture.outcome?.winner)),
    h("div", fixture.starts_at && h("p.hint", startText(fixture)), people),
    dispute && h("p.notice", disputeText(fixture)),
    clash && h("p.notice", clash.text),
  );
}

function arranging(event, fixture) {
  const { league } = event;
  const { status } = fixture;
  return [
    ["scheduled", "bye"].includes(status) && [
      "Swap with another table",
      () => swap(event, fixture),
    ],
    ["waiting", "scheduled", "in_progress"].includes(status) && [
      "Change the table or time",
      () => move(league, fixture),
    ],
    (status === "scheduled" || fixture.game_id) && [
      "Show the table's link",
      () => share(event, fixture),
    ],
    fixture.game_id && ["Have it played again", () => replay(league, fixture)],
  ];
}

function correct(league, fixture) {
  const save = (body) =>
    league.change("PUT", `${pathOf(fixture, "result")}?correct=true`, body, {
      version: fixture.version,
    });
  openResult(fixture, "Correct the result", save, fixture.source === "scored" && KEEPS_HANDS);
}

function replay(league, fixture) {
  const text = "Its game is kept, but no longer counts. The table can then start afresh.";
  confirmThen("Have it played again?", text, "Set the game aside", () =>
    league.change("DELETE", pathOf(fixture, "result"), undefined, { version: fixture.version }),
  );
}

function move(league, fixture) {
  const onSubmit = ({ table, starts_at }) =>
    league.change("PATCH", pathOf(fixture), {
      table,
      starts_at: readTime(starts_at, fixture.starts_at),
    });
  openForm(
    "Change the table or time",
    { action: "Save", onSubmit },
    field("Table", numberInput("table", fixture.table, { min: 1 })),
    field("Starts", timeInput("starts_at", fixture.starts_at)),
  );
}

function swap({ league, season, stage }, { round, sides, group }) {
  const sits =
    ({ team_id, player_ids }) =>
    (side) =>
      team_id ? side.team_id === team_id : player_ids.every((id) => side.player_ids?.includes(id));
  const here = stage.field.filter((entrant) => sides.some(sits(entrant)));
  // With rotating partners, two at one table can change partners.
  const others = stage.field.filter(
    (each) =>
      each.group === group && (stage.format === "rotating_partners" || !here.includes(each)),
  );
  const choice = (label, at, entrants) =>
    field(
      label,
      select(
        `entrants/${at}`,
        entrants.map(({ entrant_id, name }) => [entrant_id, name]),
      ),
    );
  const onSubmit = ({ entrants }) =>
    league.change("POST", route("seasons", season.id, "stages", stage.number, "swap"), {
      round,
      entrants,
    });
  openForm(
    `A swap in round ${round}`,
    { action: "Swap them", onSubmit },
    choice("From this table", 0, here),
    choice("Changes places with", 1, others),
  );
}

async function share({ league, season, stage }, fixture) {
  const { items } = await league.list("/fixtures/tokens", {
    season: season.id,
    stage: stage.name,
    round: fixture.round,
  });
  const holder = h("div");
  const hint = "It scores, reports or disputes this one game, and no other.";
  const show = (keyed) =>
    holder.replaceChildren(shareCard("This table", tableLink(league, keyed), hint));
  const renew = async () => show(await league.change("POST", pathOf(fixture, "token")));
  show(items.find(({ id }) => id === fixture.id));
  openDialog("The table's link", () => [
    holder,
    h("div.menu", action("Renew it, so that the old card stops working", renew)),
  ]);
}
