// Who sits at the table: names, and substitutes.

/** @import { Game } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { currentHand, handNumber, hasPartners } from "../client/table.js";
import { playerNames, trackHand } from "../game/names.js";
import { openForm } from "../shared/dialog.js";
import { field, select, textInput } from "../shared/forms.js";
import { sameNamesCheck } from "../shared/same-names.js";
import { putNow } from "./live.js";

/** @typedef {{name: string}} Named */

/**
 * Seats a substitute from a hand on, or corrects or (with no name) withdraws the one who is.
 * @type {(session: Session, hand: number, seat: number, name: string) => Promise<unknown>}
 */
function saveSubstitute(session, hand, seat, name) {
  const path = `/hands/${hand}/substitutions/${seat}`;
  const { version, hands } = session.recorded;
  const seated = hands.find(({ number }) => number === hand)?.substitutions ?? [];
  if (!name.trim()) return session.change("DELETE", path, { version });
  const isCorrection = seated.some((taken) => taken.seat === seat);
  return putNow(session, path, { name }, isCorrection);
}

/** @type {(session: Session, game: Game) => void} */
export function openSubstitution(session, game) {
  const hand = trackHand(session, currentHand(game));
  const names = playerNames(game);
  const checkNames = sameNamesCheck(() => "name");
  /** @param {Named & {seat: number}} typed */
  const onSubmit = ({ seat, name }) => {
    checkNames([...new Set(names.filter((_, other) => other !== seat)), name]);
    return saveSubstitute(session, hand.number(), seat, name);
  };
  openForm(
    () => `A substitute from ${hand.name()}`,
    { action: "Save", onSubmit },
    field("In place of", select("seat", [...names.entries()])),
    field("Name", textInput("name", "", { required: true, pattern: ".*\\S.*" })),
  );
}

/** @type {(session: Session, game: Game) => void} */
export function openNames(session, game) {
  const substitutes = game.hands.flatMap(({ number, substitutions = [] }) =>
    substitutions.map((taken) => ({ ...taken, hand: number })),
  );
  const people = game.players.length;
  const checkNames = sameNamesCheck((at) =>
    at < people ? `players/${at}/name` : `substitutes/${at - people}/name`,
  );
  /** @param {{players: Named[], sides?: Named[], substitutes?: Named[]}} typed */
  const onSubmit = async ({ players, sides, substitutes: renamed = [] }) => {
    const changed = renamed.map(({ name }, at) => (name === substitutes[at].name ? "" : name));
    checkNames([...players.map(({ name }) => name), ...changed]);
    // A side's name that was left alone keeps following its players' names.
    const own = sides?.map(({ name }, side) => (name === game.sides[side].name ? {} : { name }));
    await session.change("PATCH", "", { body: { players, sides: own } });
    for (const [at, { hand, seat, name }] of substitutes.entries()) {
      if (renamed[at].name !== name) await saveSubstitute(session, hand, seat, renamed[at].name);
    }
  };
  openForm(
    "Change names",
    { action: "Save", onSubmit },
    game.players.map(({ seat, name }) =>
      field(`Player ${seat + 1}`, textInput(`players/${seat}/name`, name)),
    ),
    substitutes.map(({ hand, seat, name }, at) =>
      field(
        `In ${game.players[seat].name}'s seat from hand ${handNumber(game, hand)}`,
        textInput(`substitutes/${at}/name`, name),
        "Empty it to take the substitution back.",
      ),
    ),
    hasPartners(game) &&
      game.sides.map(({ side, name }) =>
        field(`Side ${side + 1}`, textInput(`sides/${side}/name`, name)),
      ),
  );
}
