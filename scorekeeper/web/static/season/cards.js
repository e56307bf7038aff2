// A card to lay on each table. Its QR code opens that one fixture.

import { leagueLink } from "../league/access.js";
import { tokensOf } from "../league/sharing.js";
import { chooser, dotted, empty, heading } from "../league/widgets.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { isLocalOnly } from "../shared/links.js";
import { qrCode } from "../shared/qr.js";
import { range } from "../shared/words.js";
import { tableLink } from "../table/access.js";
import { isUnfinished } from "./results.js";
import { roundAt } from "./schedule.js";
import { seasonAt } from "./season.js";
import { meeting, peopleOf, roundName, startText, tableName } from "./words.js";

const LOCAL_ONLY =
  "These codes lead to this computer's own address, which phones cannot open. Start the server " +
  "with HOST=0.0.0.0, and print them from the address that it shows.";
const ABOUT = "Each code scores one game and no other. If a game is redrawn, print its card again.";
const codes = new Map();

export async function cardsView(league, place) {
  if (!league.isAdmin) return empty("Table cards", "Only the organiser's link can print them.");
  const { season, stage } = await seasonAt(league, place);
  const round = place.round === "all" ? undefined : roundAt(stage, place);
  const { items } = await league.list("/fixtures/tokens", {
    season: season.id,
    stage: stage.name,
    round,
  });
  const cards = [];
  for (const fixture of items.filter(isUnfinished)) cards.push(await tableCard(league, fixture));
  const rounds = range(1, stage.rounds_planned ?? 1).map((number) => [number, `Round ${number}`]);
  const back = league.link({ view: "season", id: season.id, stage: stage.number });
  return [
    h(
      "div.stack.unprinted",
      heading(
        "Table cards",
        h("a.button", { href: back }, "Back to the event"),
        cards.length > 0 && action("Print", () => print(), "button.primary"),
      ),
      h(
        "div.filters",
        chooser(
          "Round",
          [...rounds, ["all", "Every round that is drawn"]],
          round ?? "all",
          (round) => league.go({ ...place, round }),
        ),
      ),
      isLocalOnly() ? h("p.notice", LOCAL_ONLY) : h("p.hint", ABOUT),
    ),
    cards.length
      ? h("ul.table-cards", cards, await wallCard(league, season))
      : empty(
          "No cards for this round",
          "A game has one from when its sides are known until it ends.",
        ),
  ];
}

async function codeOf(link, label) {
  if (!codes.has(link)) codes.set(link, await qrCode(link, `QR code: ${label}`));
  return h("a", { href: link }, codes.get(link).cloneNode(true));
}

async function wallCard(league, season) {
  const { watch } = await tokensOf(league);
  const link = leagueLink(
    { ...league.access, role: "watch", token: watch },
    { view: "season", id: season.id },
  );
  return h(
    "li.table-card",
    h("p.label.clip", dotted(league.details.name, season.name)),
    h("h3", "Follow along"),
    await codeOf(link, "Watching"),
    h("small", "Scan to find your table, and to see the standings live."),
  );
}

async function tableCard(league, fixture) {
  const side = (each) =>
    h(
      "div.written",
      h("p", h("strong", h("bdi", each.name)), peopleOf(each) && h("small", peopleOf(each))),
      h("span.box"),
    );
  return h(
    "li.table-card",
    { "data-key": fixture.id },
    h("p.label.clip", dotted(fixture.league_name, fixture.season_name)),
    h(
      "div.table-title",
      h("h3", tableName(fixture)),
      h("p", dotted(roundName(fixture), fixture.group)),
      h("small", startText(fixture)),
    ),
    await codeOf(tableLink(league, fixture), `${roundName(fixture)}, ${meeting(fixture)}`),
    fixture.sides.map(side),
    h("small", "Scan to keep score, or to report the final score."),
  );
}
