// Importing a spreadsheet. Nothing is added until its preview has been seen.

import { action } from "../shared/actions.js";
import { newKey } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { field, fold, numberInput, select, textInput, valuesOf } from "../shared/forms.js";
import { additions, preview } from "./import-preview.js";
import { withQuery } from "./session.js";
import { empty, heading } from "./widgets.js";

const PATIENCE_MS = 600_000;
const ABOUT =
  "CSV or Excel: one row a game, one row a hand, or a roster. Games that an earlier import " +
  "brought are skipped, so a file that has grown can be imported again.";
// By query parameter: its label, and its choices or a hint.
const OPTIONS = {
  forfeit_score: ["A score that means a forfeit", "Such as 1-0."],
  date_order: [
    "Dates",
    { dmy: "Day, month, year", mdy: "Month, day, year", ymd: "Year, month, day" },
  ],
  sides: ["The names are those of", { teams: "Teams", players: "Players" }],
  partners: [
    "Of four names in a row, the partners are",
    { across: "First and third", adjacent: "First and second" },
  ],
  sheet: ["Sheet of the workbook"],
  header_row: ["Row of the headings", "0 if there is none."],
  columns: ["Headings to use instead", "With commas: date, team 1, score 1, team 2, score 2"],
  separator: [
    "Cells are parted by",
    { comma: "Commas", semicolon: "Semicolons", tab: "Tabs", pipe: "Upright bars" },
  ],
  encoding: ["Character set", "Such as windows-1251."],
};

export function importView(league) {
  if (!league.isAdmin)
    return empty("Import a spreadsheet", "Only the organiser's link can import.");
  return [heading("Import a spreadsheet"), importer(league)];
}

function importer(league) {
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", onchange: choose });
  const options = fold("How to read it", Object.keys(OPTIONS).map(optionField));
  const result = h("div.stack", { "aria-live": "polite" });
  let latest;

  const send = (dry_run, query, key) =>
    league.request("POST", withQuery("/imports", { ...query, dry_run }), {
      raw: file.files[0],
      key,
      patience: PATIENCE_MS,
    });

  /** Shows what becomes of a request, unless another has been made since. */
  async function show(waiting, asked, shown) {
    latest = asked;
    result.replaceChildren(h("p.card.hint", waiting));
    const content = await asked.then(shown, (error) => refusal(error, answer, check));
    if (asked === latest) result.replaceChildren(h("div.stack", content));
  }

  function choose() {
    for (const control of options.querySelectorAll("[name]")) control.value = "";
    check();
  }

  function check() {
    if (!file.files.length) return render(result);
    const query = valuesOf(options);
    const commit = () => show("Importing. Keep this page open.", send(null, query, newKey()), done);
    show("Reading the file…", send(true, query), (report) => preview(report, { commit, answer }));
  }

  /** Sets an option; or, with no value, leads to its field. */
  function answer(parameter, value) {
    const control =
      options.querySelector(`[name="${CSS.escape(parameter)}"]`) ?? addOption(parameter);
    if (value === undefined) return ((options.open = true), control.focus());
    control.value = value;
    check();
  }

  function addOption(parameter) {
    return options.lastChild.appendChild(optionField(parameter)).querySelector("[name]");
  }

  function done(report) {
    file.value = "";
    const standings = h("a.button.primary", { href: league.link() }, "See the standings");
    return empty("Imported", `Added ${additions(report)}.`, standings);
  }

  options.onchange = check;
  return h("div.importer", h("section.card.stack", field("File", file, ABOUT), options), result);
}

function optionField(name) {
  const [label, more] = OPTIONS[name] ?? [name];
  if (typeof more === "object") {
    return field(label, select(name, [["", "Work it out"], ...Object.entries(more)]));
  }
  return field(
    label,
    name === "header_row" ? numberInput(name, null, { min: 0 }) : textInput(name),
    more,
  );
}

function refusal(error, answer, retry) {
  if (!error.detail) throw error;
  const { parameter, choices = [], errors = [] } = error;
  const words = OPTIONS[parameter]?.[1];
  const choice = (value) => action(words?.[value] ?? value, () => answer(parameter, value));
  // The buttons say it better than the query parameters that the API suggests.
  const detail = choices.length ? error.detail.replace(/ Say which with .*$/s, "") : error.detail;
  return h(
    "section.card.stack",
    h(
      "h3",
      choices.length ? "One question first" : error.status ? "Nothing was imported" : "No answer",
    ),
    h(choices.length ? "p" : "p.fault", detail),
    errors.slice(1).map((fault) => h("p.fault", fault.detail)),
    h(
      "div.actions",
      choices.map(choice),
      parameter && !choices.length && action("Say how to read it", () => answer(parameter)),
      !error.status && action("Read it again", retry),
    ),
  );
}
