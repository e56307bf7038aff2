// Two phones and one game: nothing that somebody entered is lost, and nothing counts twice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hand, newGame, Phone, sheet, totals } from "./phones.js";

const FIRST = "3 3 3 4 / 3 3 3 4";
const X = ["2 3 4 2", "2 3 5 3"];
const Y = ["5 1 2 4", "5 2 2 4"];
const Z = ["1 6 3 2", "1 6 4 2"];
const row = (played) => played.join(" / ");

/** A game of one hand, which phone A has seen before losing its signal. */
async function table(t, request, role) {
  const game = await newGame({ hands: [hand("3 3 3 4", "3 3 3 4")], ...request });
  const [a, b] = [new Phone(t), new Phone(t)];
  await a.open(game.access(role), "none");
  await b.open(game.access());
  return { game, a, b };
}

async function endsAs(game, phone, rows) {
  await phone.session.whenSent();
  assert.deepEqual(sheet(await game.read()), rows);
  assert.deepEqual(phone.session.game, await game.read());
}

for (const [choice, bids] of [
  ["recorded", "2 4 4 2"],
  ["mine", "2 3 4 2"],
]) {
  test(`choosing "${choice}" for one bid changes that bid alone`, async (t) => {
    const { game, a, b } = await table(t);
    await a.play(...X);
    await a.play(...Y);
    await b.session.bid(1, { bid: 4 });
    const clash = await a.reconnect();
    assert.deepEqual(clash.fields, [{ name: "bid of seat 1", kind: "bid", seat: 1 }]);
    clash.settle(choice);
    await endsAs(game, a, [FIRST, `${bids} / ${X[1]}`, row(Y)]);
  });
}

test("each field of a clash can go its own way, and none may be left out", async (t) => {
  const { game, a, b } = await table(t);
  await a.play("2 3 4 2", "2 3 5 3");
  await b.play("1 3 5 2", "2 4 5 2");
  const clash = await a.reconnect();
  assert.throws(() => clash.settle({ tricks: "mine" }), /bid of seat 0/);
  clash.settle({ "bid of seat 0": "mine", "bid of seat 2": "recorded", tricks: "mine" });
  await endsAs(game, a, [FIRST, "2 3 5 2 / 2 3 5 3"]);
});

test("the same hand is no clash, even if one phone gives it by side", async (t) => {
  const { game, a, b } = await table(t);
  await a.play(...X);
  await a.play(...Y);
  await b.play(...X);
  await b.session.report({
    sides: [
      { bid: 7, tricks: 7 },
      { bid: 5, tricks: 6 },
    ],
  });
  assert.equal(await a.reconnect(), undefined);
  await endsAs(game, a, [FIRST, row(X), row(Y)]);
});

test("corrections to different fields merge, and the same correction is no clash", async (t) => {
  const { game, a, b } = await table(t);
  await a.session.correct(a.session.game.hands[0], hand("2 3 3 4", "4 3 3 3"));
  await b.session.correct(b.session.game.hands[0], hand("3 1 3 4", "4 3 3 3"));
  assert.equal(await a.reconnect(), undefined);
  await endsAs(game, a, ["2 1 3 4 / 4 3 3 3"]);
});

test("where a side gives one number, its bid is one field, and a nil joins it", async (t) => {
  const { game, a, b } = await table(t, { rules: { bidding: "side" } });
  await a.session.bid(1, { bid: 5 });
  await a.session.bid(0, { bid: 6 });
  await b.session.bid(3, { kind: "nil" });
  await b.session.bid(2, { bid: 7 });
  const clash = await a.reconnect();
  assert.deepEqual(clash.fields, [{ name: "bid of side 0", kind: "bid", side: 0 }]);
  clash.settle("mine");
  await a.session.whenSent();
  const { seats, sides } = (await game.read()).hands[1];
  assert.deepEqual([seats[3].kind, sides.map(({ bid }) => bid)], ["nil", [6, 5]]);
});

