// A player's page, read again every few seconds: its token cannot follow the league's stream.

/** @import { Access } from "../league/access.js" */
/** @import { Child } from "../shared/dom.js" */

import { OUT_OF_DATE, poll, refresher } from "../league/live.js";
import { League } from "../league/session.js";
import { isDeadLink } from "../shared/api.js";
import { h, page, render } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import { masthead, showMessage, showUnopened } from "../shared/frame.js";
import { restartOnNewLink } from "../shared/links.js";

/** @typedef {{title: string, about: string, content: Child}} Shown */

const POLL_MS = 5000;

/**
 * Keeps the page drawn. With no signal, it stays as it was and says so.
 * @param {Access} access
 * @param {(league: League) => Promise<Shown>} read
 * @param {{what: string, deadLink: [string, string]}} words `deadLink` is a title and its text.
 */
export function startPolledPage(access, read, { what, deadLink }) {
  const refresh = refresher(draw);
  const league = new League(access, refresh.now);
  const signal = h("div.signal", { role: "status" });

  async function draw() {
    try {
      const { title, about, content } = await read(league);
      document.title = title;
      const header = masthead(h("h1", h("bdi", title)), h("p.hint", about));
      render(page, header, signal, h("main.column.stack", { "data-key": what }, content));
      render(signal);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (isDeadLink(error)) {
        stop();
        showMessage(...deadLink);
      } else if (signal.isConnected) {
        render(signal, error.status ? error.detail : OUT_OF_DATE);
      } else {
        showUnopened(what, error);
      }
    }
  }

  restartOnNewLink();
  const stop = poll(refresh.now, POLL_MS);
}
