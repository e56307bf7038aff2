// What the pad and the scoreboard say about a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { handNumber } from "../../scorekeeper/web/static/client/table.js";
import { cardsLine, without } from "../../scorekeeper/web/static/game/cards.js";
import { tricksNeeded, tricksWon } from "../../scorekeeper/web/static/game/contracts.js";
import { inPlayOrder, sideName } from "../../scorekeeper/web/static/game/names.js";
import {
  changeText,
  ledgerPhrases,
  notePhrases,
  titleText,
  winnerText,
} from "../../scorekeeper/web/static/game/phrases.js";
import { namePieces, sameNamesCheck } from "../../scorekeeper/web/static/shared/same-names.js";
import { gameOf, handOf } from "./pad-games.js";

test("a forgotten hand is numbered where it was played", () => {
  const hands = [1, 2, 5, 3, 4].map((number) => handOf(number, "3 3 3 4"));
  const game = gameOf({ hands, next: { hand: 6 } });
  assert.deepEqual(
    hands.map(({ number }) => handNumber(game, number)),
    [1, 2, 3, 4, 5],
  );
  assert.equal(titleText(game), "Hand 6");
  assert.equal(inPlayOrder(game, 'Hand 5: "as in hand 4".'), 'Hand 3: "as in hand 4".');
});

test("a side is named after whoever sat there, unless it has a name of its own", () => {
  const substitutions = [{ seat: 0, name: "Eve" }];
  const hands = [handOf(1, "3 3 3 4"), handOf(2, "3 3 3 4", { substitutions })];
  const game = gameOf({ hands, outcome: { winner: 0 } });
  game.players[0].substitute = "Eve";
  assert.equal(winnerText(game), "Eve & Cy won");
  assert.equal(sideName(game, 0, hands[0]), "Ada & Cy");
  game.sides[0].name = "Aces";
  assert.equal(winnerText(game), "Aces won");
});

test("the rulings on the hand in play say what the side must take", () => {
  const rulings = [
    { kind: "renege", side: 1, text: "Renege (Ben)" },
    { kind: "tricks", side: 1, tricks: 1, text: "One more" },
    { kind: "tricks", side: 1, tricks: 5, text: "Withdrawn", withdrawn: true },
    { kind: "points", side: 0, points: -25, text: "Off 25" },
    { kind: "last_hand", text: "Last hand" },
  ];
  const game = gameOf({ hands: [handOf(1, "3 3 3 3", { rulings })], next: { hand: 1 } });
  assert.deepEqual(notePhrases(game), [
    { side: 1, lead: "Ben & Di must take 10.", text: "Renege (Ben) · One more" },
    { side: 0, lead: "Ada & Cy.", text: "Off 25" },
    { lead: "", text: "Last hand" },
  ]);
  game.rules.renege_penalty = "set";
  assert.deepEqual(tricksNeeded(game, game.hands[0], 1), { total: 7, extra: 1 });
});

test("a misdeal says who claimed it until the next hand is bid", () => {
  const rulings = [{ kind: "redeal", note: "Misdeal claimed by Ben." }];
  const hands = [handOf(1, "3", { status: "thrown_in", rulings })];
  assert.deepEqual(notePhrases(gameOf({ hands, next: { hand: 2, action: "bid" } })), [
    { lead: "Hand 1 was thrown in.", text: "Misdeal claimed by Ben." },
  ]);
  assert.deepEqual(notePhrases(gameOf({ hands, next: { hand: 2, action: "tricks" } })), []);
});

test("the dummy's tricks count for the declarer, and show in the ledger", () => {
  const game = gameOf({ variant: "three_player_dummy" }, [[0], [1], [2]]);
  const hand = handOf(1, "5/2 7/4 6/3 -/4", { declarer: 1 }, 3);
  for (const entry of hand.seats) entry.won = entry.tricks;
  assert.deepEqual(ledgerPhrases(game, hand, 1), ["Ben took 4", "The dummy took 4"]);
  assert.deepEqual(
    [0, 1, 2].map((side) => tricksWon(game, hand, side)),
    [5, 8, 5],
  );
});

test("the ledger leaves a side's bid and tricks to the line that scores them", () => {
  const alone = gameOf({}, [[0], [1]]);
  assert.deepEqual(ledgerPhrases(alone, handOf(1, "6/5 7/8"), 0), []);
  assert.deepEqual(ledgerPhrases(alone, handOf(1, "6 7", { status: "playing" }), 0), ["Bid 6"]);
  assert.deepEqual(ledgerPhrases(gameOf(), handOf(1, "3/4 3/3 nil/0 4/6"), 0), [
    "Ada bid 3, took 4",
    "Cy bid nil, took 0",
  ]);
});

test("an unsent correction says from what to what", () => {
  const [was, now] = [handOf(1, "3/3 3/3 3/3 4/4"), handOf(1, "3/4 3/3 3/2 4/4", { dealer: 0 })];
  assert.equal(
    changeText(gameOf(), was, now),
    "The deal went from Di to Ada. “Ada bid 3, took 3; Cy bid 3, took 3” became " +
      "“Ada bid 3, took 4; Cy bid 3, took 2”.",
  );
  const alone = gameOf({}, [[0], [1]]);
  assert.equal(
    changeText(alone, handOf(1, "6 7"), handOf(1, "6 -")),
    "Ben: “Bid 7” became nothing.",
  );
});

test("cards are written on a line, and counted by the copy", () => {
  assert.equal(
    cardsLine(["BJ", "AS", "TS", "4H"]).replaceAll("\ufe0e", ""),
    "big joker · ♠ A 10 · ♥ 4",
  );
  assert.deepEqual(without(["AS", "AS", "KH"], ["AS", "2C"]), ["AS", "KH"]);
});

test("names that begin alike keep the letters at which they part", () => {
  const kept = (names) =>
    names.map((name) =>
      namePieces(name, names)
        .map((piece, at) => (at % 2 ? `[${piece}]` : piece))
        .join(""),
    );
  assert.deepEqual(
    kept(["Christine", "Christina", "Christian", "Christopher", "Christa", "Chris"]),
    ["Chris[tine]", "Chris[tina]", "Chris[tian]", "Chris[top]her", "Chris[ta]", "Chris"],
  );
  assert.deepEqual(kept(["Christopher A", "Christopher B", "Christine", "Cy"]), [
    "Christopher [A]",
    "Christopher [B]",
    "Christ[ine]",
    "Cy",
  ]);
  assert.deepEqual(kept(["Ann Smith", "Ann Stone"]), ["Ann [Smith]", "Ann [Stone]"]);
  assert.deepEqual(kept(["Christine A", "Christine B", "Christopher A", "Christopher B"]), [
    "Christ[i]ne [A]",
    "Christ[i]ne [B]",
    "Christ[o]pher [A]",
    "Christ[o]pher [B]",
  ]);
  assert.deepEqual(kept(["Ann 👍🏽", "Ann 👍🏿"]), ["Ann [👍🏽]", "Ann [👍🏿]"]);
});

test("two players with one name are asked about once", () => {
  const check = sameNamesCheck();
  check(["Ada", "Ben"]);
  const pointsAtThird = ({ errors }) => errors[0].pointer === "#/players/2/name";
  assert.throws(() => check(["Ada", "Ben", " ada"]), pointsAtThird);
  check(["Ada", "Ben", " ada"]);
  assert.throws(() => check(["Ada", "Ben", "Ben"]), pointsAtThird);
});
