// A knockout, drawn from its first round on the left to its final on the right.

import { dotted } from "../league/widgets.js";
import { h } from "../shared/dom.js";
import { match } from "./schedule.js";
import { roundName, startText, tableName } from "./words.js";

const PARTS = {
  winners: "Winners' bracket",
  losers: "Losers' bracket",
  final: "Final",
  third_place: "Third place",
};

export async function bracket(event) {
  const { league, season, stage } = event;
  const { items } = await league.list("/fixtures", { season: season.id, stage: stage.name });
  const isDouble = stage.format === "double_elimination";
  return Object.entries(PARTS).map(([part, title]) => {
    const fixtures = items.filter((fixture) => fixture.bracket === part);
    const rounds = [...new Set(fixtures.map(({ round }) => round))].map((round) =>
      fixtures.filter((fixture) => fixture.round === round),
    );
    const columns = rounds.map((round, at) => column(event, round, rounds[at + 1]));
    return (
      fixtures.length > 0 &&
      h(
        "section.stack.tight",
        { "data-key": part },
        isDouble && h("h3", title),
        h(
          "div.bracket",
          { role: "group", "aria-label": isDouble || part !== "winners" ? title : "Bracket" },
          columns,
        ),
      )
    );
  });
}

function column(event, fixtures, next) {
  const slot = (fixture) =>
    h(
      "li",
      { "data-key": fixture.id },
      match(event, fixture, dotted(tableName(fixture), startText(fixture))),
    );
  const leads = next && (next.length < fixtures.length ? "pairs" : "straight");
  return h(
    "div.bracket-round",
    { class: leads },
    h("h3.label", roundName(fixtures[0])),
    h("ul", fixtures.map(slot)),
  );
}
