// One event: its champion, what needs the organiser, and a stage's schedule and standings.

import { route } from "../league/session.js";
import { standingsCard } from "../league/standings.js";
import { dotted, empty, heading, memberLink, segments } from "../league/widgets.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { count, day } from "../shared/words.js";
import { bracket } from "./bracket.js";
import { openDownloads } from "./downloads.js";
import { openOrganising, remedies } from "./organising.js";
import { schedule } from "./schedule.js";
import { formatName, isKnockout } from "./words.js";

/** The season that a place names, and its stage: by default, the one that is being played. */
export async function seasonAt(league, place) {
  const season = await league.get(route("seasons", place.id));
  const { stages } = season;
  const named =
    stages.find(({ name }) => name === place.stage) ??
    stages.find(({ number }) => `${number}` === place.stage);
  return {
    season,
    stage: named ?? stages.find(({ status }) => status !== "finished") ?? stages.at(-1),
  };
}

export async function seasonView(league, place) {
  const { season, stage } = await seasonAt(league, place);
  const event = { league, season, stage };
  const here = { view: "season", id: season.id, stage: stage.number };
  const stages = season.stages.map(({ number, name }) => [number, name]);
  const cards = league.link({ ...here, view: "cards", round: place.round });
  return [
    heading(
      h("bdi", season.name),
      action("Download", () => openDownloads(event)),
      league.isAdmin && [
        stage.format !== "open" && h("a.button", { href: cards }, "Table cards"),
        action("Organise", () => openOrganising(event), "button.primary"),
      ],
    ),
    season.champion && champion(league, season.champion),
    season.notices.map((notice) =>
      h("div.notice.aside", h("p", notice.text), league.isAdmin && remedies(event, notice)),
    ),
    stages.length > 1 &&
      segments("Stage", stages, stage.number, (stage) => league.link({ ...here, stage })),
    h("p.hint", summary(season, stage)),
    await stageContent(event, { ...place, ...here }),
  ];
}

function champion(league, { name, team_id, player_ids }) {
  const player_id = !team_id && player_ids?.length === 1 ? player_ids[0] : undefined;
  const who = memberLink(league, { name, team_id, player_id });
  return h("section.champion.felt", icon("spade"), h("h3.label", "Champion"), h("p.big", who));
}

function summary({ withdrawn }, { format, field, by, qualify, status, closed }) {
  return dotted(
    formatName(format),
    field.length && count(field.length, by),
    status === "waiting" && qualify && `Drawn when ${qualify.from} ends`,
    closed && "Closed",
    withdrawn.length && `Withdrawn: ${withdrawn.map(({ name }) => name).join(", ")}`,
  );
}

async function stageContent(event, place) {
  const { stage } = event;
  if (isKnockout(stage.format)) return bracket(event);
  if (stage.status === "waiting") return empty("Not drawn yet", "It waits for its qualifiers.");
  if (stage.format === "open") return [h("p", openSpan(stage)), await standings(event)];
  const [rounds, tables] = await Promise.all([schedule(event, place), standings(event)]);
  return h("div.halves", rounds, tables);
}

function openSpan({ starts_at, ends_at }) {
  const since = starts_at ? ` from ${day(starts_at)}` : "";
  return `The league's games count here${since} until ${ends_at ? day(ends_at) : "it is closed"}.`;
}

async function standings({ league, season, stage }) {
  const groups = stage.groups?.length ? stage.groups.map(({ name }) => name) : [undefined];
  async function table(group) {
    const title = group ?? "Standings";
    const found = await league.list("/standings", { season: season.id, stage: stage.name, group });
    return h("section.stack.tight", h("h3.label", title), standingsCard(league, found, title));
  }
  return h("div.stack", await Promise.all(groups.map(table)));
}
