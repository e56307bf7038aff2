// One game as an app holds it: what to show, and the entries that can be made with no signal.

/** @import { TableChange } from "./creation.js" */
/** @import { BidInput, FollowedGame, Game, Hand, HandInput, RulingInput } from "./openapi.js" */
/** @import { Access } from "./store.js" */
/** @import { Draft, Write } from "./writes.js" */

import { Clash } from "./clash.js";
import { Connection } from "./connection.js";
import { begin, rematchOf } from "./creation.js";
import { NoSignal, Problem } from "./http.js";
import { isSameReport } from "./merging.js";
import { projected, stamped } from "./projection.js";
import { applyWrite, Refusal } from "./scoring/index.js";
import { same } from "./scoring/input.js";
import { numberSince } from "./store.js";
import { handOf } from "./table.js";
import * as writes from "./writes.js";

// How long the start of a game waits for the server before it goes on without it.
const START_PATIENCE_MS = 3000;
const NO_HAND = "A correction or strike takes one of game.hands, and a ruling takes its number.";

/**
 * Get one from `Client.start` or `Client.open`. Each entry shows in `game` at once. Its promise
 * resolves when it is recorded or has to wait, and rejects with a `Problem` if it is refused.
 */
export class Session extends Connection {
  /** @type {Session | undefined} The rematch, once the table has moved on to it. */
  successor;
  /** @type {{recorded: Game, names: string[], game: Game} | undefined} */
  #projection;
  /** @type {WeakMap<Hand, number>} For each hand shown, how many renumberings came before it. */
  #shownAfter = new WeakMap();
  #isAsking = false;

  get mayScore() {
    return this.access.role === "score";
  }

  /** The seat that the token acts for, if it is a seat's. */
  get seat() {
    const { role } = this.access;
    return role.startsWith("seat") ? Number(role.slice("seat".length)) : undefined;
  }

  /** The game with the unsent entries in it, scored here. The server's answer replaces it. */
  get game() {
    const [recorded, queue] = [this.recorded, this.outbox.writes];
    const names = queue.map(({ key, path }) => key + path);
    // A long spell with no signal only adds to the queue, so the last result is carried on.
    const last = this.#projection;
    const isStart = last?.recorded === recorded && last.names.every((n, at) => n === names[at]);
    const added = queue.slice(last?.names.length);
    const carries = isStart && !added.some(({ effect }) => effect.rewind);
    const game = carries ? projected(last.game, added) : projected(recorded, queue);
    this.#projection = { recorded, names, game };
    if (queue.length && game !== last?.game) {
      const { renumberings = [] } = this.saved;
      for (const hand of game.hands) this.#shownAfter.set(hand, renumberings.length);
    }
    return game;
  }

