// Entries on their way to the server, in order. Each is stored before it is sent, and has an
// idempotency key, so neither a reload nor a lost answer can lose it or count it twice.
//
// A write is {key, method, path, body, says, effect}. A correction also has `base`, the version that
// its author was looking at. A refused write has `problem`, and holds back the rest until it is settled.

import { isDeadLink, isPassing, NoSignal, newKey, Problem } from "../shared/api.js";
import { forget, isSaved, recall, remember } from "../shared/storage.js";

const RETRY_MS = 4000;
const BATCH_SIZE = 50;

export const isClash = ({ code, status }) => code === "hand_conflict" || status === 412;

export class Outbox {
  stalled = false;
  // The forms still waiting to hear how their writes went, by key.
  #waiting = new Map();
  #sending = false;
  #timer;

  constructor(name, session) {
    this.name = name;
    this.session = session;
  }

  /** Read afresh each time, because another tab may share it. */
  get writes() {
    return recall(this.name, []);
  }

  get blocked() {
    const [first] = this.writes;
    return first?.problem ? first : undefined;
  }

  get isSaved() {
    return isSaved(this.name);
  }

  /** Resolves once the write is recorded or has to wait. Rejects if it is refused there and then. */
  add(write) {
    const key = newKey();
    const outcome = new Promise((resolve, reject) => this.#waiting.set(key, { resolve, reject }));
    if (this.stalled || this.blocked) this.#release();
    this.revise((writes) => [...writes, { ...write, key }]);
    return outcome;
  }

  /** Takes back a write. Throws if it has gone already, or is on its way. */
  withdraw({ key }) {
    if (this.#sending || !this.writes.some((write) => write.key === key)) {
      throw new NoSignal("That entry is being sent. Close this, and try again in a moment.");
    }
    this.revise((writes) => writes.filter((write) => write.key !== key));
  }

  revise(change) {
    this.#store(change(this.writes));
    this.flush();
    this.session.changed();
  }

  async flush() {
    if (this.#sending) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    try {
      while (this.writes.length && !this.blocked) await this.#sendSome();
      this.stalled = false;
    } catch (error) {
      this.stalled = true;
      // Nothing is wrong with the entries then: they wait for a new link.
      if (isDeadLink(error)) this.session.isDead = true;
      else if (error instanceof NoSignal) this.#timer = setTimeout(() => this.flush(), RETRY_MS);
      else throw error;
    } finally {
      this.#sending = false;
      this.#release();
      this.session.changed();
    }
  }

  async #sendSome() {
    const [first] = this.writes;
    // A batch takes entries as already played. One that was made just now is judged in full.
    const isFresh = this.#waiting.has(first.key) && !first.base;
    try {
      await (isFresh ? this.#sendAlone(first) : this.#sendBatch(this.writes.slice(0, BATCH_SIZE)));
    } catch (error) {
      if (!(error instanceof Problem) || isDeadLink(error)) throw error;
      this.#refused(first, error);
    }
  }

  async #sendAlone(write) {
    const { method, path, body, key } = write;
    this.#recorded([write], 1, await this.session.request(method, path, { body, key }));
  }

  async #sendBatch(writes) {
    const body = {
      base_version: Math.min(this.session.recorded.version, ...writes.flatMap((w) => w.base ?? [])),
      writes: writes.map(({ method, path, body, key }) => ({
        method,
        path: this.session.path + path,
        body,
        idempotency_key: key,
      })),
    };
    const { results, game } = await this.session.request("POST", "/batch", { body });
    const refused = results.findIndex(({ status }) => status === "refused");
    const applied = results.filter(({ status }) => status === "applied").length;
    this.#recorded(refused < 0 ? writes : writes.slice(0, refused), applied, game);
    if (refused < 0) return;
    const problem = new Problem(results[refused].problem);
    if (isPassing(problem.status)) throw new NoSignal(problem.detail);
    this.#refused(writes[refused], problem);
  }

  #recorded(done, applied, game) {
    const keys = done.map(({ key }) => key);
    // This phone's own changes must not make its later corrections stale.
    const rebased = (w) => (w.base + applied === game.version ? { ...w, base: game.version } : w);
    this.#store(this.writes.filter(({ key }) => !keys.includes(key)).map(rebased));
    this.session.accept(game);
    this.#release(keys);
  }

  #refused({ key }, problem) {
    const form = this.#waiting.get(key);
    if (form && this.writes.length === 1 && !isClash(problem)) {
      this.#store([]);
      form.reject(problem);
    } else {
      const { status, code, detail } = problem;
      const mark = (w) => (w.key === key ? { ...w, problem: { status, code, detail } } : w);
      this.#store(this.writes.map(mark));
    }
  }

  #release(keys = [...this.#waiting.keys()]) {
    for (const key of keys) {
      this.#waiting.get(key)?.resolve();
      this.#waiting.delete(key);
    }
  }

  #store(writes) {
    if (writes.length) remember(this.name, writes);
    else forget(this.name);
  }
}
