// An entry that the server would not take. Nothing after it is sent until the table settles it.

/** @import { Clash, Version } from "../client/clash.js" */
/** @import { Choice, Field } from "../client/merging.js" */
/** @import { Game } from "../client/openapi.js" */
/** @import { Report } from "../client/report.js" */
/** @import { Session } from "../client/session.js" */

import { bidsAsOne, bidText, entriesOf } from "../client/bids.js";
import { blankHand, handNumber, nameOf } from "../client/table.js";
import { sideName } from "../game/names.js";
import { reportPhrases, sideBidText } from "../game/phrases.js";
import { mayStand } from "../referee/plays.js";
import { openMenu } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { absorbDoubleTap } from "../shared/double-tap.js";
import { refusalText } from "../shared/faults.js";
import { openHand } from "./correction.js";

/** @type {(text: string, onclick: () => unknown, kind?: string) => HTMLElement} */
const button = (text, onclick, kind) => h("button", { onclick, class: kind }, text);

/** The clash on show, with the choices made so far for its fields. */
let shown = { name: "", choices: /** @type {Record<string, Choice>} */ ({}) };

/**
 * Builds the card that settles the session's clash, if it has one.
 * @param {Session} session
 */
export function clashCard(session) {
  const { clash, recorded: game } = session;
  if (!clash) return null;
  const name = JSON.stringify([clash.write.key, clash.recorded]);
  if (name !== shown.name) {
    // It takes the keypad's place, and a tap meant for that must not discard anything.
    absorbDoubleTap();
    shown = { name, choices: {} };
  }
  const { isDisagreement, mine, recorded, problem } = clash;
  const title = isDisagreement
    ? `Two phones disagree about hand ${handNumber(game, clash.hand)}`
    : "An entry was refused";
  const isComparison = isDisagreement && mine && recorded;
  const why = isComparison ? disputeText(game, clash) : refusalText(problem);
  return h(
    "section.clash.card.stack",
    h("div", { role: "alert" }, h("h2", title), h("p", why)),
    isComparison ? comparison(session, clash, mine, recorded) : refusal(session, clash),
  );
}

/**
 * @param {Game} game
 * @param {Clash} clash
 */
function disputeText(game, { fields, hand, problem }) {
  const { status, played_after } = game.hands.find(({ number }) => number === hand) ?? {};
  if (status === "deleted") return "Another phone has struck it out.";
  if (fields[0].kind === "hand") return refusalText(problem);
  const placed = played_after === undefined ? "" : "Another phone added it as a forgotten hand. ";
  const names = fields.map((field) => fieldName(game, field, hand)).join(", ");
  return `${placed}They differ on: ${names}. All else is kept, from both.`;
}

/**
 * @param {Game} game
 * @param {Field} field
 * @param {number} number The hand's.
 */
function fieldName(game, { kind, seat, side }, number) {
  if (seat !== undefined) return `${nameOf(game, seat, { number })}'s bid`;
  return side === undefined ? `the ${kind}` : `the bid of ${sideName(game, side, { number })}`;
}

/**
 * @param {Game} game
 * @param {Field} field
 * @param {Version} report
 */
function fieldValue(game, { kind, seat, side }, report) {
  if (kind === "dealer") return nameOf(game, report.dealer);
  if (seat !== undefined) return bidText(report.seats[seat]);
  if (side !== undefined && bidsAsOne(game, report, side)) return sideBidText(game, report, side);
  if (side !== undefined) return entriesOf(game, report, side).map(bidText).join(" + ");
  const counts = game.sides.map(({ side }) => {
    const seats = entriesOf(game, report, side).map(({ tricks }) => tricks);
    return report.sides[side].tricks ?? seats.join(" + ");
  });
  return counts.join(", ");
}

/**
 * @param {Session} session
 * @param {Clash} clash
 * @param {Version} mine
 * @param {Version} recorded
 */
