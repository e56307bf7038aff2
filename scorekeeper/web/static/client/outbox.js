// Entries on their way to the server, in order. Each is stored before it is sent, and has an
// idempotency key, so neither a restart nor a lost answer can lose it or count it twice.

/** @import { Reason } from "./http.js" */
/** @import { BatchResult, Game } from "./openapi.js" */
/** @import { Connection } from "./connection.js" */
/** @import { SavedGames } from "./store.js" */
/** @import { Draft, Write } from "./writes.js" */

import { isDisagreement } from "./clash.js";
import { isDeadLink, isPassing, NoSignal, Problem } from "./http.js";
import { withHistory } from "./projection.js";
import { countFitting, isElsewhere, newWrite, rebased } from "./rebase.js";
import { handOf } from "./table.js";
import { isReport, overwrites } from "./writes.js";

const BATCH_SIZE = 50;
const MAX_UNDOABLE = 30;

/**
 * Whether a write was to open a hand whose number a forgotten hand has taken, and is not in that
 * hand. Sent again as it is, it would go there.
 * @param {Game} game
 * @param {Write} write
 */
function hasLostItsNumber(game, write) {
  const { hand: number, ruling } = write.effect;
  const hand = handOf(game, number);
  return isElsewhere(write, hand) && !(ruling && hand?.rulings?.[ruling.number - 1]);
}

/** @param {Write} write */
const notUndoable = (write) => ({ ...write, undoableAt: undefined });

/** The queue of one token of one game. */
export class Outbox {
  #session;
  #games;
  /**
   * The callers still waiting to hear how their writes went, by key.
   * @type {Map<string, {resolve: () => void, reject: (problem: Problem) => void}>}
   */
  #waiting = new Map();

  /**
   * @param {Connection} session
   * @param {SavedGames} games
   */
  constructor(session, games) {
    this.#session = session;
    this.#games = games;
  }

  /** The entries not yet recorded. They are read afresh, because another tab may share them. */
  get writes() {
    return this.#games.queue(this.#session.access);
  }

  /** The entry that holds back the rest, if one does. */
  get blocked() {
    const [first] = this.writes;
    return first?.problem && { ...first, problem: first.problem };
  }

  /** Whether the entries would outlast the app. */
  get isSaved() {
    return this.#games.isSaved(this.#session.access);
  }

  /**
   * Brings entries that release 0.1.0 stored up to date.
   * @param {Game} game The document that was saved with them.
   */
  upgrade(game) {
    const { writes } = this;
    if (writes.some((write) => isReport(write) && !write.seen)) {
      this.#store(withHistory(game, writes));
    }
  }

  /**
   * Queues a write. Resolves once it is recorded or has to wait, and rejects if the server refuses
   * it there and then.
   * @param {Draft} draft
   * @returns {Promise<void>}
   */
  add(draft) {
    const write = newWrite(draft);
    /** @type {Promise<void>} */
    const outcome = new Promise((resolve, reject) => {
      this.#waiting.set(write.key, { resolve, reject });
    });
    if (this.#session.isOffline || this.blocked) this.release();
    this.revise((writes) => [...writes, write]);
    return outcome;
  }

  /**
   * Changes the queue, and sends it.
   * @param {(writes: Write[]) => Write[]} change
   */
  revise(change) {
    this.#store(change(this.writes));
    this.#session.changed();
    this.#session.flush();
  }

  /**
   * Lets the callers of `add` go on.
   * @param {string[]} [keys] Those of their writes; by default, all.
   */
  release(keys = [...this.#waiting.keys()]) {
    for (const key of keys) {
      this.#waiting.get(key)?.resolve();
      this.#waiting.delete(key);
    }
  }

  /**
   * Lifts a disagreement that a newer version has ended, as when the other phone gives way.
   * @param {Game} game
   */
  reconsider(game) {
    const { blocked, writes } = this;
    if (!blocked || !isReport(blocked) || !isDisagreement(blocked.problem)) return;
    if (blocked.base === game.version) return;
    const again = rebased(game, [{ ...blocked, problem: undefined }, ...writes.slice(1)]);
    if (!again[0]?.problem) this.revise(() => again);
  }

  /**
   * Takes the next step with the head of the queue: sends some of it, or fits it to the game.
   * Writes that may have arrived already go first, exactly as before, so that what became of them
   * is known before anything is merged.
   * @param {Game} game As it is recorded.
   */
  async advance(game) {
    const writes = this.writes.slice(0, BATCH_SIZE);
    if (!writes[0].isUntried && hasLostItsNumber(game, writes[0])) {
      return this.#store(this.writes.map((write) => (write.isUntried ? write : newWrite(write))));
    }
    const untried = writes.findIndex((write) => write.isUntried);
    if (untried !== 0) return this.#send(game, untried < 0 ? writes : writes.slice(0, untried));
    const isSentAsUndo = this.#undone(writes[0])?.undoableAt === game.version || undefined;
    const undo = writes.findIndex((write, at) => at > 0 && write.undoes);
    const count = isSentAsUndo ? 1 : countFitting(game, undo < 0 ? writes : writes.slice(0, undo));
    if (!count) return this.#store(rebased(game, this.writes));
    const tried = { isUntried: undefined, base: game.version, isSentAsUndo };
    this.#store(this.writes.map((write, at) => (at < count ? { ...write, ...tried } : write)));
    return this.#send(game, this.writes.slice(0, count));
  }

  /**
   * @param {Game} game
   * @param {Write[]} writes
   */
  async #send(game, writes) {
    const [first] = writes;
    // A batch takes entries as already played. One that was made just now is judged in full.
    const isFresh = writes.length === 1 && this.#waiting.has(first.key) && !overwrites(first);
    try {
      await (isFresh ? this.#sendAlone(first) : this.#sendBatch(game, writes));
    } catch (error) {
      if (!(error instanceof Problem) || isDeadLink(error)) throw error;
      if (isDisagreement(error) || error.code === "out_of_sequence") await this.#session.refresh();
      this.#refused(writes, error);
    }
  }

  /** @param {Write} write */
  async #sendAlone(write) {
    const { method, path, body, key } = write;
    const game = await this.#session.change(method, path, { body, key });
    const isOnlyChange = game.version === (write.base ?? 0) + 1;
    this.#recorded([{ ...write, version: isOnlyChange ? game.version : undefined }], game);
  }

  /**
   * @param {Game} known
   * @param {Write[]} writes
   */
  async #sendBatch(known, writes) {
    const session = this.#session;
    const body = {
      base_version: Math.min(known.version, ...writes.flatMap(({ base }) => base ?? [])),
      writes: writes.map((write) => ({
        method: write.isSentAsUndo ? "POST" : write.method,
        path: session.path + (write.isSentAsUndo ? "/undo" : write.path),
        body: write.isSentAsUndo ? undefined : write.body,
        idempotency_key: write.key,
      })),
    };
    /** @type {BatchResult} */
    const { results, game } = await session.request("POST", "/batch", { body });
    session.accept(game);
    const done = writes.flatMap((write, at) => {
      const { status, version } = results[at];
      if (status === "applied") return [{ ...write, version }];
      return status === "unchanged" ? [write] : [];
    });
    this.#recorded(done, game);
    const problem = results[done.length]?.problem;
    if (problem && isPassing(problem.status)) throw new NoSignal(problem.detail);
    if (problem) this.#refused(writes.slice(done.length), new Problem(problem));
  }

