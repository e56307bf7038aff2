// The links to this league that its holder may hand on, and renewing them.

/** @import { Access, Fields, Role, Tokens } from "./access.js" */
/** @import { League } from "./session.js" */

import { openDialog, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { markKept } from "../shared/keep-link.js";
import { shareCards } from "../shared/share.js";
import { leagueLink, noteVisit } from "./access.js";
import { picker } from "./inputs.js";
import { newRefusal } from "./refusals.js";

/** @type {{role: Role, label: string, hint: string}[]} */
const LINKS = [
  {
    role: "watch",
    label: "Watching",
    hint: "Follows the standings, games and events, and can change nothing.",
  },
  {
    role: "score",
    label: "Scoring",
    hint: "Also adds players, and starts, scores and reports games.",
  },
  {
    role: "admin",
    label: "Organising",
    hint: "Can change or erase anything. Keep a copy somewhere safe, and private.",
  },
];

/**
 * Finds the tokens that the page's holder has, by role.
 * @param {League} league
 * @returns {Promise<Tokens>}
 */
export async function tokensOf(league) {
  return league.isAdmin ? league.get("/tokens") : { [league.access.role]: league.access.token };
}

/**
 * Builds the link that shows a place to anyone, and lets them change nothing. Returns undefined
 * for a scorer, whose token cannot fetch it.
 * @param {League} league
 * @param {Fields} place
 * @param {string} [page]
 */
export async function watchLink(league, place, page) {
  const { watch: token } = await tokensOf(league);
  return token && leagueLink({ id: league.access.id, role: "watch", token }, place, page);
}

/**
 * Builds a card for each of these tokens, and a choice among them.
 * @param {League} league
 * @param {Tokens} tokens
 * @param {Role} [first]
 * @param {Fields} [place]
 */
function linkCards(league, tokens, first, place) {
  const links = LINKS.flatMap(({ role, label, hint }) => {
    const token = tokens[role];
    if (!token) return [];
    const access = { id: league.access.id, role, token };
    const code = role !== "admin" && {
      path: league.path,
      token: league.access.token,
      body: { role },
    };
    const onKept = role === "admin" ? () => noteKept(league, access) : undefined;
    return [{ role, label, hint, link: leagueLink(access, place), code, onKept }];
  });
  const at = links.findIndex(({ role }) => role === first);
  return shareCards(links, Math.max(at, 0));
}

/**
 * Stops reminding the organiser to keep their link.
 * @param {League} league
 * @param {Access} access
 */
function noteKept(league, access) {
  markKept(access);
  league.refresh();
}

/**
 * @param {League} league
 * @param {Role} [first] The link to show at first.
 * @param {Fields} [place] Where the links open.
 */
export async function openSharing(league, first, place) {
  const tokens = await tokensOf(league);
  openDialog("Share this league", () => linkCards(league, tokens, first, place));
}

/**
 * Opens the form that replaces links, and then shows the new ones.
 * @param {League} league
 */
export function openRenewal(league) {
  const hint = "The old ones stop working on every device, even in games that they started.";
  const choices = LINKS.map(({ role, label }) => /** @type {const} */ ([role, label]));
  const picked = picker("The links for", choices, ["score"], { hint });
  async function onSubmit() {
    const roles = picked.read();
    if (!roles.length) throw newRefusal("Tick the links to renew.");
    const tokens = await league.send("POST", "/tokens", { roles, games: true });
    if (roles.includes("admin")) {
      // The page starts afresh under its new link, and then shows it.
      const access = { ...league.access, token: tokens.admin };
      noteVisit(access, league.details.name);
      return location.replace(leagueLink(access, { view: "more", renewed: roles.join() }));
    }
    await openRenewed(league, roles);
  }
  openForm("Renew links", { action: "Renew them", onSubmit, danger: true }, picked);
}

/**
 * Shows the links that have just been renewed.
 * @param {League} league
 * @param {string[]} roles
 */
export async function openRenewed(league, roles) {
  const all = Object.entries(await tokensOf(league));
  const tokens = Object.fromEntries(all.filter(([role]) => roles.includes(role)));
  openDialog(roles.length > 1 ? "The new links" : "The new link", () => [
    h("p", "Hand this to those who should still have it."),
    linkCards(league, tokens, "admin"),
  ]);
}
