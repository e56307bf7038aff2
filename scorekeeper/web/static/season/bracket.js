// A knockout, drawn from its first round on the left to its final on the right.

import { dotted } from "../league/widgets.js";
import { h } from "../shared/dom.js";
import { isUnfinished } from "./results.js";
import { matchList } from "./schedule.js";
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

  function part([name, title]) {
    const rounds = roundsOf(items.filter((fixture) => fixture.bracket === name));
    const columns = rounds.map((round, at) => column(event, round, rounds[at + 1]));
    const label = isDouble || name !== "winners" ? title : "Bracket";
    return (
      rounds.length > 0 &&
      h(
        "section.stack.tight",
        { "data-key": name },
        isDouble && h("h3", title),
        h("div.bracket", { role: "group", "aria-label": label }, columns),
      )
    );
  }

  // On a phone, the round that is being played is usually off the side of the screen.
  const due = items.filter(isUnfinished);
  const about = (fixture) => dotted(roundName(fixture), tableName(fixture));
  return [
    due.length > 0 &&
      h("section.due.stack.tight", h("h3.label", "To play now"), matchList(event, due, about)),
    Object.entries(PARTS).map(part),
  ];
}

/** The API lists a round by table. Here each game stands beside the one that it leads to. */
function roundsOf(fixtures) {
  const numbers = [...new Set(fixtures.map(({ round }) => round))];
  return numbers.reduceRight((later, number) => {
    const round = fixtures.filter((fixture) => fixture.round === number);
    return [later.length ? feeding(round, later[0]) : round, ...later];
  }, []);
}

function feeding(round, next) {
  const feeders = next.map(({ sides }) => [
    ...new Set(sides.flatMap(({ from }) => round.filter(({ id }) => id === from?.fixture_id))),
  ]);
  // A game that nobody comes out of is named by no side, and fills the place that is left.
  const unnamed = round.filter((fixture) => !feeders.flat().includes(fixture));
  const each = round.length / next.length;
  const placed = feeders.flatMap((own) => [...own, ...unnamed.splice(0, each - own.length)]);
  return [...new Set([...placed, ...unnamed])];
}

function column(event, fixtures, next) {
  const about = (fixture) => dotted(tableName(fixture), fixture.table && startText(fixture));
  const leads = next && (next.length < fixtures.length ? "pairs" : "straight");
  return h(
    "div.bracket-round",
    { class: leads },
    h("h3.label.clip", roundName(fixtures[0])),
    matchList(event, fixtures, about, "ul"),
  );
}
