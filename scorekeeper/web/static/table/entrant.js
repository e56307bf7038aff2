// A team's or player's own page: their next table, their results and the standings.
// Until the draw admits them, it shows their place on the sign-up list.

/** @import { Fixture, OwnEntrant, Season } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */
/** @import { Shown } from "./polled-page.js" */

import { sendBacklog } from "../game/backlog.js";
import { route } from "../league/session.js";
import { standingsCard } from "../league/standings-table.js";
import { empty, scoreLines } from "../league/widgets.js";
import { knockout } from "../season/bracket.js";
import { countdown } from "../season/countdown.js";
import { fixtureList } from "../season/fixture-list.js";
import { isOnSide, roundInPlay, winnerOf } from "../season/fixtures.js";
import { readStandings } from "../season/shown-stage.js";
import { tableActions } from "../season/table-actions.js";
import { isKnockout, roundName, startText, tableName } from "../season/words.js";
import { action, openMenu } from "../shared/actions.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { DEAD_LINK, showIncompleteLink } from "../shared/frame.js";
import { fragment } from "../shared/links.js";
import { shareCard } from "../shared/share.js";
import { dotted } from "../shared/words.js";
import { noteOwnEntry } from "./access.js";
import { fixtureCard, oldPairingCard } from "./fixture-card.js";
import { startPolledPage } from "./polled-page.js";

/** @type {[string, string]} */
const LINK_ENDED = [
  DEAD_LINK,
  "It was renewed, or your entry or the event was removed. Ask the organiser for a new one.",
];
const KEEP = "It is good for the whole event. Whoever has it can report your games.";
const BACK = "Back to my games";
// A renamed player does not change the season's version, so everything is read again this often.
const MAX_AGE_MS = 60_000;

const { league: id, season: seasonId, entrant: token, entry: entryNumber } = fragment();
const number = Number(entryNumber) || undefined;
let isAdmitted = !number;
/** @typedef {Awaited<ReturnType<typeof readStandings>>} Tables */
/** @type {{version: number, at: number, own: OwnEntrant, tables: Tables} | undefined} */
let cached;

sendBacklog();
if (id && seasonId && token) {
  startPolledPage({ id, role: "entrant", token }, read, { what: "page", deadLink: LINK_ENDED });
} else {
  showIncompleteLink();
}

/**
 * Reads the season and, if that has changed, the rest. A full room polls this many times a second.
 * @param {League} league
 * @returns {Promise<Shown>}
 */
async function read(league) {
  const waiting = !isAdmitted && (await readEntry(league));
  if (waiting) return waiting;
  const season = await league.get(route("seasons", seasonId));
  if (cached?.version !== season.version || Date.now() - cached.at > MAX_AGE_MS) {
    const own = await league.get(route("seasons", seasonId, "entrant"));
    const tables = await readTables(league, season, own);
    cached = { version: season.version, at: Date.now(), own, tables };
    noteOwnEntry(seasonId, { name: own.name, token, number });
  }
  const { own, tables } = cached;
  const clock = await countdown(league, season);
  return {
    title: own.name,
    about: dotted(own.league_name, own.season_name),
    content: [
      clock && h("section.card", clock),
      own.next ? nextGame(league, season, own, own.next) : noGame(season, own),
      queries(season, own),
      own.old_pairings.map((pairing) => oldPairingCard(league, pairing)),
      own.last && own.last.id !== own.next?.id && lastResult(league, own, own.last),
      otherGames(league, own),
      bracketButtons(league, season, own),
      shareButton(),
      tables.map(({ title, standings }) =>
        h(
          "section.stack.tight",
          h("h2.label", title),
          standingsCard(league, standings, title, own),
        ),
      ),
    ],
  };
}

/**
 * Reads the entry on the sign-up list. Returns null once it has been admitted.
 * @param {League} league
 */
async function readEntry(league) {
  const entry = await league.get(route("seasons", seasonId, "entries", number ?? 0));
  noteOwnEntry(seasonId, { name: entry.name, token, number });
  isAdmitted = entry.status === "admitted";
  if (isAdmitted) return null;
  const title =
    entry.status === "waiting"
      ? `You are number ${entry.waiting_place} on the waiting list`
      : entry.present
        ? "You are checked in"
        : "You are signed up";
  const next = entry.present
    ? "Keep this page. It will show your table once you are in the draw."
    : "When you arrive, scan the code at the door with this phone, or tell the organiser.";
  return {
    title: entry.name,
    about: dotted(entry.league_name, entry.season_name),
    content: [h("section.card.stack.empty", h("h2", title), h("p", next)), shareButton()],
  };
}

/**
 * Reads the standings of the latest stage that the entrant is in: their own group's, if it has
 * groups. A knockout has its bracket instead.
 * @param {League} league
 * @param {Season} season
 * @param {OwnEntrant} own
 */
async function readTables(league, season, { entrant_id }) {
  for (const stage of [...season.stages].reverse()) {
    const entrant = stage.field.find((each) => each.entrant_id === entrant_id);
    if (!entrant || isKnockout(stage.format)) continue;
    const tables = await readStandings({ league, season, stage });
    return tables.filter(({ title }) => !entrant.group || title === entrant.group);
  }
  return [];
}

