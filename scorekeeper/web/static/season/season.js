// One event: its champion, its clock, what needs the organiser, and a stage's schedule and standings.

/** @import { Entrant, Season, Stage } from "../client/openapi.js" */
/** @import { Place } from "../league/access.js" */
/** @import { League } from "../league/session.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { standingsCard } from "../league/standings-table.js";
import { empty, heading, memberLink, segments } from "../league/widgets.js";
import { pictureButton } from "../picture/standings.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { count, day, dotted } from "../shared/words.js";
import { knockout } from "./bracket.js";
import { clockBar } from "./clock-controls.js";
import { openDownloads, openScreenLink } from "./downloads.js";
import { openFixtureMenu } from "./fixture-menu.js";
import { notices } from "./notices.js";
import { openOrganising } from "./organising.js";
import { entrantFilter, schedule } from "./schedule.js";
import { readStage, readStandings } from "./shown-stage.js";
import { formatName, isKnockout } from "./words.js";

/**
 * @param {League} league
 * @param {Place} place
 */
export async function seasonView(league, place) {
  const shown = await readStage(league, place);
  const { season, stage } = shown;
  const here = { view: "season", id: season.id, stage: String(stage.number) };
  const stages = season.stages.map(({ number, name }) => /** @type {const} */ ([number, name]));
  const cards = league.link({ ...here, view: "cards", round: place.round });
  const hasCards = stage.format !== "open" && stage.field.length > 0;
  const [clock, content] = await Promise.all([
    clockBar(shown),
    stageContent(shown, { ...place, ...here }),
  ]);
  return [
    heading(
      h("bdi", season.name),
      action("Download", () => openDownloads(shown, entrantFilter(stage, place) ?? {})),
      action("Big screen", () => openScreenLink(shown)),
      league.isAdmin && [
        hasCards && h("a.button", { href: cards }, "Cards"),
        action("Organise", () => openOrganising(shown), "button.primary"),
      ],
    ),
    season.champion && champion(league, season.champion),
    clock,
    notices(shown),
    stages.length > 1 &&
      segments("Stage", stages, stage.number, (stage) => league.link({ ...here, stage })),
    h("p.hint", summary(season, stage)),
    content,
  ];
}

/** @type {(league: League, entrant: Entrant) => HTMLElement} */
function champion(league, { name, team_id, player_ids }) {
  const player_id = !team_id && player_ids?.length === 1 ? player_ids[0] : undefined;
  const who = memberLink(league, { name, team_id, player_id });
  return h("section.champion.felt", icon("spade"), h("h3.label", "Champion"), h("p.big", who));
}

/** @param {Season["withdrawn"][0]} leaver */
const leaverName = ({ name, after_round }) => (after_round ? `${name} (after this round)` : name);

/** @type {(season: Season, stage: Stage) => string} */
function summary({ withdrawn }, { format, field, by, qualify, status, closed, best_of, tables }) {
  return dotted(
    formatName(format),
    field.length && count(field.length, by),
    tables && count(tables, "table"),
    best_of && `Best of ${best_of}`,
    status === "waiting" && qualify && `Drawn when ${qualify.from} ends`,
    closed && "Closed",
    withdrawn.length && `Withdrawn: ${withdrawn.map(leaverName).join(", ")}`,
  );
}

/**
 * @param {ShownStage} shown
 * @param {Place} place
 */
async function stageContent(shown, place) {
  const { league, season, stage } = shown;
  if (stage.status === "waiting" && stage.sign_up) {
    const href = league.link({ view: "entries", id: season.id });
    const link = league.isAdmin && h("a.button.primary", { href }, "Sign-up and check-in");
    return empty("Not drawn yet", "It will be drawn from those who sign up and come.", link);
  }
  if (isKnockout(stage.format))
    return knockout(shown, (fixture) => openFixtureMenu(shown, fixture));
  if (stage.status === "waiting" && stage.qualify) {
    return empty("Not drawn yet", "It waits for its qualifiers.");
  }
  if (stage.format === "open") return [h("p", openPeriod(stage)), await standings(shown)];
  return h("div.halves", await Promise.all([schedule(shown, place), standings(shown)]));
}

/** @param {Stage} stage */
function openPeriod({ starts_at, ends_at }) {
  const since = starts_at ? ` from ${day(starts_at)}` : "";
  return `The league's games count here${since} until ${ends_at ? day(ends_at) : "it is closed"}.`;
}

/** @param {ShownStage} shown */
async function standings(shown) {
  const { league, season, stage } = shown;
  const tables = (await readStandings(shown)).map(({ title, standings }) => {
    const part = stage.groups?.length ? `${stage.name}, ${title}` : stage.name;
    const picture = pictureButton(standings, season.name, () => part);
    const card = standingsCard(league, standings, title, undefined, picture);
    return h("section.stack.tight", h("h3.label", title), card);
  });
  return h("div.stack", tables);
}
