// Taking an event elsewhere: its schedule as a file or a calendar, and its link for a big screen.

/** @import { Fields } from "../league/access.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { leagueLink } from "../league/access.js";
import { route, withQuery } from "../league/session.js";
import { tokensOf, watchLink } from "../league/sharing.js";
import { openMenu } from "../shared/actions.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { shareCard } from "../shared/share.js";

const SCREEN = "Open it on the laptop or TV that the room can see. It keeps itself up to date.";
const SCORERS_SCREEN = "This link can also keep score, so open it yourself and do not hand it on.";
const FEED =
  "A calendar that subscribes to this follows every change. It has the games that have a time.";

/**
 * @param {ShownStage} shown
 * @param {Fields} only Narrows the schedule to one team's or player's games.
 */
export async function openDownloads({ league, season }, only) {
  /** @param {string} type */
  const pathTo = (type) => route("seasons", season.id, `schedule.${type}`);
  /** @param {string} type */
  const save = (type) => league.download(pathTo(type), only, `${season.name}.${type}`);
  // A calendar sends no headers, so the token is in the address: only one that cannot write.
  const { watch } = await tokensOf(league);
  const feed = location.origin + league.path + withQuery(pathTo("ics"), { ...only, token: watch });
  openMenu("Take the schedule", [
    ["Download it as a spreadsheet", () => save("csv")],
    ["Download it for a calendar", () => save("ics")],
    watch && ["Subscribe in a calendar", () => openSubscription(feed)],
    ["Print this page", () => print()],
  ]);
}

/**
 * Offers a calendar's address, also as `webcal:`. An iPhone subscribes only to that, and takes a
 * single copy from an `https:` one.
 * @param {string} feed
 */
function openSubscription(feed) {
  const webcal = feed.replace(/^https?:/, "webcal:");
  openDialog("Subscribe", () => [
    h("a.button.primary", { href: webcal }, "Subscribe on this device"),
    h("p.hint", "For an iPhone, a Mac or Outlook. In Google Calendar, add the address below."),
    shareCard("Calendar address", feed, FEED),
  ]);
}

/**
 * Offers the big screen's link. The organiser's has only the token for watching, since the whole
 * room can read it.
 * @param {ShownStage} shown
 */
export async function openScreenLink({ league, season }) {
  const takesEntries = league.isAdmin && season.stages.some(({ sign_up }) => sign_up);
  const tokens = takesEntries ? await league.get(route("seasons", season.id, "tokens")) : null;
  const place = { id: season.id, signup: tokens?.sign_up };
  const link =
    (await watchLink(league, place, "/screen")) ?? leagueLink(league.access, place, "/screen");
  openDialog("Big screen", () => [
    h("a.button.primary", { href: link, target: "_blank" }, "Open it here"),
    shareCard("The big screen", link, league.access.role === "score" ? SCORERS_SCREEN : SCREEN),
  ]);
}