for (const [variant, people, tricks] of [
  ["six_player_trios", 6, "3 3 3 3 3 2"],
  ["five_player", 5, "2 2 2 2 2"],
  ["three_player_dummy", 3, "4 3 3 3"],
]) {
  test(`${variant}: the last seat's bid is settled alone`, async (t) => {
    const players = [..."ABCDEF"].slice(0, people).map((name) => ({ name }));
    const { game, a, b } = await table(t, { variant, players, hands: [] });
    const others = players.slice(1).map(() => 2);
    await a.play([...others, 3].join(" "), tricks);
    await b.session.bid(people - 1, { bid: 4 });
    (await a.reconnect()).settle("recorded");
    await endsAs(game, a, [`${[...others, 4].join(" ")}${people === 3 ? " -" : ""} / ${tricks}`]);
  });
}

test("a clash ends by itself when the other phone gives way", async (t) => {
  const { game, a, b } = await table(t);
  await a.play(...X);
  await b.play("2 4 4 2");
  assert.ok(await a.reconnect());
  await b.session.correct(b.session.game.hands[1], hand("2 3 4 2"));
  await a.session.refresh();
  await endsAs(game, a, [FIRST, row(X)]);
});

for (const forgotten of [Z, ["2 6 3 2", Z[1]]]) {
  test(`a hand and a forgotten ${forgotten[0]} that took its number both count`, async (t) => {
    const { game, a, b } = await table(t);
    await a.play(...X);
    await a.play(...Y);
    await b.session.addForgotten(hand(...forgotten), 0);
    const clash = await a.reconnect();
    assert.equal(clash.needsOrder, false);
    clash.keepBoth();
    await endsAs(game, a, [row(forgotten), FIRST, row(X), row(Y)]);
  });
}

test("a forgotten hand takes the number that is free when it arrives", async (t) => {
  const { game, a, b } = await table(t);
  await a.session.addForgotten(hand(...Z), 0);
  await a.play(...X);
  await b.play("2 3");
  assert.equal(await a.reconnect(), undefined);
  await endsAs(game, a, [row(Z), FIRST, row(X)]);
});

test("a forgotten hand that both phones add counts once", async (t) => {
  const { game, a, b } = await table(t);
  await a.session.addForgotten({ ...hand(...Z), dealer: 1 }, 0);
  await b.session.addForgotten({ ...hand(...Z), dealer: 2 }, 0);
  assert.equal(await a.reconnect(), undefined);
  await endsAs(game, a, [row(Z), FIRST]);
});

test("when the other phone missed a hand, each hand counts once and in order", async (t) => {
  const { game, a, b } = await table(t);
  for (const played of [X, Y, Z]) await a.play(...played);
  await b.play(...Y);
  (await a.reconnect()).keepBoth("first");
  await endsAs(game, a, [FIRST, row(X), row(Y), row(Z)]);
});

test("when this phone missed a hand, each hand counts once and in order", async (t) => {
  const { game, a, b } = await table(t);
  for (const played of [Y, Z]) await a.play(...played);
  for (const played of [X, Y]) await b.play(...played);
  (await a.reconnect()).keepBoth("later");
  await endsAs(game, a, [FIRST, row(X), row(Y), row(Z)]);
});

test("a separated hand is not mixed with a later one that this phone has added to", async (t) => {
  const { game, a, b } = await table(t);
  await a.play(...X);
  await b.play(...Y);
  await b.play("1");
  await a.reconnect();
  await a.session.bid(1, { bid: 6 });
  a.session.clash.keepBoth("later");
  await endsAs(game, a, [FIRST, row(Y), "1 6 - - / - - - -", row(X)]);
});

test("a ruling follows its hand to a new number", async (t) => {
  const { game, a, b } = await table(t);
  await a.session.rule(2, { kind: "points", side: 0, points: 7 });
  await a.play(...X);
  await b.session.addForgotten(hand(...Z), 0);
  assert.equal(await a.reconnect(), undefined);
  await endsAs(game, a, [row(Z), FIRST, row(X)]);
  assert.equal(a.session.game.hands[2].rulings[0].points, 7);
});

test("two rulings under one number can both stand", async (t) => {
  const { game, a, b } = await table(t);
  await a.session.rule(1, { kind: "points", side: 0, points: 7 });
  await b.session.rule(1, { kind: "points", side: 1, points: 5 });
  (await a.reconnect()).insist();
  await a.session.whenSent();
  assert.deepEqual(totals(await game.read()), [67, 75]);
});