  /**
   * Returns the number that a hand has now. One that was unsent when it was shown takes another
   * number if a hand from another phone has had its own meanwhile.
   * @param {Hand} shown One of the `hands` of `game`, as that was at any time.
   */
  numberOf(shown) {
    return numberSince(this.saved, shown.number, this.#shownAfter.get(shown));
  }

  /** What must be settled before anything more is sent, if anything must. */
  get clash() {
    const { blocked } = this.outbox;
    if (!blocked || !this.isReady) return undefined;
    return new Clash(this.outbox, this.recorded, blocked, this.mayScore);
  }

  /**
   * Whether a hand has entries that the server does not have yet.
   * @param {number} hand
   */
  isUnsent(hand) {
    return this.outbox.writes.some(({ effect }) => effect.hand === hand);
  }

  /**
   * Enters a seat's bid in the hand in play.
   * @param {number} seat
   * @param {BidInput} bid
   */
  async bid(seat, bid) {
    return this.#enter(writes.bidWrite(this.game, seat, bid));
  }

  /**
   * Adds bids, tricks or both to the hand in play.
   * @param {HandInput} report
   */
  async report(report) {
    return this.#enter(writes.fillWrite(this.game, report));
  }

  /**
   * Replaces a hand's bids, tricks and dealer. What another phone has changed since is merged.
   * @param {Hand} shown The hand as the person saw it when they began.
   * @param {HandInput} report
   */
  async correct(shown, report) {
    return this.#enter(writes.handWrite(this.game, this.numberOf(shown), report), shown);
  }

  /**
   * Adds a hand that was missed. It takes the number that is free when it is recorded.
   * @param {HandInput} report
   * @param {number} playedAfter The number of the hand before it, or 0 if it was the first.
   */
  async addForgotten(report, playedAfter) {
    return this.#enter(writes.forgottenWrite(this.game, report, playedAfter));
  }

  /** @param {Hand} shown The hand as the person saw it. */
  async strikeOut(shown) {
    return this.#enter(writes.strikeWrite(this.game, this.numberOf(shown)), shown);
  }

  /**
   * @param {number} hand
   * @param {RulingInput} ruling
   */
  async rule(hand, ruling) {
    return this.#enter(writes.rulingWrite(this.game, hand, ruling));
  }

  /**
   * @param {number} hand
   * @param {number} ruling Its number.
   */
  async withdrawRuling(hand, ruling) {
    return this.#enter(writes.withdrawalWrite(this.game, hand, ruling));
  }

  /**
   * Enters the next card. Only the server judges it.
   * @param {number} seat
   * @param {string} card
   * @param {boolean} [stands] It was really played, though the rules forbid it.
   */
  async play(seat, card, stands) {
    return this.outbox.add(writes.playWrite(this.game, seat, card, stands));
  }

  /**
   * The latest entry made here that still stands, which `undo` would take back.
   * @returns {Write | undefined}
   */
  get lastEntry() {
    const queue = this.outbox.writes;
    const undone = new Set(queue.map(({ undoes }) => undoes));
    const stands = (/** @type {Write} */ write) => !write.undoes && !undone.has(write.key);
    const unsent = queue.filter(stands).at(-1);
    // Taking back what the server may have is a correction, which needs the score token.
    if (unsent) return unsent.isUntried || (this.mayScore && isKnown(unsent)) ? unsent : undefined;
    const made = this.mayScore ? (this.saved.made ?? []).filter(stands) : [];
    if (made.at(-1)?.effect.play) return undefined;
    return made.filter((write) => isInForce(this.game, write)).at(-1);
  }

  /** Takes back the `lastEntry`, with or without a signal. */
  async undo() {
    const write = this.lastEntry;
    if (!write) throw new NoSignal("With no signal, only this phone's own entries can be undone.");
    if (write.isUntried) this.outbox.revise((all) => all.filter(({ key }) => key !== write.key));
    else if (write.effect.play) await this.outbox.add(writes.inverseOf(this.game, write));
    else await this.#enter(writes.inverseOf(this.game, write), undefined, true);
  }

  /**
   * Resolves once the server has everything. Rejects if that needs a person or a new token.
   * @returns {Promise<void>}
   */
  whenSent() {
    return new Promise((resolve, reject) => {
      const stop = this.onChange(() => {
        const dead = { status: 401, code: "unauthorized", detail: "The token was refused." };
        const problem = this.isDead ? dead : (this.creationProblem ?? this.outbox.blocked?.problem);
        if (!problem && !this.isSent) return;
        stop();
        if (problem) reject(new Problem(problem));
        else resolve();
      });
      this.flush();
    });
  }

  /**
   * Follows the game live, and calls `listener` whenever there is something new to show. When the
   * table moves on to a rematch, so does the watching: the listener then gets that game's session.
   * @param {(session: Session) => void} listener
   * @param {{alwaysFollow?: boolean}} [options] Follow even a rematch that began before now.
   * @returns {() => void} Stops the watching.
   */
  watch(listener, { alwaysFollow = false } = {}) {
    const earlier = this.successor;
    let mayFollow = alwaysFollow;
    let stop = () => {
      stopListening();
      if (!this.hasListeners) this.disconnect();
    };
    const stopListening = this.onChange(() => {
      if (this.successor && this.successor !== earlier) {
        stop();
        stop = this.successor.watch(listener, { alwaysFollow: true });
        return;
      }
      this.connect();
      if (this.live && this.isReady && !this.recorded.rematch_id) mayFollow = true;
      else if (mayFollow && this.live && this.isSent) this.#followOnce();
      listener(this);
    });
    this.flush();
    return () => stop();
  }

  /**
   * Starts the rematch, with or without a signal. Whoever is watching this game moves on to it.
   * @param {TableChange} [change]
   */
  async rematch(change = {}) {
    const { client, saved } = this;
    // A first rematch is saved before anything is awaited, so a second call finds it.
    const begun =
      this.#unsentRematch ?? (saved.rematch && (await this.#unreachableRematch(saved.rematch)));
    const request = rematchOf(this.game, change);
    const access = begun || begin(client, request, { rematchOf: this.access, change });
    client.games.save(access.id, { from: saved.from });
    this.save({ rematch: access });
    const next = client.open(access);
    if (!begun) await next.tryToCreate();
    return this.#moveOn(next);
  }

  /**
   * Moves on to the rematch that the server names, with a token of the same role. One that was
   * begun here and is not yet created comes first, or its entries would be left behind.
   */
  async followRematch() {
    const begun = this.#unsentRematch;
    if (begun) return this.#moveOn(this.client.open(begun));
    const { role, token } = this.access;
    /** @type {Promise<FollowedGame>} */
    const answer = this.request("GET", "/rematch");
    const found = await answer.catch(async (error) => {
      if (error.status !== 403) throw error;
      // A league's token is not carried: it opens every game of the league as it is.
      const path = `/v1/games/${encodeURIComponent(this.recorded.rematch_id ?? "")}`;
      /** @type {Game} */
      const game = await this.client.request("GET", path, { token });
      return { ...game, role, token, seat: undefined };
    });
    const { token: carried, role: given, seat, ...game } = found;
    const access = { id: game.id, role: given + (seat ?? ""), token: carried };
    this.client.games.save(game.id, { from: this.saved.from });
    const next = this.client.open(access);
    next.accept(game);
    return this.#moveOn(next);
  }

  /**
   * Gives the server a moment to create a game that has just begun. If it refuses, the game is
   * forgotten and the refusal is thrown, so that a form can show it.
   */
  async tryToCreate() {
    let timer;
    const patience = new Promise((resolve) => {
      timer = setTimeout(resolve, START_PATIENCE_MS);
    });
    await Promise.race([this.flush(), patience]);
    clearTimeout(timer);
    const problem = this.creationProblem;
    if (!problem) return;
    this.client.games.forget(this.access.id);
    throw new Problem(problem);
  }

  /** The rematch that was begun here, if the server does not have it yet. */
  get #unsentRematch() {
    const { rematch } = this.saved;
    return rematch && this.client.games.get(rematch.id).creation && rematch;
  }

