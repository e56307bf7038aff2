// A dialog stays open while other phones add hands, and must go on meaning the same hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { currentHand } from "../../scorekeeper/web/static/client/table.js";
import * as names from "../../scorekeeper/web/static/game/names.js";
import { hand, newGame, Phone, sheet } from "./phones.js";

const FIRST = "3 3 3 4 / 3 3 3 4";
const FORGOTTEN = "2 1 2 4 / 5 2 2 4";

/** Phone A has entered hands 2 and 3 with no signal, and B has given number 2 to a forgotten hand. */
async function table(t) {
  const game = await newGame({ hands: [hand("3 3 3 4", "3 3 3 4")] });
  const [a, b] = [new Phone(t), new Phone(t)];
  await a.open(game.access(), "none");
  await b.open(game.access());
  await a.play("2 3 4 2", "2 3 5 3");
  await a.play("2 3 4 2", "2 3 5 3");
  await b.session.addForgotten(hand("2 1 2 4", "5 2 2 4"), 0);
  const shown = a.session.game.hands;
  async function reconnect() {
    // The two finished hands under one number are a question for the table.
    (await a.reconnect())?.keepBoth();
    await a.session.whenSent();
  }
  return { game, a, shown, reconnect };
}

test("a correction and a strike go to the hands that were shown, under new numbers", async (t) => {
  const { game, a, shown, reconnect } = await table(t);
  await reconnect();
  await a.session.correct(shown[1], hand("1 3 4 2", "2 3 5 3"));
  await a.session.strikeOut(shown[2]);
  await a.session.whenSent();
  assert.deepEqual(sheet(await game.read()), [FORGOTTEN, FIRST, "1 3 4 2 / 2 3 5 3"]);
});

test("a recorded, an unsent and the coming hand are each tracked to their new places", async (t) => {
  const { a, shown, reconnect } = await table(t);
  const { session } = a;
  const tracked = [...shown, currentHand(session.game)].map((it) => names.trackHand(session, it));
  const now = () => tracked.map(({ number, name }) => `${number()}: ${name()}`);
  assert.deepEqual(now(), ["1: hand 1", "2: hand 2", "3: hand 3", "4: hand 4"]);
  await reconnect();
  assert.deepEqual(now(), ["1: hand 2", "3: hand 3", "4: hand 4", "5: hand 5"]);
  assert.equal(session.numberOf(session.game.hands[0]), 2);
});

test("the coming hand is not taken for a forgotten one that has had its number", async (t) => {
  const game = await newGame({ hands: [hand("3 3 3 4", "3 3 3 4")] });
  const session = await new Phone(t).open(game.access());
  const coming = names.trackHand(session, currentHand(session.game));
  await session.addForgotten(hand("2 1 2 4", "5 2 2 4"), 1);
  assert.equal(coming.now().number, 3);
});
