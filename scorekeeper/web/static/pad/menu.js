// What a table needs only now and then.

import { forgetGame } from "../game/recent.js";
import { reportOf } from "../client/report.js";
import { currentHand, hasPartners, nameOf } from "../client/table.js";
import { openMenu } from "../shared/actions.js";
import { download } from "../shared/api.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select, textInput } from "../shared/forms.js";
import { changedRules, fetchRules, ruleFields } from "../shared/house-rules.js";
import { openRuling } from "./ruling.js";
import { openHistory } from "./undo.js";

export function openGameMenu(session) {
  const { game } = session;
  const inPlay = session.mayScore && game.next;
  const items = [
    inPlay && ["Make a ruling", () => openRuling(session, currentHand(game))],
    inPlay && ["Change the dealer", changeDealer],
    inPlay && ["Seat a substitute", substitute],
    session.mayScore && ["Change names", rename],
    session.mayScore && ["Correct the house rules", correctRules],
    ["History", openHistory],
    ["Download the score sheet", saveSheet],
    inPlay && ["Abandon the game", abandon],
    session.mayScore && ["Erase the game", erase],
  ];
  const bound = items.filter(Boolean).map(([text, run]) => [text, () => run(session, game)]);
  openMenu("This game", bound, h("p.hint", game.rules_summary));
}

const players = (game) => game.players.map(({ seat }) => [seat, nameOf(game, seat)]);

function changeDealer(session, game) {
  const hand = currentHand(game);
  const onSubmit = ({ dealer }) => session.correct(hand, { ...reportOf(game, hand), dealer });
  const dealer = field("Dealer", select("dealer", players(game), hand.dealer));
  openForm(`Who deals hand ${hand.number}?`, { action: "Save", onSubmit }, dealer);
}

function substitute(session, game) {
  const onSubmit = ({ seat, name }) =>
    session.change("PUT", `/hands/${game.next.hand}/substitutions/${seat}`, { body: { name } });
  openForm(
    `A substitute from hand ${game.next.hand}`,
    { action: "Save", onSubmit },
    field("In place of", select("seat", players(game))),
    field("Name", textInput("name", "", { required: true })),
  );
}

function rename(session, game) {
  const player = ({ seat, name }) =>
    field(`Player ${seat + 1}`, textInput(`players/${seat}/name`, name));
  const side = ({ side, name }) => field(`Side ${side + 1}`, textInput(`sides/${side}/name`, name));
  // A side's name that was left alone keeps following its players' names.
  const changed = ({ name }, place) => (name === game.sides[place].name ? {} : { name });
  const onSubmit = (typed) =>
    session.change("PATCH", "", { body: { ...typed, sides: typed.sides?.map(changed) } });
  const fields = [game.players.map(player), hasPartners(game) && game.sides.map(side)];
  openForm("Change names", { action: "Save", onSubmit }, fields);
}

async function correctRules(session, game) {
  const { items } = await fetchRules(game.variant, game.preset);
  const onSubmit = ({ rules }) => {
    const body = { rules: changedRules(rules, game.rules) };
    return session.change("PATCH", "", { body, version: session.recorded.version });
  };
  const warning = h("p.notice", "Every hand so far is scored again by the new rules.");
  openForm(
    "House rules",
    { action: "Save and rescore", onSubmit },
    warning,
    ruleFields(items, game.rules),
  );
}

function saveSheet(session, game) {
  const name = `spades-${game.played_at.slice(0, "yyyy-mm-dd".length)}.csv`;
  return download(`${session.path}/export.csv`, session.access.token, name);
}

function abandon(session) {
  const stop = () => session.change("PATCH", "", { body: { status: "abandoned" } });
  confirmThen(
    "Abandon the game?",
    "Nobody wins. You can take it up again later.",
    "Abandon it",
    stop,
  );
}

function erase(session, game) {
  const warning = "The game and its history are erased for everyone. This cannot be undone.";
  confirmThen("Erase the game?", warning, "Erase it", async () => {
    await session.request("DELETE", "");
    forgetGame(game.id);
    location.replace("/");
  });
}
