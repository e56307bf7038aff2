// A queue outlasts poor storage, a second tab, renewed links and an upgrade.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as library from "../../scorekeeper/web/static/client/index.js";
import { hand, newGame, Phone, PLAYERS, sheet } from "./phones.js";

const X = ["2 3 4 2", "2 3 5 3"];
const Y = ["5 1 2 4", "5 2 2 4"];
const Z = ["2 6 3 2", "1 6 4 2"];
const WON = { rules: { target: 50 }, hands: [hand("4 3 3 3", "4 3 3 3")] };
const rows = (...hands) => hands.map((played) => played.join(" / "));
const refuse = () => assert.fail("The storage refuses.");

async function renew(game) {
  const asked = { body: { roles: ["score"] }, key: crypto.randomUUID() };
  const answer = await game.send("POST", "/tokens", asked);
  return { ...game.access(), token: answer.score };
}

test("the package exports what its manual promises, and no more", () => {
  const promised = ["Client", "NoSignal", "Problem", "Refusal", "allowedBids", "score"];
  assert.deepEqual(Object.keys(library), promised);
  assert.equal(new library.NoSignal().name, "NoSignal");
});

test("a queue that storage cannot remove is sent once", async (t) => {
  const [phone, game] = [new Phone(t), await newGame()];
  await phone.open(game.access(), "none");
  await phone.play(...X);
  let removals = 0;
  // The sending stops at a closed client, so a queue that keeps coming back fails and does not hang.
  const removeItem = () => (++removals > 20 ? phone.client.close() : refuse());
  Object.assign(phone.storage, { setItem: refuse, removeItem });
  await phone.reconnect();
  assert.ok(removals < 20);
  assert.ok(phone.session.isSent);
  assert.deepEqual(sheet(await game.read()), rows(X));
});

for (const [name, methods] of Object.entries({
  "drops what it is given": { setItem() {} },
  "answers with promises": { getItem: async () => null },
})) {
  test(`with storage that ${name}, entries stay in memory`, async (t) => {
    const [phone, game] = [new Phone(t), await newGame()];
    Object.assign(phone.storage, methods);
    await phone.open(game.access(), "none");
    await phone.play(...X);
    assert.equal(phone.session.outbox.isSaved, false);
    await phone.reconnect();
    assert.deepEqual(sheet(await game.read()), rows(X));
  });
}

test("a game that is created when storage has filled up keeps its stored entries", async (t) => {
  const phone = new Phone(t);
  phone.signal = "none";
  phone.session = await phone.client.start({ players: PLAYERS });
  await phone.play(...X);
  await phone.session.flush();
  const { setItem } = phone.storage;
  phone.storage.setItem = refuse;
  // The signal lasts for the creation alone.
  phone.signal = "good";
  const sending = phone.session.flush();
  await null;
  phone.signal = "none";
  await sending;
  const { id } = phone.session.access;
  assert.deepEqual([phone.session.isCreated, phone.session.outbox.isSaved], [true, false]);
  phone.storage.setItem = setItem;
  phone.signal = "good";
  phone.restart();
  const [again, ...others] = phone.client.backlog();
  await again.whenSent();
  assert.deepEqual([again.access.id, sheet(await again.refresh()), others], [id, rows(X), []]);
});

test("a tab still shows the hand that another tab has sent from their queue", async (t) => {
  const [first, second, game] = [new Phone(t), new Phone(t), await newGame()];
  second.storage = first.storage;
  second.restart();
  await first.open(game.access(), "none");
  await first.play(...X);
  await (await second.open(game.access())).whenSent();
  first.client.resume();
  await first.session.flush();
  assert.deepEqual(sheet(first.session.game), rows(X));
  await first.play(...Y);
  assert.equal(await first.reconnect(), undefined);
  assert.deepEqual(sheet(await game.read()), rows(X, Y));
});

test("a queue whose token was replaced goes with the new one, after a restart", async (t) => {
  const [phone, game] = [new Phone(t), await newGame()];
  await phone.open(game.access(), "none");
  await phone.play(...X);
  const renewed = await renew(game);
  await phone.reconnect();
  await assert.rejects(phone.session.whenSent(), { status: 401 });
  phone.restart();
  const session = phone.client.open(renewed);
  await session.whenSent();
  assert.deepEqual(sheet(await session.refresh()), rows(X));
});

