// The organiser's desk at the door: who has signed up, who is here, and the draw.

/** @import { Entry, SignUp } from "../client/openapi.js" */
/** @import { Place } from "../league/access.js" */
/** @import { League } from "../league/session.js" */
/** @import { Timing } from "./entrant-changes.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { openRenewableLink } from "../league/inputs.js";
import { route } from "../league/session.js";
import { empty, heading } from "../league/widgets.js";
import { acting, action, openMenu } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { checkbox, field, numberInput, textInput } from "../shared/forms.js";
import { iconButton } from "../shared/icons.js";
import { shareCards } from "../shared/share.js";
import { count, dotted } from "../shared/words.js";
import { signUpLink } from "../table/access.js";
import { linkedCode, localOnlyNotice } from "./cards.js";
import { joiningFields, waysToJoin } from "./entrant-changes.js";
import { entryFields, isNamedAfterPlayers, readEntry } from "./entry-fields.js";
import { readStage } from "./shown-stage.js";

/** @typedef {ShownStage & {signUp: SignUp, entries: Entry[]}} Desk */

const NOTE_HINT = "Only you see it. For example: paid, or a phone number.";

/**
 * @param {League} league
 * @param {Place} place
 */
export async function entriesView(league, place) {
  if (!league.isAdmin) return empty("Sign-up", "Only the organiser's link can see the list.");
  const id = place.id ?? "";
  const [shown, signUp, { items: entries }, tokens] = await Promise.all([
    readStage(league, place),
    league.get(route("seasons", id, "sign_up")),
    league.get(route("seasons", id, "entries")),
    league.get(route("seasons", id, "tokens")),
  ]);
  const desk = { ...shown, signUp, entries };
  const { season, stage } = shown;
  const isDrawable = ["waiting", "scheduled"].includes(stage.status) && !stage.qualify;
  const mayDraw = isDrawable && signUp.present > 1 && !["open", "manual"].includes(stage.format);
  const summary = dotted(
    `${signUp.entries} signed up`,
    `${signUp.present} here`,
    signUp.waiting && `${signUp.waiting} on the waiting list`,
    signUp.open ? `${count(signUp.places_left, "place")} left` : "Sign-up is closed",
  );
  const list = h(
    "section.stack.tight.unprinted",
    h("p", { role: "status" }, summary),
    h(
      "div.actions",
      action(`Add a ${signUp.by}`, () => openEntry(desk)),
      action("Places and closing", () => openSettings(desk)),
      action("Send the link", () => openLinks(desk, tokens.sign_up)),
    ),
    entries.length
      ? h(
          "div.card.listing",
          h(
            "ul.lines",
            entries.map((entry) => entryLine(desk, entry)),
          ),
        )
      : empty("Nobody yet", "Put this code by the door, or send the link ahead of the day."),
  );
  const poster = h(
    "section.table-card.poster",
    h("p.label.clip", dotted(league.details.name, season.name)),
    h("h3", "Sign up or check in"),
    await linkedCode(signUpLink(league, id, tokens.sign_up, true), "Sign up or check in"),
    h("small", "Scan this when you arrive."),
    action("Print it", () => print(), "button.unprinted"),
  );
  return [
    h(
      "div.stack.unprinted",
      heading(
        "Sign-up and check-in",
        h("a.button", { href: league.link({ view: "season", id }) }, "Back to the event"),
        mayDraw && action("Draw from those here", () => openDraw(desk), "button.primary"),
      ),
      localOnlyNotice(),
    ),
    h("div.halves.desk", list, poster),
  ];
}

/** @type {(desk: Desk, entry: Entry) => HTMLElement} */
function entryLine(desk, entry) {
  const { league, season, stage } = desk;
  const { number, name, players, note, present } = entry;
  const path = route("seasons", season.id, "entries", number);
  const isDrawn = stage.field.some(({ entrant_id }) => entrant_id === entry.entrant_id);
  const people = !isNamedAfterPlayers(entry) && players.join(" & ");
  const toggle = () => league.change("PATCH", path, { present: !present });
  const pressed = { "aria-pressed": present, "aria-label": `${name} is here` };
  const menu = acting(() => openEntryMenu(desk, entry, isDrawn));
  return h(
    "li",
    { "data-key": number },
    h(
      "div",
      h("strong", h("bdi", name)),
      " ",
      entry.status === "waiting" && h("span.tag", `Waiting list: ${entry.waiting_place}`),
      isDrawn && h("span.tag.live", "In the draw"),
      h("p.hint", dotted(people, note)),
    ),
    action(present ? "Here" : "Not here", toggle, "button.presence", pressed),
    iconButton("pencil", `Change ${name}`, menu),
  );
}

