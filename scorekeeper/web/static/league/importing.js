// Importing a spreadsheet. Nothing is added until its preview has been seen.

/** @import { ImportReading, ImportReport } from "../client/openapi.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Choices } from "./import-choices.js" */
/** @import { Answer } from "./import-grid.js" */
/** @import { League } from "./session.js" */

import { action } from "../shared/actions.js";
import { NoSignal, newKey, Problem } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { field, fold, select, textInput } from "../shared/forms.js";
import { capital } from "../shared/words.js";
import { headingsOf, OPTIONS, recallChoices, rememberChoices } from "./import-choices.js";
import { sheetGrid } from "./import-grid.js";
import { changes, preview, refusal } from "./import-preview.js";
import { empty, heading, resetChoosers } from "./widgets.js";

/** @typedef {Problem & {reading?: ImportReading, row?: number}} FileProblem */
/** @typedef {{report: ImportReport} | {problem: FileProblem | NoSignal}} Outcome */

const PATIENCE_MS = 600_000;
const FILE_TYPES = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods";
const ABOUT =
  "Results, score sheets, a roster or a schedule, from Excel, LibreOffice or CSV. Games that the " +
  "league has are skipped, so a file that has grown can be imported again.";

/** @param {League} league */
export function importView(league) {
  if (!league.isAdmin)
    return empty("Import a spreadsheet", "Only the organiser's link can import.");
  return [heading("Import a spreadsheet"), new Importer(league).element];
}

class Importer {
  /** @type {Choices} */
  #choices = {};
  /** @type {string | undefined} Those of the file as it is first read, with no choice made. */
  #headings;
  #isRecalled = false;
  #requests = 0;
  #isWaiting = false;

  /** @param {League} league */
  constructor(league) {
    this.league = league;
    this.file = h("input", { type: "file", accept: FILE_TYPES, onchange: () => this.#start() });
    this.options = fold("More choices", Object.keys(OPTIONS).map(optionField));
    this.options.onchange = ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      this.#answer(name, value.trim());
    };
    this.result = h("div.stack", { "aria-live": "polite" });
    const picker = h("section.card.stack", field("File", this.file, ABOUT), this.options);
    this.element = h("div.importer", picker, this.result);
  }

  get #fileName() {
    return this.file.files?.[0]?.name ?? "";
  }

  /** Reads a new file, and again with the choices that were made for the last one like it. */
  async #start() {
    this.#headings = undefined;
    this.#isRecalled = false;
    this.#setChoices({});
    if (!this.#fileName) return render(this.result);
    this.result.replaceChildren(h("p.card.hint", "Reading the file…"));
    await this.#check();
  }

  async #check() {
    const outcome = this.#fileName && (await this.#send({ dry_run: true }));
    if (!outcome) return;
    const isAnswered = !("problem" in outcome && outcome.problem instanceof NoSignal);
    if (this.#headings === undefined && isAnswered) {
      this.#headings = headingsOf(readingOf(outcome));
      const saved = recallChoices(this.league.access.id, this.#headings, this.#fileName);
      if (saved) {
        this.#isRecalled = true;
        this.#setChoices(saved);
        await this.#check();
        return;
      }
    }
    this.#show(outcome);
  }

  async #commit() {
    if (this.#isWaiting) return; // what is on screen is about to change
    render(this.result, h("p.card.hint", "Importing. Keep this page open."));
    const outcome = await this.#send({}, newKey());
    if (!outcome) return;
    if ("problem" in outcome) return this.#show(outcome);
    this.#remember();
    this.file.value = "";
    const { season_id } = outcome.report;
    const href = this.league.link(season_id ? { view: "seasons" } : {});
    const onward = h("a.button.primary", { href }, `See the ${season_id ? "events" : "standings"}`);
    const what =
      changes(outcome.report, ["added", "corrected", "settled"]) || "the roster is up to date";
    render(this.result, empty("Imported", `${capital(what)}.`, onward));
  }

