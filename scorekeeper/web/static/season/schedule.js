// A stage's fixtures: one round's, or all of one entrant's.

import { chooser, dotted, empty, scoreLines } from "../league/widgets.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { range } from "../shared/words.js";
import { openFixtureMenu } from "./fixture-menu.js";
import { roundName, startText, stateTag, tableName } from "./words.js";

const ALL_PLAYED = ["finished", "bye", "walkover", "cancelled"];

export async function schedule(event, place) {
  const { league, season, stage } = event;
  const entrant = stage.field.find(({ entrant_id }) => entrant_id === place.who);
  const round = roundAt(stage, place);
  const only = entrant ? filterFor(entrant) : { round };
  const { items } = await league.list("/fixtures", {
    season: season.id,
    stage: stage.name,
    ...only,
  });
  const entrants = stage.field.map(({ entrant_id, name }) => [entrant_id, name]);
  const who = chooser("Whose games", [["", "Every table"], ...entrants], place.who, (who) =>
    league.go({ ...place, who }),
  );
  const starts = new Set(items.filter(({ table }) => table).map(startText));
  const shared = !entrant && starts.size === 1 && [...starts][0];
  const about = (fixture) =>
    dotted(
      entrant && roundName(fixture),
      tableName(fixture),
      fixture.group,
      !shared && startText(fixture),
    );
  return h(
    "section.stack.tight",
    h("h3.label", "Schedule"),
    h("div.filters", !entrant && roundChooser(league, stage, round, place), who),
    !entrant && items.length > 0 && h("p.hint", dotted(shared, progress(items))),
    items.length
      ? matchList(event, items, about)
      : empty("Not drawn yet", "This round is drawn when the one before it ends."),
  );
}

export const roundAt = (stage, place) => Number.parseInt(place.round) || (stage.current_round ?? 1);

const filterFor = ({ team_id, player_ids }) =>
  team_id ? { team: team_id } : { player: player_ids[0] };

function progress(fixtures) {
  const games = fixtures.filter(({ sides }) => sides.length > 1);
  return `Results in: ${games.filter(({ status }) => ALL_PLAYED.includes(status)).length} of ${games.length}`;
}

function roundChooser(league, stage, round, place) {
  const last = stage.rounds_planned ?? 1;
  // A link with no round follows the night from each round to the next.
  const go = (to) => league.go({ ...place, round: Number(to) === stage.current_round ? null : to });
  const step = (label, to, selector) =>
    action(icon("back"), () => go(to), selector, {
      "aria-label": label,
      disabled: to < 1 || to > last,
    });
  const rounds = range(1, last).map((number) => [number, `Round ${number} of ${last}`]);
  return h(
    "div.rounds",
    step("Previous round", round - 1, "button.previous"),
    chooser("Round", rounds, round, go),
    step("Next round", round + 1, "button.next"),
  );
}

/** `about` gives the line of text above a fixture's sides. */
export function matchList(event, fixtures, about, selector = "ul.matches") {
  function item(fixture) {
    const winner = fixture.status === "disputed" ? undefined : fixture.outcome?.winner;
    const top = h("span.match-top", h("span.clip", about(fixture)), stateTag(fixture));
    const open = () => openFixtureMenu(event, fixture);
    const button = action([top, scoreLines(fixture.sides, winner)], open, "button.match", {
      class: fixture.status,
    });
    return h("li", { "data-key": fixture.id }, button);
  }
  return h(selector, fixtures.map(item));
}
