// The links to this league that its holder may hand on.

import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";
import { shareCard } from "../shared/share.js";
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
  const choices = Object.entries(LINKS)
    .filter(([role]) => tokens[role])
    .map(([role, [label]]) => [role, label]);
  const holder = h("div");
  const role = select(null, choices, first, { onchange: show });
  function show() {
    const [label, hint] = LINKS[role.value];
    const access = { id: league.access.id, role: role.value, token: tokens[role.value] };
    holder.replaceChildren(shareCard(label, leagueLink(access, place), hint));
  }
  show();
  openDialog("Share this league", () => [choices.length > 1 && field("A link for", role), holder]);
}
