// One league as a page holds it: its token, its latest details, and the requests made with them.

import { download, keyKeeper, request } from "../shared/api.js";
import { given, leagueLink } from "./access.js";

const LARGEST_PAGE = 1000;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export class League {
  /** The league's own document; undefined until it arrives. */
  details;
  #roster;
  #keyFor = keyKeeper();

  /** `refresh` draws the page again from the server, and answers once it has. */
  constructor(access, refresh) {
    this.access = access;
    this.refresh = refresh;
    this.path = `/v1/leagues/${encodeURIComponent(access.id)}`;
    this.isAdmin = access.role === "admin";
    this.mayScore = access.role !== "watch";
  }

  /** Answers whether these details are news. */
  accept(details) {
    if (details.version <= this.details?.version) return false;
    this.details = details;
    this.#roster = undefined;
    return true;
  }

  link(place) {
    return leagueLink(this.access, place);
  }

  go(place) {
    location.assign(this.link(place));
  }

  request(method, path, options) {
    return request(method, this.path + path, { token: this.access.token, ...options });
  }

  get(path, query = {}) {
    return this.request("GET", withQuery(path, query));
  }

  /** The first page of a list, with the entries of its later pages too, up to `most`. */
  async list(path, query = {}, most = Infinity) {
    const entries = (page) => page.items ?? page.rows;
    const read = (cursor, had) =>
      this.get(path, { ...query, cursor, limit: Math.min(most - had, LARGEST_PAGE) });
    const first = await read(undefined, 0);
    while (first.next && entries(first).length < most) {
      const page = await read(first.next, entries(first).length);
      entries(first).push(...entries(page));
      first.next = page.next;
    }
    return first;
  }

  /** A write. Sent again after a lost answer, it is a retry; after an answer, a new write. */
  async send(method, path, body, version) {
    const key = this.#keyFor([method, path, body]);
    const answer = await this.request(method, path, { body, key, version });
    this.#keyFor = keyKeeper();
    this.#roster = undefined;
    return answer;
  }

  /** A write, and then the page as it has become. */
  async change(...write) {
    const answer = await this.send(...write);
    await this.refresh();
    return answer;
  }

  download(path, query, name) {
    const file = `${this.details.name} ${name}`;
    return download(this.path + withQuery(path, query), this.access.token, file);
  }

  /** {player: [...], team: [...]}, each in the order of their names. */
  async roster() {
    if (this.#roster) return this.#roster;
    const { details } = this;
    const read = async (path) =>
      (await this.list(path)).items.sort((a, b) => collator.compare(a.name, b.name));
    const [player, team] = await Promise.all([read("/players"), read("/teams")]);
    if (details === this.details) this.#roster = { player, team };
    return { player, team };
  }
}

export function withQuery(path, query) {
  const text = String(new URLSearchParams(given(query)));
  return text ? `${path}?${text}` : path;
}

/** steps("games", id) is "/games/ID". An id may come from a link, and hold anything. */
export const steps = (...parts) => parts.map((part) => `/${encodeURIComponent(part)}`).join("");

export const active = (members) => members.filter(({ retired }) => !retired);
export const choicesOf = (members) => members.map(({ id, name }) => [id, name]);
