// An event's schedule, to take elsewhere.

import { route, withQuery } from "../league/session.js";
import { tokensOf } from "../league/sharing.js";
import { openMenu } from "../shared/actions.js";
import { openDialog } from "../shared/dialog.js";
import { shareCard } from "../shared/share.js";

const FEED =
  "A calendar that subscribes to this follows every change. It has the games that have a time.";

export async function openDownloads({ league, season }) {
  const pathTo = (type) => route("seasons", season.id, `schedule.${type}`);
  const save = (type) => () => league.download(pathTo(type), {}, `${season.name}.${type}`);
  // A calendar sends no headers, so the token is in the address: only one that cannot write.
  const { watch } = await tokensOf(league);
  const feed = location.origin + league.path + withQuery(pathTo("ics"), { token: watch });
  openMenu("Take the schedule", [
    ["Download it as a spreadsheet", save("csv")],
    ["Download it for a calendar", save("ics")],
    watch && [
      "Subscribe in a calendar",
      () => openDialog("Subscribe", () => shareCard("Calendar feed", feed, FEED)),
    ],
    ["Print this page", () => print()],
  ]);
}
