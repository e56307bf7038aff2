// The links to this league that its holder may hand on.

import { openDialog } from "../shared/dialog.js";
import { shareCards } from "../shared/share.js";
import { leagueLink } from "./access.js";

export const LINKS = {
  watch: ["Watching", "Follows the standings, games and events, and can change nothing."],
  score: ["Scoring", "Also adds players, and starts, scores and reports games."],
  admin: ["Organising", "Can change or erase anything. Keep a copy somewhere safe, and private."],
};

/** The tokens that the page's holder has, by role. */
export async function tokensOf(league) {
  return league.isAdmin ? league.get("/tokens") : { [league.access.role]: league.access.token };
}

/** The links open at `place`. */
export async function openSharing(league, first, place) {
  const tokens = await tokensOf(league);
  const roles = Object.keys(LINKS).filter((role) => tokens[role]);
  const links = roles.map((role) => {
    const [label, hint] = LINKS[role];
    return {
      label,
      hint,
      link: leagueLink({ ...league.access, role, token: tokens[role] }, place),
    };
  });
  openDialog("Share this league", () => shareCards(links, roles.indexOf(first)));
}
