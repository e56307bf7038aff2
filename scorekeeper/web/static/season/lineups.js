// Who sits at a fixture's table in place of someone who is away, and who is credited.

/** @import { Fixture, FixtureSide } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */

import { route } from "../league/session.js";
import { playerField, playerList } from "../league/side-fields.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";
import { range } from "../shared/words.js";

/** @typedef {{names?: string[], credit?: string}} TypedLineup */

const CREDITS = [
  ["drawn", "Whoever was drawn"],
  ["substitutes", "Whoever plays"],
];

/**
 * Opens the form for a fixture's substitutes. Once its game has started, only the credit can change.
 * @param {League} league
 * @param {Fixture} fixture
 * @param {boolean} [mayCredit] Whether the result can go to a substitute.
 */
export async function openLineups(league, fixture, mayCredit) {
  // A table's or an entrant's link cannot read the roster.
  const roster = league.isLoaded ? await league.roster() : { player: [] };
  const maySeat = fixture.status === "scheduled";
  const seats = Math.max(...fixture.sides.map(({ player_ids }) => player_ids?.length ?? 2));
  /** @param {FixtureSide} side */
  const namesOf = ({ players }) => range(0, seats - 1).map((at) => players[at]?.name ?? "");

  const fieldsets = fixture.sides.map((side, at) => {
    const people = namesOf(side).map((name, nth) =>
      playerField(roster, `Player ${2 * nth + at + 1}`, `sides/${at}/names/${nth}`, name),
    );
    const credit = select(`sides/${at}/credit`, CREDITS, side.credit ?? "drawn");
    return h(
      `fieldset.side-${at}`,
      h("legend.plain", h("bdi", side.name)),
      h(
        "div.stack.tight",
        maySeat ? h("div.row", people) : h("p", `Played: ${namesOf(side).join(" & ")}`),
        mayCredit && field("The result counts for", credit),
      ),
    );
  });

  /** @param {{sides: TypedLineup[]}} typed */
  async function onSubmit({ sides }) {
    for (const [at, side] of fixture.sides.entries()) {
      const { names = namesOf(side), credit } = sides[at];
      const isSameCredit = !credit || credit === (side.credit ?? "drawn");
      if (isSameCredit && String(names) === String(namesOf(side))) continue;
      const players = names.filter((name) => name.trim()).map((name) => ({ name }));
      await league.change("PUT", route("fixtures", fixture.id, "lineups", at), { players, credit });
    }
  }
  const hint = "Type a substitute's name over that of whoever is away.";
  openForm(
    maySeat ? "Who is playing" : "Who is credited",
    { action: "Save", onSubmit },
    maySeat && h("p.hint", hint, !mayCredit && " The result still counts for whoever was drawn."),
    fieldsets,
    playerList(roster),
  );
}
