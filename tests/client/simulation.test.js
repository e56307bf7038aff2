// Three clients score one game on a real server, over a network that drops, repeats and reorders.
// A seed decides everything, so a failure repeats: SEEDS=17-17 runs one, and SEEDS=1-500 many.
//
// The auditors know only what people tapped and chose. They share no code with the client.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as idle } from "node:timers/promises";
import { Client } from "../../scorekeeper/web/static/client/index.js";
import { NEVER, newGame, newStorage, URL } from "./phones.js";

const [FIRST_SEED, LAST_SEED] = (process.env.SEEDS ?? "1-6").split("-").map(Number);
const SEATS = [0, 1, 2, 3];
const tally = { dropped: 0, unanswered: 0, repeated: 0, overtaken: 0, settled: 0, separated: 0 };

// A restarted app's requests are never answered, and their timeouts must not keep Node running.
const startTimer = setTimeout;
globalThis.setTimeout = (...timer) => startTimer(...timer).unref();

function dice(seed) {
  let state = seed * 2654435761;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (count) => Math.floor(next() * count);
  return { below, chance: (odds) => next() < odds, pick: (items) => items[below(items.length)] };
}

/** Holds every request and answer until `deliver` picks it, so any can overtake any other. */
class Network {
  flying = [];
  isFaulty = true;

  constructor(random) {
    this.random = random;
  }

  send(phone, url, { method, headers, body }) {
    return new Promise((resolve, reject) => {
      if (phone.isOffline) return reject(new TypeError("no signal"));
      this.flying.push({ request: [url, { method, headers, body }], resolve, reject });
    });
  }

  async deliver() {
    const place = this.random.below(this.flying.length);
    const [message] = this.flying.splice(place, 1);
    const fails = (odds) => this.isFaulty && this.random.chance(odds);
    if (place) tally.overtaken++;
    if (fails(0.12)) {
      tally[message.answer ? "unanswered" : "dropped"]++;
      message.reject(new TypeError("lost"));
    } else if (message.answer) message.resolve(message.answer);
    else {
      const response = await fetch(...message.request);
      const [{ ok, status }, json] = [response, await response.json()];
      assert.ok(status < 500, json.detail);
      this.flying.push({ ...message, answer: { ok, status, json: async () => json } });
      if (!fails(0.15)) return;
      tally.repeated++;
      this.flying.push({ request: message.request, resolve() {}, reject() {} });
    }
  }
}

function newPhone(network, access) {
  const phone = { isOffline: false, storage: newStorage() };
  phone.restart = () => {
    phone.client?.close();
    // A restarted app hears no answer to what it had sent.
    const send = (...request) =>
      new Promise((resolve, reject) => {
        const settle = (how) => (value) => phone.client === client && how(value);
        network.send(phone, ...request).then(settle(resolve), settle(reject));
      });
    const client = new Client({
      url: URL,
      storage: phone.storage,
      fetch: send,
      retryMs: NEVER,
      patience: 20_000,
    });
    phone.client = client;
    phone.session = client.open(access);
  };
  phone.restart();
  return phone;
}

/** Runs one evening. `people` makes entries, settles clashes and audits the end. */
async function simulate(seed, People) {
  const random = dice(seed);
  const game = await newGame({ rules: { target: 100_000 } });
  const network = new Network(random);
  const people = new People(random, seed);
  const phones = [0, 1, 2].map(() => newPhone(network, game.access()));
  const start = await game.read();
  for (const { session } of phones) session.accept(start);
  const hear = ({ session }) => session.refresh().catch((error) => assert.ok(!error.status));
  for (let step = 0; step < people.steps; step++) {
    const phone = random.pick(phones);
    if (network.flying.length && random.chance(0.6)) await network.deliver();
    else if (random.chance(0.12)) phone.isOffline = !phone.isOffline;
    else if (random.chance(0.03)) phone.restart();
    else if (random.chance(0.2)) random.chance(0.5) ? hear(phone) : phone.session.flush();
    else if (phone.session.clash && random.chance(0.8)) people.settle(phone.session.clash);
    else people.enter(phone.session, step / people.steps);
    await idle();
  }
  network.isFaulty = false;
  for (const phone of phones) phone.isOffline = false;
  for (let round = 0, isQuiet = false; !isQuiet; round++) {
    assert.ok(round < 100, "the queues never empty");
    isQuiet = phones.every(({ session }) => session.isSent) && !network.flying.length;
    for (const phone of phones) {
      if (phone.session.clash) people.settle(phone.session.clash);
      phone.session.flush();
      hear(phone);
    }
    for (await idle(); network.flying.length; await idle()) await network.deliver();
  }
  const end = await game.read();
  for (const { client } of phones) client.close();
  for (const { session } of phones) assert.deepEqual(session.game, end);
  people.audit(end);
}

