// What an import would do, or why it cannot.

/** @import { ImportedGame, ImportReport, ImportWarning, Problem } from "../client/openapi.js" */
/** @import { Answer } from "./import-grid.js" */

import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { fold } from "../shared/forms.js";
import { clock, count, day, dotted } from "../shared/words.js";
import { choiceText, OPTIONS } from "./import-choices.js";
import { card, scoreLines } from "./widgets.js";

const NAMES_SHOWN = 200;
/**
 * By a warning's code: words for the page, a button, and the value that the button gives.
 * @type {Record<string, [string, string, string]>}
 */
const OFFERS = {
  possible_forfeits: [
    "A score of 1-0 is read as a game that was played. Some leagues write a forfeit that way.",
    "Count 1-0 as a forfeit",
    "1-0",
  ],
  nothing_found: ["No game has a result yet.", "Import them as a schedule", "schedule"],
  partners_assumed: [
    "Players are read in the order of their seats, so the first and third are partners.",
    "Partners are side by side",
    "adjacent",
  ],
};
/**
 * By a warning's code: the button that takes its `choice`.
 * @type {Record<string, string>}
 */
const CHOICE_LABELS = {
  fixtures_waiting: "Settle those fixtures",
  home_score_first: "It is the visitors' score",
  scores_in_order: "It starts with the other's",
  mirrored_rows: "They are one game",
  read_as_running_totals: "Each row is a game",
};

/**
 * Says what an import changes, such as "add 269 games and 30 teams"; or nothing.
 * @param {ImportReport} report
 * @param {[string, string, string]} verbs
 */
export function changes(report, [add, correct, settle]) {
  const { games_added, fixtures_added = 0, teams_added, players_added, games_corrected } = report;
  const added = { game: games_added, fixture: fixtures_added, team: teams_added };
  const some = Object.entries({ ...added, player: players_added })
    .filter(([, number]) => number)
    .map(([noun, number]) => count(number, noun));
  const parts = [
    some.length > 0 && `${add} ${new Intl.ListFormat("en-GB").format(some)}`,
    games_corrected > 0 && `${correct} ${count(games_corrected, "game")}`,
    report.fixtures_settled && `${settle} ${count(report.fixtures_settled, "fixture")}`,
  ];
  return parts.filter(Boolean).join(", and ");
}

/**
 * Builds the summary of a dry run, with its button, and then the first games.
 * @param {ImportReport} report
 * @param {() => void} commit
 * @param {Answer} answer
 */
export function preview(report, commit, answer) {
  const { kind, games_skipped, forfeits, warnings, sample, new_players, new_teams } = report;
  const noun = kind === "schedule" ? "fixture" : "game";
  // A roster may only put players on teams, or give teams their codes.
  const what =
    changes(report, ["add", "correct", "settle"]) || (kind === "roster" && "update the roster");
  return [
    card(
      what ? `This would ${what}` : "There is nothing new in this file",
      games_skipped > 0 && h("p", `Skipping ${count(games_skipped, noun)} that the league has.`),
      forfeits > 0 && h("p", `Reading ${count(forfeits, "game")} as forfeited.`),
      warnings.map((warning) => notice(warning, answer)),
      h("div", names("New teams", new_teams), names("New players", new_players)),
      what ? action("Import", commit, "button.primary") : null,
    ),
    sample.length > 0 && [
      h("h3.label", `The first ${noun}s, as they were read`),
      h("ul.matches", sample.map(game)),
    ],
  ];
}

/**
 * @param {ImportWarning} warning
 * @param {Answer} answer
 */
function notice({ code, text, parameter, choice, rows = [], count: total = 0 }, answer) {
  const others = total > rows.length ? ` and ${total - rows.length} more` : "";
  const where = ` ${rows.length > 1 ? "Rows" : "Row"} ${rows.join(", ")}${others}.`;
  // A button or a menu says it better than the query parameter that the API suggests.
  const plain = text.replace(/ [^.]*import with \w+=.*$/s, "");
  const own = [plain, CHOICE_LABELS[code] ?? "Read it otherwise", choice];
  const [words, label = "", value] = (parameter && OFFERS[code]) || own;
  const canChange = parameter && (value || parameter in OPTIONS);
  return h(
    "div.notice.aside",
    h("p", words, rows.length > 0 && where),
    canChange ? action(label, () => answer(parameter, value)) : null,
  );
}

/** @type {(title: string, all: string[]) => HTMLElement | false} */
function names(title, all) {
  const more = all.length > NAMES_SHOWN ? `, and ${all.length - NAMES_SHOWN} more` : "";
  return all.length > 0 && fold(title, h("p", all.slice(0, NAMES_SHOWN).join(", ") + more));
}

/** @param {ImportedGame} game */
function game({ row, played_at, hands, sides, winner }) {
  // A day without a time is kept as noon.
  const isTimed = played_at && new Date(played_at).toTimeString().slice(0, 8) !== "12:00:00";
  const when = played_at && dotted(day(played_at), isTimed && clock(played_at));
  const about = dotted(`Row ${row}`, when, hands && count(hands, "hand"));
  return h("li.match", h("span.match-top", about), scoreLines(sides, winner));
}

/**
 * Builds the card of a question or a refusal.
 * @param {Partial<Problem> & {detail: string}} problem
 * @param {Answer} answer
 * @param {() => void} retry
 */
export function refusal(problem, answer, retry) {
  const { code, status, parameter = "", choices = [], errors = [], reading } = problem;
  const isQuestion = code === "ambiguous_file";
  /** @param {string} value */
  const choice = (value) =>
    action(choiceText(parameter, value, choices, reading), () => answer(parameter, value));
  // The buttons and menus say it better than the query parameters that the API suggests.
  const detail = problem.detail
    .replace(/ Say (?:which|so) with .*$/s, "")
    .replace(/ Give each column's role as .*$/s, " Say what each column is in the menus.")
    .replace(/With rows=\w+,/, "For this kind of row,")
    .replace(/ \((?:update|add|sides|players|across|adjacent)\)/g, "");
  return h(
    "section.card.stack",
    h("h3", isQuestion ? "One question first" : status ? "Nothing was imported" : "No answer"),
    h(isQuestion ? "p" : "p.fault", detail),
    errors.slice(1).map((fault) => h("p.fault", fault.detail)),
    h(
      "div.actions",
      choices.map(choice),
      parameter in OPTIONS &&
        !(choices.length && OPTIONS[parameter].words) &&
        action(choices.length ? "Something else" : "Say how to read it", () => answer(parameter)),
      !status && action("Read it again", retry),
    ),
  );
}