/** @type {(own: OwnEntrant, fixture: Fixture) => {back: string, ownSide?: number}} */
function pageFor(own, { sides }) {
  return { back: BACK, ownSide: sides.find((side) => isOnSide(own, side))?.side };
}

/** @type {(league: League, season: Season, own: OwnEntrant, fixture: Fixture) => HTMLElement} */
function nextGame(league, season, own, fixture) {
  const wait = waitText(season, own, fixture);
  const where = fixture.status === "waiting" ? "You are through" : tableName(fixture);
  return h(
    "section.stack.tight.next",
    // Keyed, so that a tap meant for one game cannot land on the next one's button.
    { "data-key": fixture.id },
    wait && h("p.notice", wait),
    h("p.label", dotted("Next", roundName(fixture), startText(fixture))),
    h("h2.where", { "aria-live": "polite" }, where || "Your next game"),
    fixtureCard(league, fixture, pageFor(own, fixture)),
  );
}

/**
 * Says why the next game is not to be played yet, where the room plays one round at a time.
 * @type {(season: Season, own: OwnEntrant, next: Fixture) => string}
 */
function waitText({ stages }, own, next) {
  const stage = stages.find(({ name }) => name === next.stage);
  if (!stage || stage.tables || isKnockout(stage.format) || next.status !== "scheduled") return "";
  const round = roundInPlay(stage);
  if (next.round <= round) return "";
  const isResting = own.fixtures.some(
    (each) => each.stage === stage.name && each.round === round && each.status === "bye",
  );
  return isResting ? `You sit out round ${round}.` : `Others are still playing round ${round}.`;
}

/**
 * Shows both sides what the organiser has been asked to check in their games.
 * @type {(season: Season, own: OwnEntrant) => HTMLElement[]}
 */
function queries({ notices }, own) {
  return notices
    .filter(({ kind }) => ["unusual_score", "starting_total"].includes(kind))
    .filter(({ fixture_id }) => own.fixtures.some(({ id }) => id === fixture_id))
    .map(({ text }) => h("p.notice", text, " The organiser has been asked to check it."));
}

/**
 * Builds a button for each knockout that the entrant is in. A bracket is large, and so is read
 * only when it is asked for.
 * @type {(league: League, season: Season, own: OwnEntrant) => HTMLElement[]}
 */
function bracketButtons(league, season, own) {
  const stages = season.stages.filter(
    ({ format, field }) =>
      isKnockout(format) && field.some(({ entrant_id }) => entrant_id === own.entrant_id),
  );
  return stages.map((stage) => {
    async function open() {
      const content = await knockout({ league, season, stage }, (game) =>
        openGame(league, own, game),
      );
      openDialog(stage.name, () => content);
    }
    return action(stages.length > 1 ? `See the bracket of ${stage.name}` : "See the bracket", open);
  });
}

/**
 * Opens a game's sides and score, with a menu if it is the entrant's own.
 * @type {(league: League, own: OwnEntrant, fixture: Fixture) => void}
 */
function openGame(league, own, fixture) {
  const page = pageFor(own, fixture);
  const actions = page.ownSide === undefined ? [] : tableActions(league, fixture, page);
  const items = actions.map(({ text, run }) => /** @type {const} */ ([text, run]));
  const title = dotted(roundName(fixture), tableName(fixture));
  openMenu(title, items, h("div.card", scoreLines(fixture.sides, winnerOf(fixture))));
}

/** @type {(season: Season, own: OwnEntrant) => HTMLElement} */
function noGame({ champion, status, stages }, own) {
  if (champion?.entrant_id === own.entrant_id) return empty("Champion", "You won the event.");
  if (champion) return empty("The event is over", ["It was won by ", h("bdi", champion.name), "."]);
  if (status === "finished") return empty("The event is over", "Thank you for playing.");
  if (own.withdrawn) return empty("You have withdrawn", "The organiser can bring you back.");
  const { last } = own;
  const format = stages.find(({ name }) => name === last?.stage)?.format ?? "";
  const hasLost = last?.status === "finished" && winnerOf(last) !== pageFor(own, last).ownSide;
  if (isKnockout(format) && hasLost) return empty("You are knocked out", "Thank you for playing.");
  return empty("No game for now", "If you have another, it will show here as soon as it is drawn.");
}

/** @type {(league: League, own: OwnEntrant, fixture: Fixture) => HTMLElement} */
function lastResult(league, own, fixture) {
  return h(
    "section.stack.tight.last",
    { "data-key": fixture.id },
    h("h2.label", dotted("Last result", roundName(fixture))),
    fixtureCard(league, fixture, pageFor(own, fixture)),
  );
}

/**
 * Lists the rest of the entrant's games. Any can be reported, since paper tables report late.
 * @type {(league: League, own: OwnEntrant) => HTMLElement | false}
 */
function otherGames(league, own) {
  const others = own.fixtures.filter(({ id }) => id !== own.next?.id && id !== own.last?.id);
  /** @param {Fixture} fixture */
  const about = (fixture) => dotted(roundName(fixture), tableName(fixture), startText(fixture));
  return (
    others.length > 0 &&
    h(
      "section.stack.tight.others",
      h("h2.label", "Your other games"),
      fixtureList(others, about, (game) => openGame(league, own, game)),
    )
  );
}

function shareButton() {
  const open = () => openDialog("Your link", () => shareCard("Your link", location.href, KEEP));
  return action("Keep or share this link", open, "button.quiet");
}
