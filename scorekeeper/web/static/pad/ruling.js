// The table decides; this records the decision.

/** @import { Game, Hand, Ruling, RulingInput } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { currentHand, scoredHands } from "../client/table.js";
import { rulingsInForce } from "../game/contracts.js";
import { playerNames, sideNames, trackHand } from "../game/names.js";
import { openMenu } from "../shared/actions.js";
import { confirmThen, openDialog } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import {
  checkbox,
  field,
  form,
  numberInput,
  offer,
  select,
  textInput,
  valuesOf,
} from "../shared/forms.js";
import { capital, signed } from "../shared/words.js";
import { previewRuling, RENEGE_COSTS } from "./penalties.js";

// A ruling that names no offence is for a renege.
const OFFENCES = [
  ["", "Did not follow suit"],
  ["early_spade_lead", "Led a spade too early"],
];

/**
 * Lists the kinds of ruling that a game has, each with its words and the fields that it asks for.
 * @param {Game} game
 * @param {Hand} hand
 * @returns {Record<string, {text: string, fields: string[]}>}
 */
function kindsOf({ rules }, hand) {
  const { renege_penalty: penalty = "", bonuses = [] } = rules;
  const stop = penalty === "set" ? ["ends_hand"] : [];
  // In a refereed hand, the cards say which offence it was.
  const offence = rules.lead_spades === "once_broken" && !hand.refereed ? ["offence"] : [];
  return {
    renege: { text: `Renege: ${RENEGE_COSTS[penalty]}`, fields: ["seat", ...offence, ...stop] },
    ...(bonuses.length > 0 && { bonus: { text: "A bonus", fields: ["name", "side", "made"] } }),
    points: { text: "Add or take off points", fields: ["side", "points"] },
    tricks: { text: "A side needs more tricks", fields: ["side", "tricks"] },
    set: { text: "A side is set", fields: ["side", "ends_hand"] },
    redeal: { text: "Throw the hand in and redeal", fields: [] },
    last_hand: { text: "Time: this is the last hand", fields: [] },
    forfeit: { text: "A side forfeits the game", fields: ["side"] },
  };
}

/** @type {(game: Game, hand: Hand) => Record<string, HTMLElement>} */
function fieldsOf(game, hand) {
  const bonuses = (game.rules.bonuses ?? []).map(({ name, made = 0, missed = 0 }) => [
    name,
    `${name}: ${signed(made)} or ${signed(-missed)}`,
  ]);
  const points = numberInput("points", null, { required: true });
  const stop = "Every other side makes its bid exactly.";
  return {
    name: field("Bonus", select("name", bonuses)),
    seat: field("Player", select("seat", [...playerNames(game, hand).entries()])),
    offence: field("What happened", select("offence", OFFENCES)),
    side: field("Side", select("side", [...sideNames(game, hand).entries()])),
    made: field("They made it", checkbox("made", true)),
    points: field("Points", points, "To take off 50, enter -50."),
    tricks: field("Extra tricks", numberInput("tricks", 3, { min: 1, required: true })),
    ends_hand: field("Play stops here", checkbox("ends_hand"), stop),
  };
}

/**
 * Begins a ruling from the menu. Until the next hand's bids are in, the table may well mean the
 * hand that it has just scored, so it is asked which.
 * @param {Session} session
 */
export function startRuling(session) {
  const { game } = session;
  const hand = currentHand(game);
  const last = scoredHands(game).at(-1);
  if (!game.next) return openRuling(session, last ?? game.hands.at(-1) ?? hand);
  if (!last || hand.status !== "bidding") return openRuling(session, hand);
  const choices = [last, hand].map((each) => {
    const { name, now } = trackHand(session, each);
    const state = each === last ? "just scored" : "about to be played";
    return /** @type {const} */ ([
      `${capital(name())}, ${state}`,
      () => openRuling(session, now()),
    ]);
  });
  openMenu("Which hand is the ruling for?", choices);
}

/** @type {(session: Session, hand: Hand) => void} */
export function openRuling(session, hand) {
  const { game } = session;
  const { name, now } = trackHand(session, hand);
  const kinds = kindsOf(game, hand);
  const fields = fieldsOf(game, hand);
  const choices = Object.entries(kinds).map(([name, { text }]) => [name, text]);
  const kind = select("kind", choices, "renege");
  const preview = h("p.preview", { "aria-live": "polite" });
  const made = rulingsInForce(hand).map(({ text }) => h("p.notice", `Already recorded: ${text}`));

  const title = () => `A ruling on ${name()}`;
  openDialog(title, (close) => {
    const read = () => {
      const ruling = /** @type {RulingInput} */ (valuesOf(element));
      return {
        ...ruling,
        offence: ruling.offence || undefined,
        note: ruling.note?.trim() || undefined,
      };
    };
    const element = form(
      { action: "Record the ruling", onSubmit: () => recordRuling(session, now(), read(), close) },
      field("Ruling", kind),
      Object.values(fields),
      field("Note", textInput("note"), "Optional. It shows in the ledger."),
      preview,
    );
    const update = () => {
      for (const [name, part] of Object.entries(fields)) {
        offer(part, kinds[kind.value].fields.includes(name));
      }
      const { effect, ending } = previewRuling(session.game, now(), read());
      render(preview, [effect, ending].join(" "));
    };
    element.oninput = element.onchange = update;
    update();
    return [made, element];
  });
}

/**
 * Records a ruling, after asking if it would decide the game.
 * @type {(session: Session, hand: Hand, ruling: RulingInput, done?: () => void) => Promise<unknown>}
 */
export async function recordRuling(session, hand, ruling, done) {
  const { number } = trackHand(session, hand);
  const record = () => session.rule(number(), ruling).then(done);
  const { ending } = previewRuling(session.game, hand, ruling);
  return ending ? confirmThen("End the game?", ending, "End the game", record) : record();
}

/** @type {(session: Session, hand: Hand, ruling: Ruling) => void} */
export function confirmWithdrawal(session, hand, { number, text }) {
  const withdraw = () => session.withdrawRuling(session.numberOf(hand), number);
  confirmThen("Withdraw this ruling?", text, "Withdraw it", withdraw);
}