  /**
   * Sends the file with today's choices. It gives nothing if another request has been made since.
   * @param {{dry_run?: boolean}} more
   * @param {string} [key]
   * @returns {Promise<Outcome | undefined>}
   */
  async #send(more, key) {
    const number = ++this.#requests;
    const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const query = { time_zone, ...this.#choices, ...more };
    const options = { query, raw: this.file.files?.[0], key, patience: PATIENCE_MS };
    this.#setWaiting(true);
    /** @type {Outcome} */
    let outcome;
    try {
      outcome = { report: await this.league.request("POST", "/imports", options) };
    } catch (problem) {
      if (!(problem instanceof Problem || problem instanceof NoSignal)) throw problem;
      outcome = { problem };
    }
    if (number !== this.#requests) return undefined;
    this.#setWaiting(false);
    return outcome;
  }

  /** @param {Outcome} outcome */
  #show(outcome) {
    const reading = readingOf(outcome);
    const isReport = "report" in outcome;
    const faultyRow = !isReport && "row" in outcome.problem ? outcome.problem.row : undefined;
    const [summary, games] = isReport
      ? preview(outcome.report, () => this.#commit(), this.#answer)
      : [refusal(outcome.problem, this.#answer, () => this.#check())];
    const grid = reading && sheetGrid(reading, this.#answer, faultyRow);
    // The grid stays first, so that it does not move under the hand while its menus are used.
    render(this.result, grid, this.#undoNotice(), summary, games);
    resetChoosers(this.result);
  }

  /** @returns {Child} */
  #undoNotice() {
    if (!Object.keys(this.#choices).length) return null;
    const forget = () => {
      this.#setChoices({});
      if (this.#isRecalled) this.#remember();
      this.#isRecalled = false;
      return this.#check();
    };
    const words = `Read with your choices${this.#isRecalled ? " from last time" : ""}.`;
    return h("div.choices-made", h("p.hint", words), action("Start again", forget));
  }

  /**
   * Sets a parameter and reads the file again; or, with no value, leads to its field.
   * @type {Answer}
   */
  #answer = (parameter, value) => {
    if (value === undefined) {
      this.options.open = true;
      return this.#controls.find(({ name }) => name === parameter)?.focus();
    }
    const choices = { ...this.#choices, [parameter]: value };
    // Another sheet, header or separator has other columns.
    const stale = ["sheet", "header_row", "separator"].includes(parameter) ? "columns" : "";
    const kept = Object.entries(choices).filter(([name, each]) => each && name !== stale);
    this.#setChoices(Object.fromEntries(kept));
    this.#check();
  };

  get #controls() {
    return [...this.options.querySelectorAll("input"), ...this.options.querySelectorAll("select")];
  }

  /** @param {Choices} choices */
  #setChoices(choices) {
    this.#choices = choices;
    for (const control of this.#controls) control.value = choices[control.name] ?? "";
  }

  /** @param {boolean} isWaiting */
  #setWaiting(isWaiting) {
    this.#isWaiting = isWaiting;
    this.result.setAttribute("aria-busy", String(isWaiting));
  }

  #remember() {
    const layout = { headings: this.#headings ?? "", fileName: this.#fileName };
    rememberChoices(this.league.access.id, { ...layout, choices: this.#choices });
  }
}

/** @param {Outcome} outcome */
function readingOf(outcome) {
  if ("report" in outcome) return outcome.report.reading;
  return "reading" in outcome.problem ? outcome.problem.reading : undefined;
}

/** @param {string} name */
function optionField(name) {
  const { label, words, hint } = OPTIONS[name];
  if (words) return field(label, select(name, [["", "Work it out"], ...Object.entries(words)]));
  const inputmode = ["year", "header_row"].includes(name) ? "numeric" : null;
  return field(label, textInput(name, null, { inputmode }), hint);
}
