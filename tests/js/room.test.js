import assert from "node:assert/strict";
import { test } from "node:test";

import {
  namedWinner,
  unusualSide,
  usualTotals,
} from "../../scorekeeper/web/static/league/score-checks.js";
import {
  bracketPages,
  paginate,
  roomOf,
  withShortNames,
} from "../../scorekeeper/web/static/screen/layout.js";
import { hasOpenGame, nextGameNumber } from "../../scorekeeper/web/static/season/fixtures.js";
import { gamesText, minutesAndSeconds } from "../../scorekeeper/web/static/season/words.js";

const known = { entrant_ids: ["t1"] };
const game = (id, round, status, more) => ({ id, round, status, sides: [known, known], ...more });
const ids = (fixtures) => fixtures.map(({ id }) => id).join(" ");

/** A bracket of `size` in which the first `played` rounds are over. Ids are "round.position". */
function knockout(size, played) {
  const fixtures = [];
  for (let round = 1, games = size / 2; games >= 1; round++, games /= 2) {
    const status = round <= played ? "finished" : round === played + 1 ? "scheduled" : "waiting";
    for (let at = 0; at < games; at++) {
      const sides = [2 * at, 2 * at + 1].map((from) => ({
        ...(status === "waiting" ? {} : known),
        from: { fixture_id: `${round - 1}.${from}` },
      }));
      fixtures.push({ id: `${round}.${at}`, round, status, bracket: "winners", sides });
    }
  }
  return fixtures;
}

test("a score is queried when it is far from the target, and not otherwise", () => {
  const usual = usualTotals({ target: 500 });
  assert.equal(unusualSide([5200, 310], usual), 0);
  assert.equal(unusualSide([520, -3100], usual), 1);
  assert.equal(unusualSide([52, 31], usual), 0);
  assert.equal(unusualSide([52, 31], usualTotals({ target: 500, max_hands: 2 })), undefined);
  for (const totals of [
    [720, 495],
    [90, -210],
    [undefined, 40],
    [undefined, undefined],
  ]) {
    assert.equal(unusualSide(totals, usual), undefined, String(totals));
  }
});

test("a winner counts as named only when the totals do not say so", () => {
  const sides = (...totals) => totals.map((total) => ({ total }));
  assert.equal(namedWinner(sides(500, 300), 0), undefined);
  assert.equal(namedWinner(sides(500, 300), 1), 1);
  assert.equal(namedWinner(sides(500, 500), 0), 0);
  assert.equal(namedWinner(sides(undefined, undefined), 1), 1);
  assert.equal(namedWinner([{ forfeit: true }, {}], 1), undefined);
});

test("a clock rounds up, and stops at zero", () => {
  const shown = [1800, 59.2, 0.1, -4, 3725].map(minutesAndSeconds);
  assert.deepEqual(shown, ["30:00", "1:00", "0:01", "0:00", "1:02:05"]);
});

test("a match knows which of its games is next", () => {
  const first = { number: 1, status: "finished", totals: [510, -20], winner: 0 };
  const between = { best_of: 3, status: "in_progress", game_id: "g", games: [first] };
  const playing = { ...between, games: [first, { number: 2, status: "in_progress" }] };
  assert.deepEqual([between, playing].map(nextGameNumber), [2, 2]);
  assert.deepEqual([between, playing].map(hasOpenGame), [false, true]);
  assert.equal(gamesText(playing), "Best of 3: 510 to −20, playing");
});

test("pages are evenly filled, and lose nothing", () => {
  for (let size = 0; size <= 70; size++) {
    const items = Array.from({ length: size }, (_, at) => at);
    const lengths = paginate(items, 16).map(({ length }) => length);
    assert.deepEqual(paginate(items, 16).flat(), items);
    assert.ok(Math.max(...lengths) <= Math.min(16, Math.min(...lengths) + 1));
  }
});

test("the room is this round, any game left behind, and then the next round", () => {
  const fixtures = [
    game("old", 1, "finished"),
    game("behind", 1, "scheduled"),
    game("done", 2, "finished"),
    game("paper", 2, "scheduled"),
    game("bye", 2, "bye", { sides: [{ name: "Ada" }] }),
    game("early", 3, "in_progress"),
    game("next", 3, "scheduled"),
    game("later", 4, "scheduled"),
  ];
  const { now, next, sittingOut } = roomOf({ format: "round_robin", round_in_play: 2 }, fixtures);
  assert.deepEqual([ids(now), ids(next)], ["behind done paper early", "next"]);
  assert.deepEqual(sittingOut, [{ name: "Ada" }]);
});

test("with few tables, those who wait for one are up next", () => {
  const fixtures = [
    game("done", 1, "finished"),
    game("called", 1, "scheduled", { table: 1 }),
    game("half", 2, "waiting", { sides: [known, {}] }),
    game("queued", 2, "scheduled", { waiting_for_table: true }),
    game("unknown", 3, "waiting", { sides: [{}, {}] }),
  ];
  const { now, next } = roomOf({ format: "single_elimination", tables: 1 }, fixtures);
  assert.deepEqual([ids(now), ids(next)], ["called", "queued half"]);
});

test("a match stays at its table while one of its games is disputed", () => {
  const fixtures = [
    game("single", 1, "disputed"),
    game("open", 1, "disputed", { best_of: 3 }),
    game("won", 1, "disputed", { best_of: 3, outcome: { winner: 0 } }),
  ];
  assert.equal(ids(roomOf({ format: "single_elimination" }, fixtures).now), "open");
});

test("a side that is not known yet is named by the table that it comes from", () => {
  const [first, second, final] = knockout(4, 0);
  const sides = final.sides.map((side) => ({ from: { ...side.from, takes: "winner" } }));
  const shown = withShortNames([{ ...first, table: 7 }, second, { ...final, sides }]).at(-1);
  assert.deepEqual(
    shown.sides.map(({ name }) => name),
    ["Winner of table 7", "To be decided"],
  );
});

test("a bracket of 64 is cut into quarters that keep their lines", () => {
  const pages = bracketPages(knockout(64, 0));
  assert.equal(pages.length, 4);
  assert.deepEqual(pages[1].rounds.map(ids), [
    "1.8 1.9 1.10 1.11 1.12 1.13 1.14 1.15",
    "2.4 2.5 2.6 2.7",
  ]);
  for (const played of [4, 6]) {
    const [last, ...others] = bracketPages(knockout(64, played));
    assert.deepEqual([last.rounds.map(ids), others], [["4.0 4.1 4.2 4.3", "5.0 5.1", "6.0"], []]);
  }
});
