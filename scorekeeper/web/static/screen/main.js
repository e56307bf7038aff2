// The big screen for a room: the tables and their scores, who is up next, the clock, and the
// standings or the bracket. It needs no hand on it: whatever does not fit takes turns.

/** @import { Season, Stage } from "../client/openapi.js" */
/** @import { LeagueAccess } from "../league/access.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { LiveTotals } from "./panels.js" */

import { stayAwake } from "../board/awake.js";
import { accessFrom } from "../league/access.js";
import { OUT_OF_DATE, poll, refresher } from "../league/live.js";
import { League, route } from "../league/session.js";
import { cachedQrCode } from "../league/widgets.js";
import { countdown } from "../season/countdown.js";
import { readFixtures, readStandings } from "../season/shown-stage.js";
import { isKnockout } from "../season/words.js";
import { isDeadLink } from "../shared/api.js";
import { h, page, render } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import { DEAD_LINK, showIncompleteLink, showMessage, showUnopened } from "../shared/frame.js";
import { icon } from "../shared/icons.js";
import { fragment, restartOnNewLink } from "../shared/links.js";
import { follow } from "../shared/stream.js";
import { count, dotted } from "../shared/words.js";
import { signUpLink } from "../table/access.js";
import { roomOf, withShortNames } from "./layout.js";
import { knockoutPages, panel, standingsPages, tablePages, upNextPages } from "./panels.js";

const TURN_MS = 10_000;
// A hand in mid-game is not a change to the league, so its stream does not tell of one.
const SCORES_MS = 4000;

const { id: seasonId, signup: signUpToken } = fragment();
const access = accessFrom(fragment());
/** @type {Awaited<ReturnType<typeof readRoom>> | undefined} */
let room;
/** @type {LiveTotals} */
let live = new Map();

let turn = 0;
let isStale = true;
let problem = "";

restartOnNewLink();
if (access && seasonId) start(access);
else showIncompleteLink();

/** @param {LeagueAccess} access */
function start(access) {
  const refresh = refresher(update);
  const league = new League(access, refresh.now);

  async function update() {
    const mustRead = isStale;
    isStale = false;
    try {
      if (mustRead) room = await readRoom(league);
      live = room?.hasLiveGames ? await readLiveTotals(league) : new Map();
      problem = "";
    } catch (error) {
      if (!isRefusal(error)) throw error;
      isStale ||= mustRead;
      problem = OUT_OF_DATE;
      if (error.status) room = undefined;
      if (isDeadLink(error)) {
        stop();
        return showMessage(DEAD_LINK, "Ask the organiser for a new one.");
      }
      if (!room) return showUnopened("screen", error);
    }
    draw();
  }

  function onChange() {
    isStale = true;
    refresh.soon();
  }

  const stop = poll(refresh.now, SCORES_MS);
  follow(`${league.path}/stream`, access.token, {
    onData: onChange,
    onLive: (isLive) => isLive || onChange(),
    onDeadLink: onChange,
  });
  setInterval(() => {
    turn += 1;
    draw();
  }, TURN_MS);
  stayAwake();
}

/**
 * Picks the stages that are being played, or else the latest that was.
 * @param {Season} season
 */
function stagesOnShow({ stages }) {
  const on = stages.filter(({ status }) => ["scheduled", "in_progress"].includes(status));
  return on.length ? on : stages.filter(({ status }) => status === "finished").slice(-1);
}

/**
 * @param {League} league
 * @param {Season} season
 * @param {Stage} stage
 */
async function readStageOnShow(league, season, stage) {
  const shown = { league, season, stage };
  const fixtures = withShortNames(await readFixtures(shown));
  const pages = isKnockout(stage.format)
    ? knockoutPages(stage, fixtures)
    : (await readStandings(shown)).flatMap(({ title, standings }) =>
        standingsPages(title, standings),
      );
  return { name: stage.name, pages, ...roomOf(stage, fixtures) };
}

/** @param {League} league */
async function readRoom(league) {
  const season = await league.get(route("seasons", seasonId));
  const stages = await Promise.all(
    stagesOnShow(season).map((stage) => readStageOnShow(league, season, stage)),
  );
  const now = stages.flatMap((stage) => stage.now);
  // A link that can write is never shown to the room.
  const watching = league.mayScore ? "" : league.link({ view: "season", id: season.id });
  return {
    season,
    about: dotted(...stages.map(({ name }) => name)),
    now,
    next: stages.flatMap((stage) => stage.next),
    sittingOut: stages.flatMap((stage) => stage.sittingOut),
    rankings: stages.flatMap((stage) => stage.pages),
    hasLiveGames: now.some(({ status }) => status === "in_progress"),
    clock: season.champion ? null : await countdown(league, season),
    door: stages.length ? null : await doorPanel(league),
    code: watching && stages.length > 0 && (await cachedQrCode(watching, "Follow along")),
  };
}

/**
 * @param {League} league
 * @returns {Promise<LiveTotals>}
 */
async function readLiveTotals(league) {
  const { items } = await league.list("/games", { season: seasonId, status: "in_progress" });
  const counted = items.filter(({ set_aside }) => !set_aside);
  return new Map(
    counted.map(({ fixture_id, sides }) => [fixture_id, sides.map(({ total }) => total)]),
  );
}

/**
 * Builds what the screen shows before the draw: the code to sign up with, and how many have.
 * @param {League} league
 */
async function doorPanel(league) {
  const { entries, present, by } = await league.get(route("seasons", seasonId, "sign_up"));
  const link = signUpToken && signUpLink(league, seasonId, signUpToken, true);
  return h(
    "section.door",
    link && (await cachedQrCode(link, "Sign up or check in")),
    h(
      "div",
      h("h2", link ? "Scan to sign up or check in" : "The draw is coming"),
      h("p", `${count(entries, by)} signed up, and ${present} here`),
    ),
  );
}

function draw() {
  if (!room) return;
  const { season, about, now, next, sittingOut, rankings, clock, door, code } = room;
  document.title = season.name;
  const resting = sittingOut.map(({ name }) => name).join(", ");
  const { champion } = season;
  /** @type {Child} */
  const floor = champion
    ? h(
        "section.champion",
        icon("spade"),
        h("h2.label", "Champion"),
        h("p", h("bdi", champion.name)),
      )
    : [
        panel("now", tablePages(now, live), turn),
        resting && h("p.resting.clip", `Sitting out: ${resting}`),
        panel("next", upNextPages(next), turn),
      ];
  const header = h(
    "header",
    h(
      "div",
      h("h1.clip", h("bdi", season.name)),
      h("p.clip", { role: "status" }, problem || about),
    ),
    clock,
    code && h("div.follow", h("small", "Follow on your phone"), code),
  );
  const main = door
    ? h("main.waiting", door)
    : h("main", h("div.floor", floor), panel("ranking", rankings, turn));
  // A copy is drawn: drawing takes an element's children, and the room's are needed again next turn.
  render(page, h("div.screen.felt", header, main).cloneNode(true));
}
