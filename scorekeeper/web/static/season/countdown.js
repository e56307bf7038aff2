// The round's clock, counting down by the server's time.

/** @import { Season } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */

import { route } from "../league/session.js";
import { h } from "../shared/dom.js";
import { minutesAndSeconds } from "./words.js";

const TICK_MS = 250;
/**
 * How far the server's clock is ahead of this device's. A TV's can be wrong by hours.
 * @type {number | undefined}
 */
let serverLeadMs;

/** @param {string} endsAt */
const timeLeft = (endsAt) =>
  minutesAndSeconds((Date.parse(endsAt) - Date.now() - (serverLeadMs ?? 0)) / 1000);

setInterval(() => {
  for (const element of document.querySelectorAll("[data-ends-at]")) {
    const text = timeLeft(element.getAttribute("data-ends-at") ?? "");
    if (element.textContent !== text) element.textContent = text;
  }
}, TICK_MS);

/**
 * Builds the season's clock, which then ticks by itself. Returns null if it has none.
 * @param {League} league
 * @param {Season} season
 */
export async function countdown(league, { id, clock, stages }) {
  if (!clock) return null;
  const { status, ends_at: endsAt = "" } = clock;
  if (status === "running" && serverLeadMs === undefined) {
    const { now } = await league.get(route("seasons", id, "clock"));
    serverLeadMs = now ? Date.parse(now) - Date.now() : 0;
  }
  const round = `${stages.length > 1 ? `${clock.stage}, round` : "Round"} ${clock.round}`;
  const state = { running: "", paused: ": paused", ended: ": finish the hand" }[status];
  const figure =
    status === "running"
      ? h("strong", { role: "timer", "data-ends-at": endsAt }, timeLeft(endsAt))
      : h("strong", status === "paused" ? minutesAndSeconds(clock.seconds_left ?? 0) : "Time");
  return h("p.countdown", { class: status }, h("span", round, state), figure);
}