test("hands close up when the one before them was undone elsewhere", async (t) => {
  const { game, a, b } = await table(t);
  await b.session.report(hand(...X));
  a.signal = "good";
  await a.open(game.access(), "none");
  await a.play(...Y);
  await game.send("POST", "/undo", { version: 2 });
  assert.equal(await a.reconnect(), undefined);
  await endsAs(game, a, [FIRST, row(Y)]);
});

test("a correction does not quietly bring back a hand that was struck out", async (t) => {
  const { game, a, b } = await table(t);
  await a.session.correct(a.session.game.hands[0], hand("2 3 3 4", "3 3 3 4"));
  await b.session.strikeOut(b.session.game.hands[0]);
  const clash = await a.reconnect();
  assert.deepEqual(sheet(await game.read()), []);
  clash.settle("mine");
  await endsAs(game, a, ["2 3 3 4 / 3 3 3 4"]);
});

test("a hand that was corrected meanwhile is struck out only if someone insists", async (t) => {
  const { game, a, b } = await table(t);
  await a.session.strikeOut(a.session.game.hands[0]);
  await b.session.correct(b.session.game.hands[0], hand("2 3 3 4", "3 3 3 4"));
  const clash = await a.reconnect();
  assert.equal(sheet(await game.read()).length, 1);
  clash.insist();
  await endsAs(game, a, []);
});

test("a merged hand that the rules refuse is kept for a person to fix", async (t) => {
  const { game, a, b } = await table(t);
  await a.play("2 3 4 9", "2 3 5 3");
  await b.session.bid(1, { bid: 8 });
  (await a.reconnect()).settle("recorded");
  await assert.rejects(a.session.whenSent(), { status: 422 });
  assert.deepEqual(sheet({ hands: [a.session.clash.merged] }), ["2 8 4 9 / 2 3 5 3"]);
  a.session.clash.replace(hand("2 8 4 2", "2 3 5 3"));
  await endsAs(game, a, [FIRST, "2 8 4 2 / 2 3 5 3"]);
});

test("a seat's bid joins the others, and gives way where it differs", async (t) => {
  const { game, a, b } = await table(t, {}, "seat2");
  await a.session.bid(2, { bid: 4 });
  await b.play("2 3");
  assert.equal(await a.reconnect(), undefined);
  await endsAs(game, a, [FIRST, "2 3 4 - / - - - -"]);
  const late = new Phone(t);
  await late.open(game.access("seat3"), "none");
  await late.session.bid(3, { bid: 1 });
  await b.session.bid(3, { bid: 2 });
  (await late.reconnect()).settle("recorded");
  await endsAs(game, late, [FIRST, "2 3 4 2 / - - - -"]);
});

test("a queue that release 0.1.0 stored goes through, and its clash loses nothing", async (t) => {
  const { game, a, b } = await table(t);
  const bid = (seat, bid) => ({
    key: crypto.randomUUID(),
    method: "PUT",
    path: `/hands/2/bids/${seat}`,
    body: { kind: "plain", bid },
    says: "A bid",
    effect: { hand: 2, fill: { seats: [{ seat, kind: "plain", bid }] } },
  });
  const report = { dealer: 3, ...hand("2 3 3 4", "3 3 3 4"), sides: [] };
  const correction = { ...bid(), path: "/hands/1?correct=true", body: report, base: 1 };
  const queue = [{ ...correction, effect: { hand: 1, report } }, bid(0, 2), bid(1, 3), bid(2, 4)];
  a.storage.setItem(`scorekeeper.outbox.${game.id}.score`, JSON.stringify(queue));
  assert.deepEqual(sheet(a.session.game), ["2 3 3 4 / 3 3 3 4", "2 3 4 - / - - - -"]);
  await b.session.bid(1, { bid: 5 });
  (await a.reconnect()).settle("recorded");
  await endsAs(game, a, ["2 3 3 4 / 3 3 3 4", "2 5 4 - / - - - -"]);
});
