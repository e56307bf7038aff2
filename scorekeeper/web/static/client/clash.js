// An entry that cannot be recorded as it is. Nothing after it is sent until a person settles it.

/** @import { Reason } from "./http.js" */
/** @import { Choice, Field } from "./merging.js" */
/** @import { Game } from "./openapi.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Report } from "./report.js" */
/** @import { Write } from "./writes.js" */

import { merge } from "./merging.js";
import { afterWrite, applied, stamped } from "./projection.js";
import { newWrite, refitted, separated, settled, versionsOf, withHand } from "./rebase.js";
import { hasTricks } from "./report.js";
import { handOf } from "./table.js";
import { isReport, rulingWrite } from "./writes.js";

/** @typedef {Report & {number: number}} Version One phone's version of a hand. */

/** @type {Field} */
const WHOLE = { name: "hand", kind: "hand" };

/**
 * Whether a refusal means that another phone says something else.
 * @param {Reason} problem
 */
export const isDisagreement = ({ code, status }) => code === "hand_conflict" || status === 412;

/**
 * The entry that holds back the queue, and the ways to settle it. It describes one version of the
 * game, so a choice never overwrites something newer than what its maker was shown.
 */
export class Clash {
  #outbox;
  #game;
  #mayScore;
  #versions;

  /**
   * @param {Outbox} outbox
   * @param {Game} game As it is recorded.
   * @param {Write & {problem: Reason}} write
   * @param {boolean} mayScore
   */
  constructor(outbox, game, write, mayScore) {
    this.#outbox = outbox;
    this.#game = game;
    this.#mayScore = mayScore;
    this.#versions = isReport(write) ? versionsOf(game, outbox.writes) : undefined;
    this.write = write;
    this.problem = write.problem;
    /** The hand's number. */
    this.hand = write.effect.hand;
    /** Whether two phones disagree. Otherwise the entry was refused, and `problem` says why. */
    this.isDisagreement = isDisagreement(write.problem);
    /** @type {Version | undefined} The hand on the server, if the entry gives bids or tricks. */
    this.recorded = handOf(game, this.hand) && this.#numbered(this.#versions?.recorded);
    /** @type {Version | undefined} The same hand on this phone. */
    this.mine = this.#numbered(this.#versions?.mine);
    /** The fields to choose between. Every other field is kept from whichever phone gave it. */
    this.fields = this.isDisagreement ? this.#fields() : [];
  }

  /** Whether the two versions may be two hands, which `keepBoth` would both count. */
  get mayKeepBoth() {
    if (!this.#versions || !this.recorded || !this.isDisagreement) return false;
    const { run, seen } = this.#versions;
    return this.#mayScore ? !hasTricks(seen) && !run[0].undoes : Boolean(run[0].opens);
  }

  /** Whether `keepBoth` needs to be told which hand was played first. */
  get needsOrder() {
    const { mine, recorded } = this.#versions ?? {};
    return this.#mayScore && (mine?.played_after ?? recorded?.played_after) === undefined;
  }

  /**
   * Settles a disagreement about one hand. Only the score token may choose `mine`.
   * @param {Choice | Record<string, Choice>} choices One for all the `fields`, or one for each name.
   */
  settle(choices) {
    const choose = (/** @type {Field} */ { name }) => {
      const choice = typeof choices === "string" ? choices : choices[name];
      if (choice === "mine" || choice === "recorded") return choice;
      throw new RangeError(`Choose "mine" or "recorded" for "${name}".`);
    };
    const [game, versions] = [this.#game, this.#versions];
    const keepsOwn = (this.fields.length ? this.fields : [WHOLE]).map(choose).includes("mine");
    if (!versions) return keepsOwn ? this.insist() : this.discard();
    if (keepsOwn && !this.#mayScore)
      throw new RangeError('Only the score token may choose "mine".');
    const { clashes } = merge(game, versions);
    const isWhole = this.fields.some(({ kind }) => kind === "hand") || !clashes.length;
    this.#revise((writes) => {
      if (isWhole && !keepsOwn) return writes.filter(({ key }) => !this.#isInRun(key));
      if (this.#mayScore) return settled(game, writes, isWhole ? undefined : choose);
      const kept = writes.filter((write) => !this.#isInRun(write.key) || applied(game, write));
      const run = kept.filter(({ key }) => this.#isInRun(key));
      return refitted(game, kept, run) ?? kept;
    });
  }

  /**
   * Counts both versions, as different hands. This phone's later hands move up with it.
   * @param {"first" | "later"} [order] When this phone's was played, if `needsOrder`.
   */
  keepBoth(order = "later") {
    if (!this.mayKeepBoth) throw new RangeError("These cannot be different hands.");
    if (order !== "first" && order !== "later") throw new RangeError('Choose "first" or "later".');
    this.#revise((writes) => {
      const [head, ...later] = separated(this.#game, writes, this.#mayScore ? order : "later");
      return [{ ...head, problem: undefined }, ...later];
    });
  }

  /** The hand as it would be with this phone's entries, for a person to put right. */
  get merged() {
    return this.#numbered(this.#versions && merge(this.#game, this.#versions).report);
  }

  /**
   * Sends a hand that a person has put right, in place of this phone's entries for it.
   * @param {Report} report
   */
  replace(report) {
    const played_after = this.#versions?.mine.played_after;
    this.#revise((writes) => withHand(this.#game, writes, { ...report, played_after }));
  }

  /**
   * Sends the entry all the same: a ruling under the next free number, a refused card as really
   * played, and anything else as it was.
   */
  insist() {
    const [game, { write }] = [this.#game, this];
    const { ruling, play } = write.effect;
    const stands = play && this.#mayScore && this.problem.code !== "game_locked";
    const again =
      ruling && write.method === "PUT"
        ? rulingWrite(game, this.hand, ruling)
        : { ...write, body: stands ? { ...write.body, stands } : write.body };
    const checked = isReport(again) ? again : stamped(again, game, afterWrite(game, again));
    this.#revise(([, ...later]) => [newWrite(checked), ...later]);
  }

  /** The later cards of the same hand, which go if a card is discarded. */
  get dependents() {
    const follows = (/** @type {Write} */ { effect }) => effect.play && effect.hand === this.hand;
    return this.write.effect.play ? this.#outbox.writes.slice(1).filter(follows) : [];
  }

  /** Drops this one entry, and its `dependents`. */
  discard() {
    const keys = [this.write, ...this.dependents].map(({ key }) => key);
    this.#revise((writes) => writes.filter(({ key }) => !keys.includes(key)));
  }

  /** @returns {Field[]} */
  #fields() {
    if (!this.#versions) return [];
    const { seen, recorded } = this.#versions;
    const { clashes } = merge(this.#game, this.#versions);
    // With no field in dispute, the server has refused to add to a hand that is over.
    const isWhole = (recorded.deleted && !seen.deleted) || !clashes.length;
    return isWhole ? [WHOLE] : clashes;
  }

  /** @param {Report | undefined} report */
  #numbered(report) {
    return report && { ...report, number: this.hand };
  }

  /** @param {string} key */
  #isInRun(key) {
    return Boolean(this.#versions?.run.some((write) => write.key === key));
  }

  /**
   * Changes the queue, unless this clash has been settled already, as by another tab.
   * @param {(writes: Write[]) => Write[]} change
   */
  #revise(change) {
    this.#outbox.revise((writes) => (writes[0]?.key === this.write.key ? change(writes) : writes));
  }
}
