// With no signal the client does all that a score sheet does, and all of it arrives once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hand, newGame, Phone, PLAYERS, sheet, totals } from "./phones.js";

// Worked out from the rules: 70 and 60 with no bags, and then 61 and 51.
const EVEN = ["4 3 3 3", "4 3 3 3"];
const BAGS = ["2 3 4 2", "2 3 5 3"];
const SHORT = { rules: { target: 100 } };
const WON = { ...SHORT, hands: [hand(...EVEN), hand(...EVEN)] };

const kinds = async (session) =>
  (await session.request("GET", "/events")).items.map(({ kind }) => kind);

/** Resolves with the session that a watcher is on, once it meets the condition. */
const watchUntil = (session, isMet, options) =>
  new Promise((resolve) => session.watch((now) => isMet(now) && resolve(now), options));

test("a game and its rematch begun offline arrive once, through lost answers", async (t) => {
  const phone = new Phone(t);
  phone.signal = "none";
  const played_at = "2026-03-01T19:30:00Z";
  phone.session = await phone.client.start({ players: PLAYERS, ...SHORT, played_at });
  const first = phone.session.access;
  await phone.play(...EVEN);
  await phone.play(...BAGS);
  assert.deepEqual(totals(phone.session.game), [131, 111]);
  assert.deepEqual(phone.session.game.outcome, { winner: 0, reason: "target" });
  await assert.rejects(phone.session.bid(0, { bid: 3 }), { code: "game_over" });
  phone.session = await phone.session.rematch();
  await phone.play(...BAGS);
  const shown = phone.session.game;
  phone.signal = "deaf";
  for (const _ of [1, 2]) {
    phone.restart();
    await phone.session.flush();
  }
  await phone.reconnect();
  const rematch = await phone.session.refresh();
  assert.deepEqual({ ...shown, id: rematch.id, version: 6 }, rematch);
  const before = await phone.client.open(first).refresh();
  assert.deepEqual([totals(before), before.played_at], [[131, 111], played_at]);
  assert.equal((await phone.session.request("GET", "/series")).games.length, 2);
  assert.deepEqual(
    phone.client.games
      .list()
      .map(({ game }) => game.id)
      .sort(),
    [before.id, rematch.id].sort(),
  );
});

test("what the rules forbid is refused at once, with a signal or without", async (t) => {
  const phone = new Phone(t);
  for (const signal of ["good", "none"]) {
    phone.signal = signal;
    await assert.rejects(phone.client.start({ players: PLAYERS.slice(3) }), { status: 422 });
    const session = await phone.client.start({ players: PLAYERS });
    await assert.rejects(session.report(hand("3 3 3 3", "3 3 3 3")), /12/);
    assert.deepEqual([session.game.hands, session.outbox.writes], [[], []]);
  }
  assert.equal(phone.client.games.list().length, 2);
});

test("entries that were recorded are undone offline, as the server's own undo", async (t) => {
  const [phone, game] = [new Phone(t), await newGame()];
  const session = await phone.open(game.access());
  await phone.play(...EVEN);
  phone.signal = "none";
  assert.equal(session.lastEntry.says, "The tricks of hand 1");
  await session.undo();
  await session.undo();
  assert.deepEqual(sheet(session.game), ["4 3 3 - / - - - -"]);
  await session.bid(3, { bid: 2 });
  assert.equal(await phone.reconnect(), undefined);
  assert.deepEqual(sheet(await game.read()), ["4 3 3 2 / - - - -"]);
  assert.deepEqual((await kinds(session)).slice(-3), ["undone", "undone", "bid_recorded"]);
});

test("an offline undo takes back this phone's entry, not a later one of another's", async (t) => {
  const [phone, game] = [new Phone(t), await newGame()];
  const session = await phone.open(game.access());
  await session.bid(0, { bid: 4 });
  phone.signal = "none";
  await game.send("PUT", "/hands/1/bids/1", { body: { bid: 2 } });
  await session.undo();
  assert.equal(await phone.reconnect(), undefined);
  assert.deepEqual(sheet(await game.read()), ["- 2 - - / - - - -"]);
});

const ENTRIES = {
  "a bid": (session) => session.bid(0, { bid: 4 }),
  "a correction": (session) => session.correct(session.game.hands[0], hand(...BAGS)),
  "a forgotten hand": (session) => session.addForgotten(hand(...BAGS), 0),
  "a strike": (session) => session.strikeOut(session.game.hands[0]),
  "a ruling": (session) => session.rule(1, { kind: "points", side: 0, points: 9 }),
  "a withdrawal": (session) => session.withdrawRuling(1, 1),
};
for (const [name, enter] of Object.entries(ENTRIES)) {
  for (const signal of ["good", "deaf", "none"]) {
    test(`${name} made with the signal "${signal}" is undone with none`, async (t) => {
      const rulings = [{ kind: "points", side: 1, points: 5 }];
      const [phone, game] = [
        new Phone(t),
        await newGame({ hands: [{ ...hand(...EVEN), rulings }] }),
      ];
      const session = await phone.open(game.access(), signal);
      await enter(session);
      phone.signal = "none";
      await session.undo();
      assert.deepEqual(totals(session.game), [70, 65]);
      await phone.play(...BAGS);
      assert.equal(await phone.reconnect(), undefined);
      assert.deepEqual(totals(await game.read()), [131, 116]);
    });
  }
}

