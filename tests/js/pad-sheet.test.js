// The pad's boxes, its tabs, and what it says of a ruling or a turn.

import assert from "node:assert/strict";
import { test } from "node:test";
import { score } from "../../scorekeeper/web/static/client/scoring/index.js";
import * as cells from "../../scorekeeper/web/static/pad/cells.js";
import { previewRuling } from "../../scorekeeper/web/static/pad/penalties.js";
import { nextTab } from "../../scorekeeper/web/static/pad/tabs.js";
import { startingCards, wonText } from "../../scorekeeper/web/static/referee/turns.js";
import { gameOf, handOf } from "./pad-games.js";

const game = gameOf();
const shown = (report, bySide) => {
  const boxes = cells.trickCells(game, report, bySide);
  const counts = cells.counted(game, report, boxes).report;
  return boxes.map((cell) => cells.entryOf(counts, cell).tricks);
};

test("the last count fills itself in, and too many are counted", () => {
  assert.deepEqual(shown(handOf(1, "3/4 3/3 3/2 4"), false), [4, 2, 3, 4]);
  const report = handOf(1, "3/4 3/4 3/4 4/4");
  assert.equal(cells.counted(game, report, cells.trickCells(game, report, false)).excess, 3);
});

test("counting by side adds the partners' tricks up, and counting by player brings them back", () => {
  const bySide = cells.regrouped(game, handOf(1, "3/4 3/3 3/2 4"), true);
  assert.deepEqual(shown(bySide, true), [6, 7]);
  assert.deepEqual(shown(cells.regrouped(game, bySide, false), false), [4, 2, 3, 4]);
  bySide.sides[0].tricks = 5;
  const bySeat = cells.regrouped(game, bySide, false);
  assert.deepEqual(shown(bySeat, false), [undefined, undefined, 3, 4]);
  assert.deepEqual(shown(cells.regrouped(game, bySeat, true), true), [5, 7]);
});

test("a side with a nil is always counted by player", () => {
  const report = cells.regrouped(game, handOf(1, "nil/1 3/3 3/5 4/4"), true);
  assert.deepEqual(shown(report, true), [1, 5, 7]);
});

test("a refusal marks the boxes that it points at", () => {
  const report = handOf(1, "3 3 3 4");
  const all = [...cells.bidCells(game, report), ...cells.trickCells(game, report, false)];
  const marked = (pointer) => cells.cellsAtFault(all, { errors: [{ pointer }] }).map((c) => c.key);
  assert.deepEqual(marked("#/sides/1/bid"), ["bid-seat-1", "bid-seat-3"]);
  assert.deepEqual(marked("#/seats/2/tricks"), ["tricks-seat-2"]);
  assert.deepEqual(marked("#/dealer"), []);
});

function scored(rules, entries) {
  const players = game.players.map(({ name }) => ({ name }));
  return score({ players, rules, hands: [{ seats: handOf(1, entries).seats }] });
}

test("a penalty is said before it is applied", () => {
  const renege = { kind: "renege", seat: 1 };
  const open = scored({}, "3 nil 3 4");
  assert.deepEqual(previewRuling(open, open.hands[0], renege), {
    effect: "Ben & Di must take 7, not 4. Ben's nil fails.",
  });
  const done = scored({}, "3/3 1/2 7/6 2/2");
  assert.deepEqual(previewRuling(done, done.hands[0], renege), {
    effect: "Ben & Di: −30, not +31.",
  });
  const strict = scored({ renege_penalty: "game" }, "3 3 3 4");
  assert.match(previewRuling(strict, strict.hands[0], renege).ending, /Ada & Cy will have won/);
  assert.deepEqual(previewRuling(open, open.hands[0], { kind: "points", side: 0 }), { effect: "" });
});

test("a player is taken to the cards at each turn, but never from the ledger", () => {
  const at = (next) => gameOf({ hands: [handOf(1, "3 3 3 4")], next: { hand: 1, ...next } });
  const [ben, watcher, scorer] = [{ seat: 1 }, {}, { mayScore: true }];
  const [first, second] = [0, 1].map((seat) => at({ action: "play", seat, play: seat + 1 }));
  assert.equal(nextTab({}, at({ action: "tricks" }), ben).tab, "hand");
  const led = nextTab({ tab: "hand" }, first, ben);
  assert.equal(led.tab, "cards");
  assert.equal(nextTab({ ...led, tab: "hand" }, first, ben).tab, "hand");
  assert.equal(nextTab({ ...led, tab: "hand" }, second, ben).tab, "cards");
  assert.equal(nextTab({ ...led, tab: "ledger" }, second, ben).tab, "ledger");
  assert.equal(nextTab({ tab: "hand" }, first, watcher).tab, "hand");
  assert.equal(nextTab({ tab: "hand" }, second, watcher).tab, "cards");
  assert.equal(nextTab({ tab: "hand" }, second, scorer).tab, "hand");
});

test("a seat's cards follow its pass, with identical cards counted apart", () => {
  const holding = { dealt: ["AS", "AS", "2H"], passed: ["AS"], received: ["3C"], cards: [] };
  assert.deepEqual(startingCards(holding, ["AS", "9D"]), ["AS", "2H", "3C", "9D"]);
});

test("a seat stands against its own bid, or its side's", () => {
  const hand = handOf(1, "nil 3 - 4");
  hand.sides[0] = { side: 0, kind: "plain", bid: 5 };
  for (const entry of hand.seats) entry.won = 1;
  assert.deepEqual(
    hand.seats.map((entry) => wonText(game, hand, entry)),
    ["1 of nil", "1 of 3", "side 1 of 5", "1 of 4"],
  );
});