/** @type {(desk: Desk, entry: Entry, isDrawn: boolean) => void} */
function openEntryMenu(desk, entry, isDrawn) {
  const { league, season, stage } = desk;
  const text = "Their link stops working, and the next on the waiting list takes their place.";
  const remove = () =>
    league.change("DELETE", route("seasons", season.id, "entries", entry.number));
  openMenu(entry.name, [
    [
      entry.entrant_id ? "Change the note" : "Change the name or note",
      () => openEntry(desk, entry),
    ],
    !isDrawn &&
      waysToJoin(stage).length > 0 && ["Enter them late", () => openAdmission(desk, entry)],
    !isDrawn && [
      "Take them off the list",
      () => confirmThen("Take them off the list?", text, "Take them off", remove),
    ],
  ]);
}

/**
 * Opens the form that adds an entry, or changes one.
 * @param {Desk} desk
 * @param {Entry} [entry]
 */
function openEntry({ league, season, signUp }, entry) {
  // Once admitted, the name is the roster's.
  const hasName = !entry?.entrant_id;
  /** @param {{name?: string, players?: string[], note: string, present?: boolean}} typed */
  function onSubmit(typed) {
    const body = { ...(hasName && readEntry(typed)), note: typed.note, present: typed.present };
    return entry
      ? league.change("PATCH", route("seasons", season.id, "entries", entry.number), body)
      : league.change("POST", route("seasons", season.id, "entries"), body);
  }
  openForm(
    entry ? "Change this entry" : `Add a ${signUp.by}`,
    { action: "Save", onSubmit },
    hasName && entryFields(signUp.by, entry),
    field("Note", textInput("note", entry?.note), NOTE_HINT),
    !entry && field("They are here", checkbox("present", true)),
  );
}

/** @param {Desk} desk */
function openSettings({ league, season, signUp }) {
  /** @param {{capacity: number, open: boolean}} body */
  const onSubmit = (body) => league.change("PATCH", route("seasons", season.id, "sign_up"), body);
  const capacity = numberInput("capacity", signUp.capacity, { min: 1, required: true });
  openForm(
    "Places and closing",
    { action: "Save", onSubmit },
    field("Places", capacity, "Those who sign up after these are taken join the waiting list."),
    field(
      "Sign-up is open",
      checkbox("open", signUp.open),
      "Once closed, people can still check in.",
    ),
  );
}

/** @type {(desk: Desk, token: string) => void} */
function openLinks({ league, season }, token) {
  /** @param {string} token */
  function show(token) {
    const links = [
      {
        label: "Signing up ahead",
        link: signUpLink(league, season.id, token, false),
        hint: "Send this out before the day. People check in when they arrive.",
      },
      {
        label: "The door",
        link: signUpLink(league, season.id, token, true),
        hint: "Whoever signs up or checks in with this is marked as here.",
      },
    ];
    return shareCards(links);
  }
  const path = route("seasons", season.id, "tokens");
  const renew = async () => (await league.change("POST", path, { sign_up: true })).sign_up;
  const text = "Renew both, so that the old ones stop working";
  openRenewableLink("The sign-up link", token, show, [text, renew]);
}

/**
 * Builds the warning that these entries will be taken for the roster's members of the same names.
 * @param {Entry[]} entries
 */
function matchNotice(entries) {
  const names = entries.flatMap(({ match, known_players = [] }) => match?.name ?? known_players);
  const text =
    `Already on the roster: ${names.join(", ")}. Their results will join those records. ` +
    "If someone else has taken such a name, close this and change it first.";
  return names.length > 0 && h("p.notice", text);
}

/** @param {Desk} desk */
function openDraw({ league, season, stage, signUp, entries }) {
  const present = entries.filter((entry) => entry.present);
  const known = matchNotice(present);
  const [drawn, spare] = [
    Math.min(present.length, signUp.capacity),
    present.length - signUp.capacity,
  ];
  async function onSubmit() {
    const path = route("seasons", season.id, "stages", stage.number, "draw");
    await league.send("POST", path, { link_names: Boolean(known) });
    league.go({ view: "season", id: season.id, stage: stage.number });
  }
  openForm(
    "Draw from those here",
    { action: "Make the draw", onSubmit },
    h("p", `${count(drawn, signUp.by)} will be drawn at random. Each phone then shows its table.`),
    spare > 0 && h("p", `There is no place for the last ${spare} who signed up.`),
    stage.field.length > 0 &&
      h("p.notice", "This replaces the present draw, and moves any table that has begun on paper."),
    known,
  );
}

/**
 * Opens the form that admits someone who came after the draw, and enters them.
 * @param {Desk} desk
 * @param {Entry} entry
 */
function openAdmission(desk, entry) {
  const { league, season } = desk;
  const { fields, enter } = joiningFields(desk);
  let id = entry.entrant_id;
  /** @param {{group?: string, when?: Timing}} typed */
  async function onSubmit(typed) {
    const path = route("seasons", season.id, "entries", entry.number, "admit");
    id ??= (await league.send("POST", path, { entrant_id: entry.match?.entrant_id })).entrant_id;
    await enter(id ?? "", typed);
  }
  openForm(`Enter ${entry.name}`, { action: "Enter them", onSubmit }, matchNotice([entry]), fields);
}