test("a card whose answer was lost is taken back", async (t) => {
  const [phone, game] = [new Phone(t), await newGame({ hands: [hand("3 3 3 3")] })];
  const session = await phone.open(game.access());
  await session.play(0, "AH");
  phone.signal = "deaf";
  await session.play(1, "2H");
  await session.undo();
  await session.play(1, "3H");
  assert.equal(await phone.reconnect(), undefined);
  assert.deepEqual(
    (await game.read()).next.trick.plays.map(({ card }) => card),
    ["AH", "3H"],
  );
});

test("thirteen tricks of cards score their hand offline", async (t) => {
  const [phone, game] = [new Phone(t), await newGame({ hands: [hand("1 1 1 7")] })];
  const session = await phone.open(game.access(), "none");
  for (const rank of "AKQJT98765432") {
    for (let turn = 0; turn < 4; turn++) {
      const { seat = 0 } = session.game.next;
      await session.play(seat, rank + "HCDS"[seat]);
    }
  }
  // Di holds every spade: 80 for the bid of 8, and five bags.
  assert.deepEqual([totals(session.game), session.game.next.hand], [[-20, 85], 2]);
  assert.equal(await phone.reconnect(), undefined);
  assert.deepEqual(totals(await game.read()), [-20, 85]);
});

for (const isSameGame of [true, false]) {
  test(`when another phone made the rematch first, a person says ${isSameGame}`, async (t) => {
    const [phone, game] = [new Phone(t), await newGame(WON)];
    phone.session = await (await phone.open(game.access(), "none")).rematch();
    await phone.play(...BAGS);
    const theirs = await game.send("POST", "/rematch", {
      body: { played_at: "2026-01-01T00:00:00Z" },
    });
    await phone.reconnect();
    await assert.rejects(phone.session.whenSent(), { code: "rematch_exists" });
    await phone.session.createAgain({ isSameGame });
    assert.equal(phone.session.access.id === theirs.id, isSameGame);
    assert.deepEqual(totals(await phone.session.refresh()), [61, 51]);
  });
}

test("a rematch with nothing entered joins the other phone's without asking", async (t) => {
  const [phone, game] = [new Phone(t), await newGame(WON)];
  phone.session = await (await phone.open(game.access(), "none")).rematch();
  const theirs = await game.send("POST", "/rematch", {
    body: { played_at: "2026-01-01T00:00:00Z" },
  });
  await phone.reconnect();
  assert.equal(phone.session.access.id, theirs.id);
});

test("watchers move on to a rematch with their roles, but not from an old game", async (t) => {
  const game = await newGame(WON);
  const open = (role) => new Phone(t).client.open(game.access(role));
  const [scorer, ...others] = ["score", "seat1", "watch"].map(open);
  await Promise.all([scorer, ...others].map((each) => watchUntil(each, ({ live }) => live)));
  const moves = others.map((each) => watchUntil(each, (now) => now !== each));
  const players = [1, 0, 2, 3].map((from_seat) => ({ ...PLAYERS[from_seat], from_seat }));
  const { id } = (await scorer.rematch({ players })).access;
  const moved = (await Promise.all(moves)).map(({ access }) => [access.id, access.role]);
  assert.deepEqual(moved, [
    [id, "seat0"],
    [id, "watch"],
  ]);
  const [reader, board] = ["watch", "watch"].map(open);
  await watchUntil(reader, ({ live }) => live);
  await watchUntil(board, (now) => now.access.id === id, { alwaysFollow: true });
  assert.equal(reader.successor, undefined);
});

test("a game with something to send is not forgotten, however many follow it", async (t) => {
  const phone = new Phone(t);
  phone.signal = "none";
  for (let count = 0; count < 32; count++) await phone.client.start({ players: PLAYERS });
  phone.restart();
  assert.equal(phone.client.backlog().length, 32);
});

test("with full storage the entries stay in memory, and the session says so", async (t) => {
  const [phone, game] = [new Phone(t), await newGame()];
  const session = await phone.open(game.access(), "none");
  phone.storage.setItem = () => assert.fail("full");
  await phone.play(...EVEN);
  assert.equal(session.outbox.isSaved, false);
  await phone.reconnect();
  assert.deepEqual(totals(await game.read()), [70, 60]);
});