function comparison(session, clash, mine, recorded) {
  const game = session.recorded;
  const { choices } = shown;
  const option = (/** @type {Field} */ field, /** @type {Choice} */ choice) => {
    const value = fieldValue(game, field, choice === "mine" ? mine : recorded) || "none";
    const source = choice === "mine" ? "this phone" : "recorded";
    const onclick = () => {
      choices[field.name] = choice;
      session.changed();
    };
    const label = `${fieldName(game, field, clash.hand)}: ${value}, ${source}`;
    const isChosen = choices[field.name] === choice;
    return h("button", { onclick, "aria-label": label, "aria-pressed": isChosen }, value);
  };
  const fieldRow = (/** @type {Field} */ field) =>
    h(
      "div.choice",
      h("span.hint", fieldName(game, field, clash.hand)),
      h("div.row", option(field, "recorded"), option(field, "mine")),
    );
  // One disputed bid is plain from the two versions, and the two buttons settle it.
  const isItemised = clash.fields.length > 1 || clash.fields[0].kind === "dealer";
  const isChosen = clash.fields.every(({ name }) => choices[name]);
  const save = () => clash.settle(choices);
  return [
    h(
      "div.row",
      version("Recorded", game, recorded, disputed(clash.fields, recorded, mine)),
      version("This phone", game, mine, disputed(clash.fields, mine, recorded)),
    ),
    h(
      "div.row",
      button("Keep what is recorded", () => clash.settle("recorded")),
      session.mayScore && button("Use this phone's", () => clash.settle("mine")),
    ),
    clash.mayKeepBoth && button("These are different hands", () => keepBoth(clash)),
    session.mayScore &&
      isItemised && [
        h("h3", "Or choose one by one"),
        clash.fields.map(fieldRow),
        h("button.primary", { disabled: !isChosen, onclick: save }, "Save these choices"),
      ],
  ];
}

/**
 * Returns a version with the other's values in the disputed fields alone, so that only those are
 * marked.
 * @param {Field[]} fields
 * @param {Version} own
 * @param {Version} other
 */
function disputed(fields, own, other) {
  if (fields.some(({ kind, seat }) => kind !== "dealer" && seat === undefined)) return other;
  const isDisputed = (/** @type {number} */ at) => fields.some(({ seat }) => seat === at);
  return {
    ...own,
    seats: own.seats.map((entry, at) => (isDisputed(at) ? other.seats[at] : entry)),
  };
}

/** @param {Clash} clash */
function keepBoth(clash) {
  if (!clash.needsOrder) return clash.keepBoth();
  openMenu(
    "Which was played first?",
    [
      ["This phone's hand", () => clash.keepBoth("first")],
      ["The recorded hand", () => clash.keepBoth("later")],
    ],
    h("p.hint", "Both hands will count."),
  );
}

/**
 * Builds one version of a hand. What the `other` version does not say is marked.
 * @param {string} title
 * @param {Game} game
 * @param {Version} report
 * @param {Version} [other]
 */
function version(title, game, report, other) {
  const sides = game.sides.map(({ side }) => {
    const shared = other && reportPhrases(game, other, side);
    const phrases = reportPhrases(game, report, side).map((text) =>
      h("p", { class: shared && !shared.includes(text) && "differs" }, text),
    );
    return h(`li.side-${side}`, h("bdi.clip", sideName(game, side, report)), phrases);
  });
  return h("div.version", h("h3", title), h("ul", sides));
}

/**
 * @param {Session} session
 * @param {Clash} clash
 */
function refusal(session, clash) {
  const { write, problem, merged, dependents } = clash;
  const { play, ruling, strike } = write.effect;
  const insistence =
    (problem.code === "game_locked" && "Send it again") ||
    (ruling && "Record it anyway") ||
    (strike && "Strike it out anyway") ||
    (play && mayStand(session, problem) && "It was really played");
  const later = dependents.length ? ` and the ${dependents.length} after it` : "";
  return [
    h("p.hint", `${write.says}.`),
    merged && version("This phone", session.recorded, merged),
    merged && session.mayScore && button("Fix it", () => fix(session, clash, merged), "primary"),
    insistence && button(insistence, () => clash.insist()),
    button(`Discard it${later}`, () => clash.discard()),
  ];
}

/**
 * @param {Session} session
 * @param {Clash} clash
 * @param {Version} report
 */
function fix({ recorded: game }, clash, report) {
  const hand = { ...blankHand(game, clash.hand, report.dealer), ...report };
  const save = async (/** @type {Report} */ fixed) => clash.replace(fixed);
  openHand(game, hand, { title: `Fix hand ${handNumber(game, clash.hand)}`, save });
}
