// An entry that the server would not take. Nothing after it is sent until the table settles it.

import { isClash } from "../game/outbox.js";
import { reportPhrases } from "../game/phrases.js";
import { projected } from "../game/projection.js";
import { hasTricks, reportOf } from "../client/report.js";
import { blankHand, handOf } from "../client/table.js";
import { mayStand } from "../referee/plays.js";
import { newKey } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { absorbDoubleTap } from "../shared/double-tap.js";
import { openHand } from "./correction.js";
import { handWrite, rulingWrite } from "./writes.js";

const isReport = ({ effect }) => Boolean(effect.fill ?? effect.report);
const choice = (text, onclick, kind) => h("button", { onclick, class: kind }, text);

let shownKey;

export function clashCard(session, write) {
  // It takes the keypad's place, and a tap meant for that must not discard anything.
  if (write.key !== shownKey) absorbDoubleTap();
  shownKey = write.key;
  const clashes = isClash(write.problem);
  const title = clashes
    ? `Two phones disagree about hand ${write.effect.hand}`
    : "An entry was refused";
  return h(
    "section.clash.card.stack",
    h("div", { role: "alert" }, h("h2", title), h("p", write.problem.detail)),
    isReport(write) ? reportChoices(session, write, clashes) : otherChoices(session, write),
    write.problem.code === "game_locked" &&
      choice("Send it again", () => settle(session, () => false, write)),
  );
}

/** Puts `writes` in the place of the blocked entry, and drops the later ones that `isSettled`. */
function settle(session, isSettled, ...writes) {
  const fresh = writes.map((write) => ({ ...write, key: newKey(), problem: undefined }));
  session.outbox.revise(([, ...later]) => [
    ...fresh,
    ...later.filter((write) => !isSettled(write)),
  ]);
}

function reportChoices(session, write, clashes) {
  const game = session.recorded;
  const number = write.effect.hand;
  const isOwn = (other) => isReport(other) && other.effect.hand === number;
  const theirs = handOf(game, number);
  const mine = handOf(projected(game, session.outbox.writes.filter(isOwn)), number);
  const replace = async (report) =>
    settle(session, isOwn, handWrite(number, report, theirs && game.version));
  // If only the bids are in dispute, this phone's tricks are still news.
  const isNews = ({ body, base }) => clashes && !base && body.seats && theirs && !hasTricks(theirs);
  const drop = () => settle(session, (other) => isOwn(other) && !isNews(other));
  const fix = () => openHand(game, mine, { title: `Fix hand ${number}`, save: replace });
  const mayReplace = session.mayScore && mine;
  return [
    h(
      "div.row",
      clashes && theirs && version("Recorded", game, theirs, mine),
      mine ? version("This phone", game, mine, clashes && theirs) : h("p", write.says),
    ),
    mayReplace && clashes && choice("Use this phone's", () => replace(reportOf(game, mine))),
    mayReplace && !clashes && choice("Fix it", fix, "primary"),
    choice(clashes ? "Keep what is recorded" : "Discard it", drop),
  ];
}

/** What the `other` version does not say is marked. */
function version(title, game, hand, other) {
  const phrase = (side) => (text) =>
    h("p", { class: other && !reportPhrases(game, other, side).includes(text) && "differs" }, text);
  const side = ({ side, name }) =>
    h(`li.side-${side}`, h("bdi.clip", name), reportPhrases(game, hand, side).map(phrase(side)));
  return h("div.version", h("h3", title), h("ul", game.sides.map(side)));
}

function otherChoices(session, write) {
  const { hand, ruling, play } = write.effect;
  const recorded = handOf(session.recorded, hand) ?? blankHand(session.recorded, hand);
  const follows = ({ effect }) => Boolean(play && effect.play) && effect.hand === hand;
  const resend = (again) => () => settle(session, () => false, again);
  const later = session.outbox.writes.slice(1).filter(follows).length;
  return [
    h("p.hint", `${write.says}.`),
    ruling && choice("Record it anyway", resend(rulingWrite(recorded, write.body))),
    play &&
      mayStand(session, write.problem) &&
      choice("It was really played", resend({ ...write, body: { ...write.body, stands: true } })),
    choice(later ? `Discard it and the ${later} after it` : "Discard it", () =>
      settle(session, follows),
    ),
  ];
}
