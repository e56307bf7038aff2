// A player's own cards. They are never saved in the browser, nor queued.

import { attempt, confirmThen, openForm } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { cardButtons, deck } from "./deck.js";

const held = new Map();

/** The answer of GET .../cards/{seat} if the seat's cards are entered, kept up with the game. */
export function holdingOf(session, hand, seat) {
  const { version } = session.recorded;
  const place = `/hands/${hand.number}/cards/${seat}`;
  if (!hand.seats[seat].cards_known && !hand.draws?.length) return undefined;
  if (held.get(place)?.askedAt !== version && session.live) {
    held.set(place, { ...held.get(place), askedAt: version });
    session.request("GET", place).then(
      (holding) => {
        if (held.get(place).askedAt !== version) return;
        held.set(place, { askedAt: version, holding: { ...holding, version } });
        session.changed();
      },
      () => {},
    );
  }
  return held.get(place)?.holding;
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

export function forgetCards(session, game, seat) {
  const path = `/hands/${game.next.hand}/cards/${seat}`;
  attempt("Forget the cards", () => session.change("DELETE", path, { version: game.version }));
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
