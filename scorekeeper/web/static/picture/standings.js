// The standings as a picture.

/** @import { Standings } from "../client/openapi.js" */

import { action } from "../shared/actions.js";
import { openDialog } from "../shared/dialog.js";
import { count, day, dotted, signed } from "../shared/words.js";
import {
  GOLD,
  HEADING_HEIGHT,
  INK,
  isolated,
  MARGIN,
  ON_GOLD,
  Picture,
  SOFT,
  WASH,
  WIDTH,
} from "./canvas.js";
import { pictureWithButtons } from "./sharing.js";

const MAX_ROWS = 24;
const [TITLES_HEIGHT, ROW_HEIGHT, GAP] = [44, 80, 8];
const MEDALS = [GOLD, "#d5dbdb", "#dfa675"];
const [WINS_X, LOSSES_X, DIFFERENCE_X] = [330, 230, 28].map((inset) => WIDTH - MARGIN - inset);

/**
 * Builds the button that opens a picture of a table of standings, to be sent or saved.
 * @param {Standings} standings
 * @param {string} title Whose they are, such as the league's name.
 * @param {() => string | Promise<string>} period Says which games they are of.
 */
export function pictureButton(standings, title, period) {
  const open = async () => openStandingsPicture(standings, title, await period());
  return action("Picture", open, "button.quiet");
}

/** @type {(standings: Standings, title: string, period: string) => Promise<void>} */
async function openStandingsPicture(standings, title, period) {
  const top = standings.rows.slice(0, 3).map(({ rank, name }) => `${rank}. ${name}`);
  const canvas = standingsPicture(standings, title, period);
  const content = await pictureWithButtons(canvas, `${title} standings`, top.join(", "));
  openDialog("Picture of the standings", () => content);
}

/** @type {(standings: Standings, title: string, period: string) => HTMLCanvasElement} */
function standingsPicture({ rows, games, by }, title, period) {
  const shown = rows.slice(0, MAX_ROWS);
  const part = rows.length > shown.length && `Top ${shown.length} of ${rows.length}`;
  const picture = new Picture(TITLES_HEIGHT + shown.length * (ROW_HEIGHT + GAP), {
    above: `${by.toUpperCase()} STANDINGS`,
    title: isolated(title),
    below: `${isolated(period)} · ${count(games, "game")}`,
    foot: dotted(part, day(Date.now())),
  });
  // A league that records only who won has no points to show.
  const hasPoints = rows.some((row) => row.points_for || row.points_against);
  const shift = hasPoints ? 0 : DIFFERENCE_X - LOSSES_X;
  /** @type {(texts: string[], y: number, size: number, first: string) => void} */
  const figures = ([wins, losses, difference], y, size, first) => {
    const style = { size, colour: SOFT, align: /** @type {const} */ ("right"), width: 90 };
    picture.text(wins, WINS_X + shift, y, { ...style, colour: first, bold: true });
    picture.text(losses, LOSSES_X + shift, y, style);
    if (hasPoints) picture.text(difference, DIFFERENCE_X, y, { ...style, width: 170 });
  };
  figures(["Won", "Lost", "Points +/−"], HEADING_HEIGHT + 14, 24, SOFT);
  shown.forEach((row, at) => {
    const top = HEADING_HEIGHT + TITLES_HEIGHT + at * (ROW_HEIGHT + GAP);
    const [middle, medal] = [top + ROW_HEIGHT / 2, row.wins ? MEDALS[row.rank - 1] : undefined];
    picture.band(top, ROW_HEIGHT, medal === GOLD ? `${GOLD}2e` : WASH);
    if (medal) picture.dot(MARGIN + 48, middle, 26, medal);
    const rank = { size: 30, colour: medal ? ON_GOLD : SOFT, bold: true };
    picture.text(String(row.rank), MARGIN + 48, middle + 2, { ...rank, align: "center" });
    const name = { size: 38, width: WINS_X + shift - MARGIN - 180, lines: 2, bold: Boolean(medal) };
    picture.text(isolated(row.name), MARGIN + 96, middle + 1, name);
    const texts = [String(row.wins), String(row.losses), signed(row.point_difference)];
    figures(texts, middle + 2, 36, medal === GOLD ? GOLD : INK);
  });
  return picture.canvas;
}
