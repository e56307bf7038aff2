// One game as this page holds it: the server's latest document, and the entries still to be sent.

import { request } from "../shared/api.js";
import { showIncompleteLink, showMessage, showUnopened } from "../shared/frame.js";
import { fragment, restartOnNewLink } from "../shared/links.js";
import { follow } from "../shared/stream.js";
import { count } from "../shared/words.js";
import { accessFrom } from "./access.js";
import { Outbox } from "./outbox.js";
import { projected } from "./projection.js";
import { noteVisit, outboxName, savedGame, saveGame } from "./recent.js";

const DEAD_LINK = "The game was erased, or its links were renewed. Ask the scorer for a new link.";

/** Opens the game that the page's link names, and calls `draw` whenever there is news of it. */
export function openGame(draw) {
  restartOnNewLink();
  const access = accessFrom(fragment());
  if (!access) return showIncompleteLink();
  const session = new Session(access, () => {
    if (session.isDead) showDeadLink(session.outbox.writes.length);
    else if (session.recorded) draw(session);
    else if (session.live === false) showUnopened("game");
  });
  session.start();
}

function showDeadLink(unsent) {
  const kept = `This phone keeps ${count(unsent, "entry", "entries")} to send with it.`;
  showMessage("This link no longer works", unsent ? `${DEAD_LINK} ${kept}` : DEAD_LINK);
}

export class Session {
  /** Whether the stream is connected; undefined until the first attempt ends. */
  live;
  /** Whether the server has refused the link's token. */
  isDead = false;
  #hasHeard = false;
  #isDue = false;

  constructor(access, onChange) {
    this.access = access;
    this.onChange = onChange;
    this.path = `/v1/games/${encodeURIComponent(access.id)}`;
    this.mayScore = access.role === "score";
    this.seat = access.role.startsWith("seat") ? Number(access.role.at(-1)) : undefined;
    this.recorded = this.saved.tokens[access.role] === access.token ? this.saved.game : undefined;
    this.outbox = new Outbox(outboxName(access.id, access.role), this);
  }

  start() {
    // A proxy may hold a stream back, so the first document is fetched plainly.
    this.request("GET", "").then(
      (game) => this.accept(game),
      () => {},
    );
    follow(`${this.path}/stream`, this.access.token, {
      onData: (game) => this.accept(game),
      onLive: (live) => this.#setLive(live),
      onDeadLink: () => ((this.isDead = true), this.changed()),
    });
    addEventListener("online", () => this.#flush());
    addEventListener("storage", () => this.changed());
    this.#flush();
    this.changed();
  }

  get game() {
    return projected(this.recorded, this.outbox.writes);
  }

  get saved() {
    return savedGame(this.access.id);
  }

  save(parts) {
    saveGame(this.access.id, parts);
  }

  request(method, path, options) {
    return request(method, this.path + path, { token: this.access.token, ...options });
  }

  /** A change that is made now or not at all, unlike those that go through the outbox. */
  async change(method, path, options) {
    this.accept(await this.request(method, path, options));
  }

  /**
   * Answers overtake each other, so the highest version wins. The first always replaces the saved
   * copy, which can be ahead of a server that was restored from a backup.
   */
  accept(game) {
    if (!this.#hasHeard || game.version >= this.recorded.version) {
      this.recorded = game;
      this.#hasHeard = true;
      noteVisit(this.access, game);
    }
    this.changed();
  }

  /** Several changes in a row are drawn once. */
  changed() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.onChange();
    });
  }

  #setLive(live) {
    if (live === this.live && !this.isDead) return;
    this.live = live;
    this.isDead &&= !live;
    if (live) this.#flush();
    this.changed();
  }

  #flush() {
    if (this.recorded) this.outbox.flush();
  }
}