  /**
   * Returns the rematch that was created from here, if there is no signal. With one, the server is
   * asked for it, since it may have been erased.
   * @param {Access} rematch
   */
  async #unreachableRematch(rematch) {
    if (!this.client.games.get(rematch.id).movedTo) return undefined;
    const answer = this.change("GET", "", { patience: START_PATIENCE_MS });
    return (await answer.catch((error) => error)) instanceof NoSignal ? rematch : undefined;
  }

  /** @param {Session} next */
  #moveOn(next) {
    this.successor = next;
    this.changed();
    return next;
  }

  /** Follows the rematch, unless that is under way or has been refused. */
  #followOnce() {
    if (this.#isAsking || this.#unsentRematch || !this.recorded.rematch_id) return;
    this.#isAsking = true;
    this.followRematch().catch((error) => {
      if (error instanceof Problem) return;
      if (!(error instanceof NoSignal)) throw error;
      setTimeout(() => {
        this.#isAsking = false;
        this.changed();
      }, this.client.retryMs);
    });
  }

  /**
   * Checks an entry by the rules, and queues it unless it changes nothing.
   * @param {Draft} draft
   * @param {Hand} [shown] The hand as its author saw it, if that may be out of date.
   * @param {boolean} [stands] Skip the checks that a hand which was really played is spared.
   */
  async #enter(draft, shown, stands = false) {
    if (!/^\d+$/.test(String(draft.effect.hand))) throw new TypeError(NO_HAND);
    const before = this.game;
    let after;
    try {
      after = applyWrite(before, draft, { stands });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const isStale = shown && !same(shown, handOf(before, draft.effect.hand));
      return this.#appeal(draft, new Problem(error), Boolean(isStale));
    }
    if (after === before) return;
    const write = stamped(draft, before, after);
    if (shown && !write.opens) write.seen = writes.snapshotOf(before, shown);
    await this.outbox.add(write);
  }

  /**
   * Sends the server an entry that was refused here, since the server is the judge. If it cannot be
   * asked, the refusal stands.
   * @param {Draft} draft
   * @param {Problem} refusal
   * @param {boolean} isStale Its author has not seen the hand as it is now.
   */
  async #appeal(draft, refusal, isStale) {
    if (this.isOffline || !this.isSent || isStale) throw refusal;
    const version = writes.overwrites(draft) ? this.recorded.version : undefined;
    await this.change(draft.method, draft.path, { body: draft.body, version }).catch((error) => {
      throw error instanceof Problem ? error : refusal;
    });
  }
}

/**
 * Whether enough is known of a write to take it back. Release 0.1.0 did not store what it replaced.
 * @param {Write} write
 */
const isKnown = (write) => Boolean(write.seen ?? write.effect.play ?? write.effect.ruling);

/**
 * Whether the game is still as a recorded write left it.
 * @param {Game} game
 * @param {Write} write
 */
function isInForce(game, write) {
  const hand = handOf(game, write.effect.hand);
  if (!hand || !write.result) return false;
  const { ruling } = write.effect;
  if (ruling) return hand.rulings?.[ruling.number - 1]?.withdrawn === (write.method === "DELETE");
  const now = writes.snapshotOf(game, hand);
  return now.deleted === write.result.deleted && isSameReport(now, write.result);
}
