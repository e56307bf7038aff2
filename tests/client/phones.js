// Clients for the tests in this folder, which test_client.py runs against a real server.

import { Client } from "../../scorekeeper/web/static/client/index.js";

export const URL = process.env.TEST_SERVER_URL;
export const PLAYERS = ["Ada", "Ben", "Cy", "Di"].map((name) => ({ name }));
export const NEVER = 2 ** 30;

export function newStorage(texts = new Map()) {
  return {
    texts,
    getItem: (name) => texts.get(name),
    setItem: (name, text) => texts.set(name, text),
    removeItem: (name) => texts.delete(name),
  };
}

/** Sends a request past every phone. */
export const api = (...request) => new Client({ url: URL }).request(...request);

export async function newGame(request = {}) {
  const game = await api("POST", "/v1/games", { body: { players: PLAYERS, ...request } });
  const { id, tokens } = game;
  const byRole = { ...tokens, ...Object.fromEntries(tokens.seats.map((t, n) => [`seat${n}`, t])) };
  const send = (method, path, options) =>
    api(method, `/v1/games/${id}${path}`, { token: tokens.score, ...options });
  const access = (role = "score") => ({ id, role, token: byRole[role] });
  return { id, access, send, read: () => send("GET", "") };
}

/** `hand("3 3 3 4", "4 3 3 3")` */
export function hand(bids, tricks) {
  const taken = tricks?.split(" ").map(Number) ?? [];
  return { seats: bids.split(" ").map((bid, seat) => ({ bid: +bid, tricks: taken[seat] })) };
}

/** A game's hands in the order of play, each as "3 3 3 4 / 4 3 3 3". */
export function sheet(game) {
  const row = ({ seats }, field) => seats.map((entry) => entry[field] ?? "-").join(" ");
  const counting = game.hands.filter(({ status }) => status !== "deleted");
  return counting.map((each) => `${row(each, "bid")} / ${row(each, "tricks")}`);
}

export const totals = (game) => game.sides.map(({ total }) => total);

/** A client whose `signal` is "good", "none", or "deaf": its requests arrive but no answer does. */
export class Phone {
  signal = "good";
  storage = newStorage();

  constructor(t) {
    this.restart();
    t.after(() => this.client.close());
  }

  restart() {
    this.client?.close();
    const send = async (...request) => {
      if (this.signal === "none") throw new TypeError("no signal");
      const response = await fetch(...request);
      if (this.signal === "deaf") throw new TypeError("the answer was lost");
      return response;
    };
    this.client = new Client({ url: URL, storage: this.storage, fetch: send, retryMs: NEVER });
    if (this.session) this.session = this.client.open(this.session.access);
  }

  async open(access, signal = "good") {
    this.session = this.client.open(access);
    await this.session.refresh();
    this.signal = signal;
    return this.session;
  }

  /** Enters a hand as the pad does: each bid alone, and then the tricks. */
  async play(bids, tricks) {
    for (const [seat, bid] of bids.split(" ").entries())
      await this.session.bid(seat, { bid: +bid });
    if (!tricks) return;
    await this.session.report({ seats: tricks.split(" ").map((taken) => ({ tricks: +taken })) });
  }

  /** Gets the signal back, sends, and returns any clash. */
  async reconnect() {
    await this.session.flush();
    this.signal = "good";
    await this.session.flush();
    return this.session.clash;
  }
}