const tricksOf = (hand) =>
  hand.seats[0].tricks === undefined ? undefined : hand.seats.map(({ tricks }) => tricks).join();
const valuesOf = (hand) => ({
  ...Object.fromEntries(SEATS.map((seat) => [`bid of seat ${seat}`, hand.seats[seat].bid])),
  tricks: tricksOf(hand),
});
const asSeats = (tricks) => tricks.split(",").map((taken) => ({ tricks: Number(taken) }));

/** People who agree on which hand it is, but who mistype, correct, undo and make rulings. */
class Mistypers {
  entered = new Set();
  givenUp = new Set();
  rulings = new Set();
  lastPoints = 0;
  steps = 200;

  constructor(random) {
    this.random = random;
  }

  #bid(hand, seat) {
    return this.random.chance(0.25) ? 1 + this.random.below(6) : 1 + ((hand + seat) % 4);
  }

  #tricks() {
    return this.random.chance(0.25) ? this.random.pick(["1,2,4,6", "5,5,2,1"]) : "3,3,3,4";
  }

  #note(set, hand, field, value) {
    if (value !== undefined) set.add(`hand ${hand}, ${field}: ${value}`);
  }

  enter(session) {
    const { random } = this;
    const { hands, next } = session.game;
    if (random.chance(0.1) && session.lastEntry) return this.#undo(session);
    if (hands.length && random.chance(0.2)) return this.#correct(session, random.pick(hands));
    if (hands.length && random.chance(0.08)) {
      const points = ++this.lastPoints;
      this.rulings.add(points);
      return session.rule(random.pick(hands).number, { kind: "points", side: 0, points });
    }
    if (next.action === "bid") {
      const bid = this.#bid(next.hand, next.seat);
      this.#note(this.entered, next.hand, `bid of seat ${next.seat}`, bid);
      return session.bid(next.seat, { bid });
    }
    const tricks = this.#tricks();
    this.#note(this.entered, next.hand, "tricks", tricks);
    // If another phone has just taken back a bid, the person is told so at once.
    return session.report({ seats: asSeats(tricks) }).catch(({ code }) => {
      assert.equal(code, "missing_bid");
      this.#note(this.givenUp, next.hand, "tricks", tricks);
    });
  }

  #correct(session, hand) {
    const seat = this.random.below(4);
    const seats = hand.seats.map(({ bid, tricks }) => ({ bid, tricks }));
    if (tricksOf(hand) && this.random.chance(0.3)) {
      for (const [at, taken] of asSeats(this.#tricks()).entries()) Object.assign(seats[at], taken);
    } else seats[seat].bid = 1 + this.random.below(6);
    this.#changed(hand, { seats });
    return session.correct(hand, { seats });
  }

  #undo(session) {
    const { hand: number, ruling } = session.lastEntry.effect;
    const { seen, result } = session.lastEntry;
    const done = session.undo();
    if (ruling) this.rulings.delete(ruling.points);
    else this.#changed({ ...result, number }, seen);
    return done;
  }

  #changed(hand, after) {
    for (const [field, was] of Object.entries(valuesOf(hand))) {
      if (was === valuesOf(after)[field]) continue;
      this.#note(this.givenUp, hand.number, field, was);
      this.#note(this.entered, hand.number, field, valuesOf(after)[field]);
    }
  }

  settle(clash) {
    tally.settled++;
    if (clash.write.effect.ruling) return clash.insist();
    if (!clash.isDisagreement) {
      // Another phone took back a bid, so these tricks have none to go with: someone gives it again.
      const seats = clash.merged.seats.map(({ bid = 2, tricks }) => ({ bid, tricks }));
      this.#changed(clash.merged, { seats });
      return clash.replace({ seats });
    }
    const choices = {};
    for (const { name } of clash.fields) {
      assert.notEqual(name, "hand", clash.problem.detail);
      const [mine, recorded] = [clash.mine, clash.recorded].map((hand) => valuesOf(hand)[name]);
      assert.notEqual(mine, recorded, "identical versions are no clash");
      choices[name] = this.random.pick(["mine", "recorded"]);
      this.#note(this.givenUp, clash.hand, name, choices[name] === "mine" ? recorded : mine);
    }
    clash.settle(choices);
  }

  audit({ hands }) {
    const kept = new Set();
    for (const hand of hands) {
      for (const entry of Object.entries(valuesOf(hand))) this.#note(kept, hand.number, ...entry);
    }
    const lost = [...this.entered].filter((entry) => !kept.has(entry) && !this.givenUp.has(entry));
    assert.deepEqual(lost, [], "entries are gone that nobody chose to drop");
    assert.deepEqual(
      [...kept].filter((entry) => !this.entered.has(entry)),
      [],
      "nobody entered these",
    );
    const ruled = hands.flatMap(({ rulings = [] }) =>
      rulings.filter(({ withdrawn }) => !withdrawn),
    );
    assert.deepEqual(ruled.map(({ points }) => points).sort(), [...this.rulings].sort());
  }
}

