// What an import would do, and how its file was read.

import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { fold } from "../shared/forms.js";
import { count, day } from "../shared/words.js";
import { card, dotted, scoreLines, table } from "./widgets.js";

const NAMES_SHOWN = 200;
const FORFEITS = [
  "A score of 1-0 is read as a game that was played. Some leagues write a forfeit that way.",
  "Count 1-0 as a forfeit",
  "1-0",
];

/** Such as "269 games, 30 teams"; or empty. */
export function additions({ games_added, teams_added, players_added }) {
  const counts = Object.entries({ game: games_added, team: teams_added, player: players_added });
  const some = counts.filter(([, number]) => number).map(([noun, number]) => count(number, noun));
  return new Intl.ListFormat("en-GB").format(some);
}

export function preview(report, { commit, answer }) {
  const { games_skipped, forfeits, warnings, sample, new_players, new_teams } = report;
  const added = additions(report);
  return [
    card(
      added ? `This would add ${added}` : "There is nothing new in this file",
      games_skipped > 0 &&
        h("p", `Skipping ${count(games_skipped, "game")} that an earlier import brought.`),
      forfeits > 0 && h("p", `Reading ${count(forfeits, "game")} as forfeited.`),
      warnings.map((warning) => remark(warning, answer)),
      h(
        "div",
        columns(report.reading),
        names("New teams", new_teams),
        names("New players", new_players),
      ),
      added ? action("Import", commit, "button.primary") : null,
    ),
    sample.length > 0 && [
      h("h3.label", "The first games, as they were read"),
      h("ul.matches", sample.map(game)),
    ],
  ];
}

function remark({ code, text, parameter, rows = [], count: total }, answer) {
  const others = total > rows.length ? ` and ${total - rows.length} more` : "";
  const where = ` ${rows.length > 1 ? "Rows" : "Row"} ${rows.join(", ")}${others}.`;
  const [words, label, value] =
    code === "possible_forfeits" ? FORFEITS : [text, "Read it otherwise"];
  return h(
    "div.notice.aside",
    h("p", words, rows.length > 0 && where),
    parameter && action(label, () => answer(parameter, value)),
  );
}

function columns({ columns: all, sheet, header_row }) {
  const shown = [
    { title: "Column", kind: "named", cell: ({ column, heading }) => `${column}: ${heading}` },
    { title: "Read as", cell: ({ read_as }) => read_as ?? "not used" },
  ];
  const where = dotted(sheet && `Sheet: ${sheet}`, header_row && `Headings in row ${header_row}`);
  return all.length > 0 && fold("Columns", h("p.hint", where), table("Columns", shown, all));
}

function names(title, all) {
  const more = all.length > NAMES_SHOWN ? `, and ${all.length - NAMES_SHOWN} more` : "";
  return all.length > 0 && fold(title, h("p", all.slice(0, NAMES_SHOWN).join(", ") + more));
}

function game({ row, played_at, hands, sides, winner }) {
  const about = dotted(`Row ${row}`, played_at && day(played_at), hands && count(hands, "hand"));
  return h("li.match", h("span.match-top", about), scoreLines(sides, winner));
}
