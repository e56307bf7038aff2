// What a table can do with its fixture, from its own page or from the event's.

import { openOnPad } from "../league/pad.js";
import { route } from "../league/session.js";
import { scoreFields, winnerField } from "../league/side-fields.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select, textInput } from "../shared/forms.js";

export const pathOf = (fixture, ...rest) => route("fixtures", fixture.id, ...rest);
export const isUnfinished = ({ status }) =>
  ["scheduled", "in_progress", "abandoned"].includes(status);

/** A second phone at the table gets the same game. */
export async function startScoring(league, fixture, label) {
  const game = await league.send("POST", pathOf(fixture, "start"));
  const access = { id: game.id, role: "score", token: game.tokens.score };
  openOnPad(access, { href: location.href, label, once: true });
}

/** Asks for a result, and gives `save` the sides as the API takes them. */
export function openResult(fixture, title, save, note) {
  const side = (each, at) =>
    h(`fieldset.side-${at}`, h("legend.plain", h("bdi", each.name)), scoreFields(at, each));
  // Each score says whose it is, in case the fixture is drawn again while this is open.
  const whose = ({ team_id, players }) =>
    team_id ? { team_id } : { player_ids: players.map(({ player_id }) => player_id) };
  const onSubmit = ({ sides, winner }) =>
    save({ winner, sides: sides.map((score, at) => ({ ...score, ...whose(fixture.sides[at]) })) });
  const hint = h(
    "p.hint",
    "A side that did not turn up forfeits, and needs no score. So may both.",
  );
  openForm(
    title,
    { action: "Save the result", onSubmit },
    note && h("p.notice", note),
    fixture.sides.map(side),
    hint,
    winnerField(fixture.sides.map(({ name }) => name)),
  );
}

export function openReport(league, fixture) {
  const save = (body) => league.change("PUT", pathOf(fixture, "result"), body);
  openResult(fixture, "Report the final score", save);
}

export function openDispute(league, fixture) {
  const sides = [["", "Not saying"], ...fixture.sides.map(({ side, name }) => [side, name])];
  const onSubmit = (body) => league.change("POST", pathOf(fixture, "dispute"), body);
  openForm(
    "Dispute this result",
    { action: "Dispute it", onSubmit },
    h("p", "It stays out of the standings until the organiser settles it."),
    field("Who disputes it", select("side", sides, "")),
    field("What is wrong", textInput("reason", "", { placeholder: "We had 510, not 410" })),
  );
}

export function openLineups(league, fixture) {
  const seats = Math.max(...fixture.sides.map(({ players }) => players.length)) || 2;
  const namesOf = ({ players }) =>
    Array.from({ length: seats }, (_, at) => players[at]?.name ?? "");
  const side = (each, at) => {
    const seat = (name, nth) =>
      field(`Player ${2 * nth + at + 1}`, textInput(`sides/${at}/${nth}`, name));
    return h(
      `fieldset.side-${at}`,
      h("legend.plain", h("bdi", each.name)),
      h("div.row", namesOf(each).map(seat)),
    );
  };
  async function onSubmit({ sides }) {
    for (const [at, names] of sides.entries()) {
      if (String(names) === String(namesOf(fixture.sides[at]))) continue;
      const players = names.filter((name) => name.trim()).map((name) => ({ name }));
      await league.change("PUT", pathOf(fixture, "lineups", at), { players });
    }
  }
  const hint = h(
    "p.hint",
    "Type a substitute's name over that of whoever is away. The result still counts for the side.",
  );
  openForm("Who is playing", { action: "Save", onSubmit }, hint, fixture.sides.map(side));
}

export const KEEPS_HANDS = "The game on the score pad is kept, but this score counts in its place.";

export function disputeItems(league, fixture) {
  const settle = (body) =>
    league.change("POST", pathOf(fixture, "settle"), body, { version: fixture.version });
  const note = fixture.source === "scored" && KEEPS_HANDS;
  return league.isAdmin && fixture.dispute
    ? [
        ["Let the result stand", () => settle()],
        [
          "Settle it with another score",
          () => openResult(fixture, "Settle the dispute", settle, note),
        ],
      ]
    : [];
}