/** People who type without fault, but miss hands and add them later. In hand n, everyone bids n. */
class Forgetters {
  entered = new Set();

  constructor(random, seed) {
    this.random = random;
    this.isBidByBid = seed % 2 === 0;
    this.steps = this.isBidByBid ? 120 : 70;
  }

  #which(hand) {
    const bids = new Set(hand.seats.map(({ bid }) => bid).filter(Boolean));
    assert.ok(bids.size <= 1, "two hands have been mixed");
    return [...bids][0];
  }

  enter(session, progress) {
    const { hands, next } = session.game;
    const shown = hands.map((hand) => this.#which(hand));
    const isNext = ({ number }) => number === next.hand;
    const open = shown[hands.findIndex(isNext)];
    const now = 1 + Math.floor(progress * 6);
    const missed = 1 + this.random.below(now);
    const whole = (n) => ({ seats: [n, 7 - n, 3, 3].map((tricks) => ({ bid: n, tricks })) });
    const n = open ?? (shown.includes(now) ? missed : now);
    if (!open && (shown.includes(n) || this.random.chance(0.3))) return;
    this.entered.add(n);
    if (!open && n < now) {
      const before = hands.filter((_, at) => shown[at] < n).at(-1);
      return session.addForgotten(whole(n), before?.number ?? 0);
    }
    // Ada's bid goes first. Two half hands with no bid in common would look like one shared hand.
    const seat = open ? hands.find(isNext).seats.findIndex(({ bid }) => !bid) : 0;
    if (this.isBidByBid && seat >= 0) return session.bid(seat, { bid: n });
    return session.report(whole(n));
  }

  settle(clash) {
    assert.ok(clash.mayKeepBoth, clash.problem.detail);
    const [mine, recorded] = [clash.mine, clash.recorded].map((hand) => this.#which(hand));
    if (mine === recorded) return clash.settle("mine");
    tally.separated++;
    clash.keepBoth(mine < recorded ? "first" : "later");
  }

  audit({ hands }) {
    const found = hands.map((hand) => this.#which(hand)).sort();
    // A hand that is half entered on two phones, under two numbers, cannot be known for the same.
    assert.deepEqual(this.isBidByBid ? [...new Set(found)] : found, [...this.entered].sort());
  }
}

for (const People of [Mistypers, Forgetters]) {
  for (let seed = FIRST_SEED; seed <= LAST_SEED; seed++) {
    test(`${People.name}, seed ${seed}: one game, with no entry gone`, () =>
      simulate(seed, People));
  }
}

test("the evenings met every kind of trouble", (t) => {
  t.diagnostic(JSON.stringify(tally));
  if (LAST_SEED - FIRST_SEED >= 5) assert.ok(Object.values(tally).every((count) => count > 3));
});