  /**
   * @param {Write[]} done
   * @param {Game} game
   */
  #recorded(done, game) {
    // A bid that happens to match a forgotten hand of the same number has not been recorded.
    const strays = done
      .filter((write) => isReport(write) && isElsewhere(write, handOf(game, write.effect.hand)))
      .map(({ effect }) => effect.hand);
    const isStray = (/** @type {Write} */ write) => strays.includes(write.effect.hand);
    const keys = done.map(({ key }) => key);
    const left = (/** @type {Write} */ write) => {
      if (!keys.includes(write.key)) return [write];
      return isStray(write) ? [newWrite(write)] : [];
    };
    this.#store(this.writes.flatMap(left));
    for (const write of done) if (!isStray(write)) this.#noteMade(write);
    this.release(keys);
  }

  /**
   * Keeps the list of recorded entries that can be undone with no signal.
   * @param {Write} write
   */
  #noteMade(write) {
    const undone = this.#undone(write);
    const made = (this.#session.saved.made ?? []).filter(
      ({ key }) => key !== write.key && key !== write.undoes,
    );
    const previous = made.at(-1);
    if (!write.undoes) made.push({ ...write, undoableAt: write.version });
    else if (write.isSentAsUndo && previous?.undoableAt && undone?.version) {
      if (previous.undoableAt === undone.version - 1) previous.undoableAt = write.version;
    }
    this.#session.save({ made: made.slice(-MAX_UNDOABLE) });
  }

  /**
   * Returns the recorded entry that a write takes back, if any.
   * @param {Write} write
   */
  #undone({ undoes }) {
    return this.#session.saved.made?.find(({ key }) => key === undoes);
  }

  /**
   * @param {Write[]} writes The refused one, and those that were skipped after it.
   * @param {Problem} refusal
   */
  #refused(writes, refusal) {
    const [{ key, base, isSentAsUndo }] = writes;
    const isOvertaken = isDisagreement(refusal) || refusal.code === "out_of_sequence";
    const isWorthRebasing = isOvertaken && base !== this.#session.recorded.version;
    if (isSentAsUndo) this.#session.save({ made: this.#session.saved.made?.map(notUndoable) });
    const caller = this.#waiting.get(key);
    const isAlone = this.writes.every((write) => write.key === key);
    if (caller && isAlone && !isWorthRebasing && !isDisagreement(refusal)) {
      this.#store([]);
      caller.reject(refusal);
      return;
    }
    const { status, code, detail } = refusal;
    /** @type {Reason | undefined} */
    const problem = isWorthRebasing ? undefined : { status, code, detail };
    const untried = (/** @type {Write} */ write) => {
      if (!writes.some((sent) => sent.key === write.key)) return write;
      // A stale undo becomes a correction. A key is used up if a late copy of its request arrived.
      const isAnother = isSentAsUndo || code === "idempotency_key_reused";
      if (isAnother && write.key === key) return newWrite(write);
      return { ...write, isUntried: true, problem: write.key === key ? problem : undefined };
    };
    this.#store(this.writes.map(untried));
  }

  /**
   * Saves the queue. If its hands have taken other numbers, it notes that for `Session.numberOf`.
   * @param {Write[]} writes
   */
  #store(writes) {
    const before = new Map(this.writes.map(({ key, effect }) => [key, effect.hand]));
    const moves = writes
      .map(({ key, effect }) => [before.get(key) ?? effect.hand, effect.hand])
      .filter(([from, to]) => from !== to);
    if (moves.length) {
      const { renumberings = [] } = this.#session.saved;
      this.#session.save({ renumberings: [...renumberings, Object.fromEntries(moves)] });
    }
    this.#games.saveQueue(this.#session.access, writes);
  }
}
