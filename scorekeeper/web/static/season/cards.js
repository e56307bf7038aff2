// Cards to print: one for each team or player, good for the whole event, or one for each table.

/** @import { EntrantToken, FixtureWithToken } from "../client/openapi.js" */
/** @import { Place } from "../league/access.js" */
/** @import { League } from "../league/session.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { openRenewableLink } from "../league/inputs.js";
import { byName, route } from "../league/session.js";
import { watchLink } from "../league/sharing.js";
import { cachedQrCode, chooser, empty, heading, segments } from "../league/widgets.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { isLocalOnly } from "../shared/links.js";
import { shareCard } from "../shared/share.js";
import { dotted, range } from "../shared/words.js";
import { entrantLink, tableLink } from "../table/access.js";
import { isToPlay } from "./fixtures.js";
import { readStage, roundAt } from "./shown-stage.js";
import { meeting, peopleOf, roundName, startText, tableName } from "./words.js";

const LOCAL_ONLY =
  "These codes lead to this computer's own address, which phones cannot open. Start the server " +
  "with HOST=0.0.0.0, and print them from the address that it shows.";
const ABOUT_ENTRANTS =
  "Hand these out once. Each works for the whole event, however it is redrawn.";
const ABOUT_TABLES = "Each scores one game and no other. If a game is redrawn, print it again.";
const ENTRANT_HINT = "It shows their next table and the standings, and reports their own games.";

/**
 * @param {League} league
 * @param {Place} place
 */
export async function cardsView(league, place) {
  if (!league.isAdmin) return empty("Cards", "Only the organiser's link can print them.");
  const shown = await readStage(league, place);
  const { season, stage } = shown;
  const kind = place.for === "tables" ? "tables" : "entrants";
  /** @type {[string, string][]} */
  const kinds = [
    ["entrants", `For each ${stage.by}`],
    ["tables", "For each table"],
  ];
  const round = place.round === "all" ? undefined : roundAt(stage, place);
  const rounds = range(1, stage.rounds_planned ?? 1).map((number) => [number, `Round ${number}`]);
  const cards = await (kind === "tables" ? tableCards(shown, round) : entrantCards(shown));
  const back = league.link({ view: "season", id: season.id, stage: stage.number });
  return [
    h(
      "div.stack.unprinted",
      heading(
        "Cards",
        h("a.button", { href: back }, "Back to the event"),
        cards.length > 0 && action("Print", () => print(), "button.primary"),
      ),
      h(
        "div.filters",
        segments("Cards", kinds, kind, (kind) => league.link({ ...place, for: kind })),
        kind === "tables" &&
          chooser("Round", [...rounds, ["all", "Every round"]], round ?? "all", (round) =>
            league.go({ ...place, round }),
          ),
      ),
      h("p.hint", kind === "tables" ? ABOUT_TABLES : ABOUT_ENTRANTS),
      localOnlyNotice(),
    ),
    cards.length
      ? h("ul.table-cards", cards, await wallCard(shown))
      : empty("No cards", "A game has one from when its sides are known until it ends."),
  ];
}

/** Warns that printed codes would not open, if the page was opened as localhost. */
export const localOnlyNotice = () => isLocalOnly() && h("p.notice", LOCAL_ONLY);

/**
 * Builds a link's QR code, which opens it when tapped.
 * @param {string} link
 * @param {string} label
 */
export async function linkedCode(link, label) {
  return h("a", { href: link }, await cachedQrCode(link, label));
}

/** @param {ShownStage} shown */
async function wallCard({ league, season }) {
  const link = await watchLink(league, { view: "season", id: season.id });
  return h(
    "li.table-card",
    h("p.label.clip", dotted(league.details.name, season.name)),
    h("h3", "Follow along"),
    link && (await linkedCode(link, "Watching")),
    h("small", "Scan to see every table and the standings, live."),
  );
}

/** @param {ShownStage} shown */
async function entrantCards(shown) {
  const { league, season } = shown;
  const { entrants } = await league.get(route("seasons", season.id, "tokens"));
  const cards = [];
  for (const entrant of entrants.sort(byName)) {
    const label = { "aria-label": `Send or renew the link of ${entrant.name}` };
    cards.push(
      h(
        "li.table-card",
        { "data-key": entrant.entrant_id },
        h("p.label.clip", dotted(league.details.name, season.name)),
        h("h3.entrant", h("bdi", entrant.name)),
        await linkedCode(entrantLink(league, season.id, entrant.token), entrant.name),
        h("small", "Scan for your next table, and to report scores."),
        action("Send or renew", () => openEntrantLink(shown, entrant), "button.unprinted", label),
      ),
    );
  }
  return cards;
}

/**
 * @param {ShownStage} shown
 * @param {EntrantToken} entrant
 */
function openEntrantLink({ league, season }, entrant) {
  const { entrant_id, name } = entrant;
  /** @param {string} token */
  const show = (token) => shareCard(name, entrantLink(league, season.id, token), ENTRANT_HINT);
  async function renew() {
    const body = { entrant_ids: [entrant_id] };
    const { entrants } = await league.change("POST", route("seasons", season.id, "tokens"), body);
    return entrants.find((each) => each.entrant_id === entrant_id)?.token ?? "";
  }
  const text = "Renew it, so that the old one stops working";
  openRenewableLink("Their own link", entrant.token, show, [text, renew]);
}

/**
 * @param {ShownStage} shown
 * @param {number} [round]
 */
async function tableCards({ league, season, stage }, round) {
  const query = { season: season.id, stage: stage.name, round };
  const { items } = await league.list("/fixtures/tokens", query);
  const cards = [];
  for (const fixture of items.filter(isToPlay)) cards.push(await tableCard(league, fixture));
  return cards;
}

/**
 * @param {League} league
 * @param {FixtureWithToken} fixture
 */
async function tableCard(league, fixture) {
  const sides = fixture.sides.map((side) =>
    h(
      "div.written",
      h("p", h("strong", h("bdi", side.name)), peopleOf(side) && h("small", peopleOf(side))),
      range(1, fixture.best_of ?? 1).map(() => h("span.box")),
    ),
  );
  return h(
    "li.table-card",
    { "data-key": fixture.id },
    h("p.label.clip", dotted(fixture.league_name, fixture.season_name)),
    h(
      "div.table-title",
      h("h3", fixture.table ? tableName(fixture) : "Any table"),
      h("p", dotted(roundName(fixture), fixture.group)),
      h("small", startText(fixture)),
    ),
    await linkedCode(tableLink(league, fixture), `${roundName(fixture)}, ${meeting(fixture)}`),
    sides,
    h("small", "Scan to keep score, or to report the final score."),
  );
}