test("a rematch begun offline waits for the new link to the game before it", async (t) => {
  const [phone, game] = [new Phone(t), await newGame(WON)];
  phone.session = await (await phone.open(game.access(), "none")).rematch();
  await phone.play(...X);
  const renewed = await renew(game);
  await phone.reconnect();
  // A 401 would mean that the server wants its create key.
  await assert.rejects(phone.session.whenSent(), { status: 403, detail: /links were renewed/ });
  const before = phone.client.open(renewed);
  await before.refresh();
  await phone.session.createAgain();
  assert.equal((await before.refresh()).rematch_id, phone.session.access.id);
  assert.deepEqual(sheet(await phone.session.refresh()), rows(X));
});

test("asking again for a rematch with no signal goes back to the one that was begun", async (t) => {
  const [phone, game] = [new Phone(t), await newGame(WON)];
  const before = await phone.open(game.access());
  phone.session = await before.rematch();
  phone.signal = "none";
  await phone.play(...X);
  assert.deepEqual(sheet((await before.rematch()).game), rows(X));
});

test("following another phone's rematch does not leave this phone's behind", async (t) => {
  const [phone, game] = [new Phone(t), await newGame(WON)];
  phone.session = await (await phone.open(game.access(), "none")).rematch();
  await phone.play(...X);
  const body = { carry_links: true, played_at: "2026-01-01T00:00:00Z" };
  await game.send("POST", "/rematch", { body });
  phone.signal = "good";
  phone.restart();
  const next = await phone.client.open(game.access()).followRematch();
  assert.deepEqual(sheet(next.game), rows(X));
  await assert.rejects(next.whenSent(), { code: "rematch_exists" });
});

test("two hands queued by release 0.1.0 both count beside a forgotten hand", async (t) => {
  const [phone, game] = [new Phone(t), await newGame()];
  await phone.open(game.access(), "none");
  const write = (hand, path, body, seats) => ({
    key: crypto.randomUUID(),
    method: "PUT",
    path: `/hands/${hand}${path}`,
    body,
    says: "An entry",
    effect: { hand, fill: { seats } },
  });
  const queue = [X, Y].flatMap((played, at) => {
    const { seats } = hand(...played);
    const tricks = seats.map(({ tricks }, seat) => ({ seat, tricks }));
    const bids = seats.map(({ bid }, seat) =>
      write(at + 1, `/bids/${seat}`, { kind: "plain", bid }, [{ seat, kind: "plain", bid }]),
    );
    return [...bids, write(at + 1, "", { seats: tricks }, tricks)];
  });
  phone.storage.setItem(`scorekeeper.outbox.${game.id}.score`, JSON.stringify(queue));
  phone.restart();
  await game.send("PUT", "/hands/1", { body: { ...hand(...Z), played_after: 0 } });
  (await phone.reconnect()).keepBoth();
  await phone.session.whenSent();
  assert.deepEqual(sheet(await game.read()), rows(Z, X, Y));
});

test("a call with the wrong arguments says which it takes", async (t) => {
  const [phone, game] = [new Phone(t), await newGame({ hands: [hand(...X)] })];
  const session = await phone.open(game.access(), "none");
  await assert.rejects(session.correct(1, hand(...Y)), /one of game.hands/);
  await assert.rejects(session.rule(session.game.hands[0], { kind: "misdeal" }), /its number/);
  assert.throws(() => phone.client.open({ ...game.access(), role: undefined }), /a role/);
});

test("a mistaken choice settles nothing", async (t) => {
  const [scorer, seat, game] = [new Phone(t), new Phone(t), await newGame()];
  await scorer.open(game.access(), "none");
  await seat.open(game.access("seat0"), "none");
  for (const { session } of [scorer, seat]) await session.bid(0, { bid: 3 });
  await game.send("PUT", "/hands/1/bids/0", { body: { bid: 4 } });
  const [clash, seats] = [await scorer.reconnect(), await seat.reconnect()];
  assert.throws(() => clash.settle("theirs"), /"mine" or "recorded"/);
  assert.throws(() => clash.settle({ "bid of seat 0": "Recorded" }), /bid of seat 0/);
  assert.throws(() => clash.keepBoth("earlier"), /"first" or "later"/);
  assert.throws(() => seats.settle("mine"), /score token/);
  assert.ok(scorer.session.clash && seat.session.clash);
});
