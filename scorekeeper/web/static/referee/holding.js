// A player's own cards. They are never saved in the browser, nor queued.

import { nameOf } from "../client/table.js";
import { NoSignal } from "../shared/api.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";
import { cardButtons, deck } from "./deck.js";

const RETRY_MS = 2000;
const held = new Map();

/** The answer of GET .../cards/{seat} if the seat's cards are entered, kept up with the game. */
export function holdingOf(session, hand, seat) {
  const { version } = session.recorded;
  const place = `/hands/${hand.number}/cards/${seat}`;
  if (!hand.seats[seat]?.cards_known) return undefined;
  if (held.get(place)?.askedAt !== version && session.live) {
    held.set(place, { ...held.get(place), askedAt: version });
    session.request("GET", place).then(
      (holding) => {
        if (held.get(place).askedAt !== version) return;
        held.set(place, { askedAt: version, holding: { ...holding, version } });
        session.changed();
      },
      (error) => error instanceof NoSignal && setTimeout(askAgain, RETRY_MS, session, place),
    );
  }
  return held.get(place)?.holding;
}

function askAgain(session, place) {
  held.get(place).askedAt = undefined;
  session.changed();
}

export function enterCards(session, game, seat, title) {
  const save = (cards) =>
    session.change("PUT", `/hands/${game.next.hand}/cards/${seat}`, { body: { cards } });
  choose(title, game.tricks_per_hand, "Save the cards", save, (tap, state) =>
    deck(game.rules, tap, state),
  );
}

export function passCards(session, game, seat, holding, wanted) {
  const save = (cards) =>
    session.change("PUT", `/hands/${game.next.hand}/passes/${seat}`, { body: { cards } });
  const offer = (tap, state) => h("div.held", cardButtons(holding.cards, tap, state));
  choose("Cards for your partner", wanted, "Pass them", save, offer);
}

export function claimMisdeal(session, game, seat) {
  const claim = () =>
    session.change("PUT", `/hands/${game.next.hand}/misdeals/${seat}`, { body: {} });
  confirmThen("Claim a misdeal?", "The hand is thrown in and dealt again.", "Throw it in", claim);
}

/** For cards that were entered wrongly: their player can then enter them again, in private. */
export function forgetCards(session, game, seats) {
  const onSubmit = ({ seat }) =>
    session.change("DELETE", `/hands/${game.next.hand}/cards/${seat}`, {
      version: session.recorded.version,
    });
  const choices = seats.map((seat) => [seat, nameOf(game, seat)]);
  const hint = "They can be entered again. Cards already played stay played.";
  const whose = field("Whose cards were entered wrongly?", select("seat", choices), hint);
  openForm("Forget cards", { action: "Forget them", onSubmit }, whose);
}

function choose(title, wanted, action, save, offer) {
  const chosen = new Set();
  const place = h("div.stack");
  function draw() {
    const tap = (card) => (chosen.delete(card) || chosen.add(card), draw());
    const tally = h("p", { "aria-live": "polite" }, `${chosen.size} of ${wanted} chosen`);
    render(
      place,
      offer(tap, (card) => ({ chosen: chosen.has(card) })),
      tally,
    );
  }
  draw();
  openForm(title, { action, onSubmit: () => save([...chosen]) }, place);
}
