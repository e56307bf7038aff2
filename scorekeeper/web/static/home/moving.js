// Moves this browser's games and leagues to another, by one link or QR code.

/** @import { Game, League } from "../client/openapi.js" */
/** @import { Access } from "../client/store.js" */
/** @import { LeagueAccess } from "../league/access.js" */

import { isTemporary } from "../client/creation.js";
import { recentGames, noteVisit as rememberGame } from "../game/recent.js";
import { recentLeagues, noteVisit as rememberLeague } from "../league/access.js";
import { action } from "../shared/actions.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { markKept } from "../shared/keep-link.js";
import { linkControls, qrPlace } from "../shared/share.js";
import { count } from "../shared/words.js";
import { leagueLinks } from "./leagues.js";
import { checkLinks } from "./links.js";
import { gameLinks } from "./recent-list.js";

// A denser QR code is hard to scan from a phone's screen, and the server draws no longer link.
const MAX_QR_LENGTH = 1000;
const WARNING = "Whoever has it can do all that you can in these games and leagues.";

/**
 * Writes a link that holds other links, each as "ID.TOKEN". A token begins with its role, and a
 * league's id with "l".
 * @param {Access[]} links
 */
const movingLink = (links) =>
  `${location.origin}/#move=${links.map(({ id, token }) => `${id}.${token}`).join("~")}`;

/**
 * Reads the links that `movingLink` wrote, less any that was cut short.
 * @param {string} text
 * @returns {Access[]}
 */
function readLinks(text) {
  return [...text.matchAll(/(\w+)\.((\w+)_[0-9a-f]{32})/g)].map(([, id, token, prefix]) => {
    const own = prefix.replace("league_", "");
    // A league's or a table's token opens a game as its scorer, unless it only watches.
    const role = isLeague(id) || /^(watch|seat\d)$/.test(own) ? own : "score";
    return { id, role, token };
  });
}

/** @type {(id: string) => boolean} */
const isLeague = (id) => id.startsWith("l");

/** Opens the link for another phone. It holds one link to each league and game that has one. */
export async function openMoving() {
  const leagues = recentLeagues().map(({ access }) => workingLink(leagueLinks(access)));
  // A game begun with no signal has no link until the server has it.
  const created = recentGames().filter(({ access }) => !isTemporary(access.id));
  const games = created.map(({ access }) => workingLink(gameLinks(access)));
  const links = await Promise.all([...leagues, ...games]);
  const onKept = () => links.forEach(markKept);
  openDialog("Move to another phone", () => [
    h("p", "Scan this with the other phone, or send it the link. This phone keeps its own."),
    qrPages(links),
    linkControls("The link", movingLink(links), WARNING, onKept),
  ]);
}

/**
 * Picks the strongest link that works, or the strongest of all if none is known to.
 * @param {Access[]} links
 */
async function workingLink(links) {
  if (links.length === 1) return links[0];
  const answer = await checkLinks(isLeague(links[0].id) ? "leagues" : "games", links);
  return answer.state === "live" ? answer.access : links[0];
}

/**
 * Builds one QR code or, for more links than one can hold, several to scan in turn.
 * @param {Access[]} links
 */
function qrPages(links) {
  /** @type {Access[][]} */
  const pages = [[]];
  for (const link of links) {
    if (movingLink([...pages[pages.length - 1], link]).length > MAX_QR_LENGTH) pages.push([]);
    pages[pages.length - 1].push(link);
  }
  const place = h("div.stack.moving");
  /** @param {number} at */
  function show(at) {
    const next = () => show((at + 1) % pages.length);
    place.replaceChildren(qrPlace(movingLink(pages[at]), "Move to another phone"));
    if (pages.length > 1) place.append(action(`Code ${at + 1} of ${pages.length}: next`, next));
  }
  show(0);
  return place;
}

/**
 * Saves the links that came from another phone, and returns a sentence about them.
 * Only a link that works is saved, so a stale one never replaces a good one.
 * @param {string} text What follows "move=" in the address.
 */
export async function moveIn(text) {
  const links = readLinks(text);
  const saved = { leagues: 0, games: 0 };
  let dead = 0;
  // Each goes to the top of its list, so the oldest is saved first.
  for (const access of links.reverse()) {
    const collection = isLeague(access.id) ? "leagues" : "games";
    const answer = await checkLinks(collection, [access]);
    if (answer.state !== "live") {
      if (answer.state === "unknown") {
        return { isDone: false, text: "The server cannot be reached. Reload to try again." };
      }
      dead += 1;
      continue;
    }
    if (isLeague(access.id)) {
      rememberLeague(
        /** @type {LeagueAccess} */ (access),
        /** @type {League} */ (answer.found).name,
      );
    } else {
      rememberGame(access, /** @type {Game} */ (answer.found));
    }
    saved[collection] += 1;
  }
  const sentences = [
    `${count(saved.leagues, "league")} and ${count(saved.games, "game")} came to this phone.`,
    dead && `${count(dead, "link no longer works", "links no longer work")}.`,
    links.length < text.split("~").length && "The link was cut short: copy all of it.",
  ];
  return { isDone: true, text: sentences.filter(Boolean).join(" ") };
}
