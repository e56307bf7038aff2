// The page that the QR code at the door opens: to sign up, or to check in.

/** @import { SignUp } from "../client/openapi.js" */
/** @import { OwnEntry } from "./access.js" */

import { League, route } from "../league/session.js";
import { empty } from "../league/widgets.js";
import { entryFields, readEntry } from "../season/entry-fields.js";
import { action } from "../shared/actions.js";
import { isDeadLink } from "../shared/api.js";
import { h, page, render } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import { field, form, textInput } from "../shared/forms.js";
import {
  DEAD_LINK,
  masthead,
  showIncompleteLink,
  showMessage,
  showUnopened,
} from "../shared/frame.js";
import { fragment, restartOnNewLink } from "../shared/links.js";
import { count, dotted } from "../shared/words.js";
import { entrantLink, forgetOwnEntry, noteOwnEntry, ownEntries } from "./access.js";

const RETRY_MS = 5000;
const FEW_PLACES = 30;
const ELSEWHERE = "Signed up on another phone? Scan this with that one, or tell the organiser.";

const { league: id, season, signup: token, door } = fragment();
const league = new League({ id, role: "signup", token }, draw);

restartOnNewLink();
if (id && season && token) draw();
else showIncompleteLink();

async function draw() {
  try {
    show(await league.get(route("seasons", season, "sign_up")));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (isDeadLink(error)) {
      return showMessage(DEAD_LINK, "Ask the organiser for the new one.");
    }
    showUnopened("sign-up", error);
    if (!error.status) setTimeout(draw, RETRY_MS);
  }
}

/** @param {SignUp} signUp */
function show(signUp) {
  const own = ownEntries(season);
  const left = signUp.places_left;
  const places = left
    ? left <= FEW_PLACES && `${count(left, "place")} left.`
    : "Every place is taken, but you can join the waiting list.";
  const title = own.length ? `Sign up another ${signUp.by}` : "Sign up";
  document.title = dotted("Sign up", signUp.season_name);
  page.replaceChildren();
  render(
    page,
    masthead(h("h1", h("bdi", signUp.season_name)), h("p.hint", signUp.league_name)),
    h(
      "main.column.stack",
      own.map(ownEntry),
      signUp.open
        ? h("section.card.stack", h("h2", title), places && h("p", places), signUpForm(signUp))
        : empty("Sign-up is closed", "The organiser may still be able to fit you in."),
      door && h("p.hint", ELSEWHERE),
    ),
  );
}

/**
 * Builds the way on for someone who signed up on this phone: at the door, by checking in.
 * @param {OwnEntry} entry
 */
function ownEntry({ name, token, number }) {
  const href = entrantLink(league, season, token, number);
  if (!door || !number) return h("a.button.primary", { href }, "Go to ", h("bdi", name));
  async function checkIn() {
    try {
      await league.send("POST", route("seasons", season, "check_in"), { token });
    } catch (error) {
      // The organiser has taken the entry off the list.
      if (isRefusal(error) && [404, 422].includes(error.status ?? 0)) forgetOwnEntry(season, token);
      throw error;
    }
    location.assign(href);
  }
  return action(["Check in ", h("bdi", name)], checkIn, "button.primary");
}

/** @param {SignUp} signUp */
function signUpForm({ by, places_left }) {
  /** @param {{name?: string, players?: string[], note: string}} typed */
  async function onSubmit(typed) {
    const body = { ...readEntry(typed), note: typed.note, present: Boolean(door) };
    const {
      name,
      token = "",
      number,
    } = await league.send("POST", route("seasons", season, "entries"), body);
    noteOwnEntry(season, { name, token, number });
    location.assign(entrantLink(league, season, token, number));
  }
  return form(
    { action: places_left ? "Sign up" : "Join the waiting list", onSubmit },
    entryFields(by),
    field("Note for the organiser", textInput("note"), "A phone number, say. Nobody else sees it."),
  );
}
