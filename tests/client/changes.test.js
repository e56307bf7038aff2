import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "../../scorekeeper/web/static/client/index.js";
import { hand, NEVER, newGame, PLAYERS, URL } from "./phones.js";

/** A session that has read its game, and the paths for which it has since been sent all of it. */
async function open(t, game, role) {
  const wholeFor = [];
  const send = async (url, options) => {
    const response = await fetch(url, options);
    if (response.headers.get("Content-Type") === "application/json") wholeFor.push(url);
    return response;
  };
  const client = new Client({ url: URL, fetch: send, retryMs: NEVER });
  t.after(() => client.close());
  const session = client.open(game.access(role));
  await session.refresh();
  wholeFor.length = 0;
  return { session, wholeFor };
}

const reaches = (session, version) =>
  new Promise((resolve) => session.watch(() => session.recorded.version >= version && resolve()));

test("a writer and a watcher keep the whole game from partial answers alone", async (t) => {
  const players = [{ name: 'Zoë "🂡" \\ <b>' }, ...PLAYERS.slice(1)];
  const game = await newGame({ players, rules: { target: 100 } });
  const [writer, watcher] = [await open(t, game, "score"), await open(t, game, "watch")];
  for (const [method, path, body] of [
    ["PUT", "/hands/1", hand("3 3 3 3", "4 3 3 3")],
    ["PUT", "/hands/2/substitutions/1", { name: "Eve" }],
    ["PUT", "/hands/2", hand("3 3 3 3", "4 3 3 3")],
    ["POST", "/undo"],
    ["PUT", "/hands/1?correct=true", hand("4 3 3 3", "4 3 3 3")],
    ["PUT", "/hands/3", { ...hand("2 2 2 2", "4 3 3 3"), played_after: 0 }],
    ["DELETE", "/hands/1"],
  ]) {
    const { version } = writer.session.recorded;
    await writer.session.change(method, path, { body, version });
    await reaches(watcher.session, version + 1);
    const whole = await game.read();
    assert.deepEqual([writer.session.recorded, watcher.session.recorded], [whole, whole]);
  }
  assert.deepEqual([writer.wholeFor, watcher.wholeFor], [[], []]);
});

test("a phone that holds a version which a restore has lost reads the game again", async (t) => {
  const game = await newGame({ hands: [hand("3 3 3 3", "4 3 3 3")] });
  const other = await (await newGame({ hands: [hand("3 3 3 3", "3 4 3 3")] })).read();
  const [writer, watcher] = [await open(t, game, "score"), await open(t, game, "watch")];
  for (const { session } of [writer, watcher]) session.accept({ ...other, id: game.id });
  await writer.session.bid(1, { bid: 3 });
  await reaches(watcher.session, 2);
  const whole = await game.read();
  assert.deepEqual([writer.session.recorded, watcher.session.recorded], [whole, whole]);
});
