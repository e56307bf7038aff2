// What the pad must know about a game that its link alone does not say.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, score } from "../../scorekeeper/web/static/client/index.js";
import { accessFrom, startLink, takeStart } from "../../scorekeeper/web/static/game/access.js";

globalThis.location = { origin: "http://table.test" };
globalThis.document = { getElementById: () => null };
const { isFixture } = await import("../../scorekeeper/web/static/series/tally.js");

const players = ["Ada & #1", "Ben"].map((name) => ({ name }));
const noSignal = () => Promise.reject(new TypeError("no signal"));
const fieldsOf = (link) => Object.fromEntries(new URLSearchParams(new URL(link).hash.slice(1)));

/** A page's client. With no `texts`, its storage is blocked. */
function newPage(t, fetch, texts) {
  const storage = {
    getItem: (name) => texts.get(name),
    setItem: (name, text) => texts.set(name, text),
    removeItem: (name) => texts.delete(name),
  };
  const client = new Client({ storage, fetch });
  t.after(() => client.close());
  return client;
}

test("with no signal and no storage, a new game reaches the pad in its link", async (t) => {
  const started = await newPage(t, noSignal).start({ players }, { createKey: "secret" });
  const link = startLink(started);
  assert.doesNotMatch(link, /secret/);
  const pad = newPage(t, noSignal);
  takeStart(pad, fieldsOf(link));
  const session = pad.open(accessFrom(fieldsOf(link)));
  assert.deepEqual(session.game, started.game);
  assert.equal(session.saved.creation.key, started.saved.creation.key);
});

test("a game that storage has is not in its link, and a cut link begins nothing", async (t) => {
  const saved = await newPage(t, noSignal, new Map()).start({ players });
  assert.equal(fieldsOf(startLink(saved)).start, undefined);
  const cut = startLink(await newPage(t, noSignal).start({ players })).slice(0, -9);
  const pad = newPage(t, noSignal);
  takeStart(pad, fieldsOf(cut));
  assert.deepEqual(pad.games.list(), []);
});

test("a fixture's game that was opened through Share is known as one, later too", async (t) => {
  const [texts, access] = [new Map(), { id: "g1", role: "score", token: "score_1" }];
  const series = { games: [{}], in_fixture: true };
  const session = newPage(t, async () => Response.json(series), texts).open(access);
  session.accept({ ...score({ players }), id: access.id });
  isFixture(session);
  await new Promise((resolve) => session.onChange(() => "inFixture" in session.saved && resolve()));
  assert.equal(isFixture(newPage(t, noSignal, texts).open(access)), true);
});
