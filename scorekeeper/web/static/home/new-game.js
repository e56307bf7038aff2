// The form that starts a game. Names are all that it needs.

import { gameLink } from "../game/access.js";
import { get } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { field, fold, form, select, valuesOf } from "../shared/forms.js";
import { changedRules, fetchRules, ruleFields } from "../shared/house-rules.js";
import { recall, remember } from "../shared/storage.js";
import { createKeyField } from "./create-key.js";
import { seatFields, sideFields } from "./seating.js";

export function newGame() {
  const card = h("section.card.stack", h("h2", "New game"));
  const last = recall("last-table", { variant: "partners", preset: "standard", rules: {} });
  const load = () =>
    Promise.all([get("/v1/presets"), fetchRules(last.variant, last.preset)]).then(
      ([presets, rules]) => render(card, h("h2", "New game"), gameForm(presets.items, rules, last)),
      (error) => {
        const again = h("button", { onclick: load }, "Try again");
        render(card, h("h2", "New game"), h("p.notice", error.detail), again);
      },
    );
  load();
  return card;
}

function gameForm(presets, { variants, ...catalogue }, last) {
  const choices = (items) => items.map(({ name, label }) => [name, label]);
  const variant = select("variant", choices(variants), last.variant, { onchange: changeVariant });
  const preset = select("preset", choices(presets), last.preset, { onchange: loadRules });
  const [seats, sides, rules, about] = [h("div.stack"), h("div.stack"), h("div.stack"), h("span")];
  const changes = h("span.tag");
  const createKey = createKeyField();
  const element = form(
    { action: "Start the game", onSubmit: start },
    field("Game", variant),
    seats,
    field("Rules", preset, about),
    h(
      "div",
      fold(["House rules ", changes], rules),
      fold("Dealer, side names and starting scores", sides),
    ),
    createKey,
  );
  let loading;

  function seat(typed) {
    const chosen = variants.find(({ name }) => name === variant.value);
    seats.replaceChildren(...seatFields(chosen, typed.players));
    sides.replaceChildren(...sideFields(chosen));
  }

  function showRules(own) {
    render(about, presets.find(({ name }) => name === preset.value).description);
    rules.replaceChildren(...ruleFields(catalogue.items, { ...catalogue.defaults, ...own }));
    countChanges();
  }

  function ownRules() {
    return changedRules(valuesOf(element).rules, catalogue.defaults);
  }

  function countChanges() {
    const changed = Object.keys(ownRules()).length;
    changes.hidden = !changed;
    render(changes, `${changed} changed`);
  }

  function changeVariant() {
    seat(valuesOf(element));
    loadRules();
  }

  /** The table's own changes carry over to another preset. */
  function loadRules() {
    const asked = (loading = fetchRules(variant.value, preset.value).then(
      (answer) => {
        if (loading !== asked) return;
        const own = ownRules();
        catalogue = answer;
        showRules(own);
      },
      (error) => render(about, error.detail),
    ));
  }

  async function start() {
    await loading;
    const body = { ...valuesOf(element), create_key: undefined, rules: ownRules() };
    body.sides = body.sides.map((side) => ({ ...side, name: side.name?.trim() || undefined }));
    const game = await createKey.post("/v1/games", { body });
    remember("last-table", body);
    location.assign(gameLink("/pad", { id: game.id, role: "score", token: game.tokens.score }));
  }

  rules.oninput = countChanges;
  // Back from the pad, the page is as it was left; the same names must then start another game.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  seat(last);
  showRules(last.rules);
  return element;
}
