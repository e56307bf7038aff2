// A table's own page, which the QR code on its card opens.

import { sendBacklog } from "../game/backlog.js";
import { refresher } from "../league/live.js";
import { League, route } from "../league/session.js";
import { dotted } from "../league/widgets.js";
import {
  isUnfinished,
  openDispute,
  openLineups,
  openReport,
  startScoring,
} from "../season/results.js";
import {
  disputeText,
  peopleOf,
  roundName,
  startText,
  stateTag,
  tableName,
} from "../season/words.js";
import { action } from "../shared/actions.js";
import { isDeadLink } from "../shared/api.js";
import { h, page, render } from "../shared/dom.js";
import { masthead, showIncompleteLink, showMessage, showUnopened } from "../shared/frame.js";
import { fragment, restartOnNewLink } from "../shared/links.js";
import { points } from "../shared/words.js";

// A fixture's token cannot follow its league's stream.
const POLL_MS = 5000;
const DEAD_LINK =
  "The game was drawn again, or its link was renewed. Ask the organiser for a new card.";
const STATES = {
  waiting: "This game is waiting for its sides.",
  in_progress: "This game is being scored. Any phone at the table can join in.",
  abandoned: "This game was abandoned. It can be taken up again on the score pad.",
  finished: "The result is in, and counts in the standings.",
  disputed: "The result is out of the standings until the organiser settles it.",
  walkover: "There is no game here, since a side has withdrawn.",
  cancelled: "This game is not to be played.",
};

const { league: id, fixture: fixtureId, table: token } = fragment();
const refresh = refresher(draw);
const league = new League({ id, role: "table", token }, refresh.now);
let fixture, poll;

restartOnNewLink();
sendBacklog();
if (id && fixtureId && token) start();
else showIncompleteLink();

function start() {
  const look = () => document.hidden || refresh.now();
  poll = setInterval(look, POLL_MS);
  document.addEventListener("visibilitychange", look);
  refresh.now();
}

async function draw() {
  let isLive = true;
  try {
    fixture = await league.get(route("fixtures", fixtureId));
  } catch (error) {
    if (!error.detail) throw error;
    if (isDeadLink(error)) {
      clearInterval(poll);
      return showMessage("This card no longer works", DEAD_LINK);
    }
    if (!fixture) return showUnopened("table", error);
    isLive = false;
  }
  const title = dotted(tableName(fixture), roundName(fixture));
  document.title = title;
  render(
    page,
    masthead(
      h("h1", title),
      h(
        "p.hint",
        dotted(fixture.league_name, fixture.season_name, fixture.group, startText(fixture)),
      ),
    ),
    h("div.signal", { role: "status" }, !isLive && "No signal. This may be out of date."),
    h("main.column.stack", h("section.card.sides", fixture.sides.map(side)), state(), actions()),
  );
}

function side(each, at) {
  const won = fixture.status !== "disputed" && fixture.outcome?.winner === at;
  const total = each.forfeit
    ? h("small", "Forfeit")
    : each.total !== undefined && points(each.total);
  return h(
    `div.table-side.side-${at}`,
    h("div", h("h2", h("bdi", each.name)), h("p.hint", peopleOf(each))),
    won && h("span.tag.live", "Won"),
    h("p.big", total),
  );
}

function state() {
  const text =
    fixture.settled && fixture.status === "finished"
      ? "The organiser has settled this result."
      : STATES[fixture.status];
  return h(
    "div.stack.tight",
    { role: "status" },
    fixture.dispute && h("p.notice", disputeText(fixture)),
    text && h("p", stateTag(fixture), " ", text),
  );
}

function actions() {
  const { status, source, settled } = fixture;
  const isFresh = status === "scheduled";
  const button = (text, open, selector) =>
    action(text, () => open(league, fixture, "Back to the table"), selector, { "data-key": text });
  // A team with no players on the roster has nobody to put on the score pad.
  const isSeated = fixture.sides.every(({ players }) => players.length > 0);
  return [
    isFresh && isSeated && button("Start scoring", startScoring, "button.primary"),
    isFresh &&
      !isSeated &&
      button("Name the players, to keep score", openLineups, "button.primary"),
    source === "scored" &&
      button(
        "Open the score pad",
        startScoring,
        isUnfinished(fixture) ? "button.primary" : "button",
      ),
    isUnfinished(fixture) && button("Report the final score", openReport),
    isFresh && isSeated && button("Seat a substitute", openLineups, "button.quiet"),
    status === "finished" && !settled && button("Dispute the result", openDispute),
  ];
}
