// A finished game as a picture: who won, every side's total, and how the totals went.

/** @import { Game } from "../client/openapi.js" */

import { scoredHands, sideOf } from "../client/table.js";
import { sideName } from "../game/names.js";
import { endingText } from "../game/phrases.js";
import { runningTotals } from "../game/totals.js";
import { roundLevels, scale } from "../shared/chart.js";
import { count, day, points, range } from "../shared/words.js";
import {
  GOLD,
  HEADING_HEIGHT,
  INK,
  INNER,
  isolated,
  LINE,
  MARGIN,
  Picture,
  SIDE_COLOURS,
  SOFT,
  WASH,
  WIDTH,
} from "./canvas.js";

const GAP = 14;
const CHART_HEIGHT = 400;
const MAX_LABELS = 12;
// A name of more characters than this may be cut short, and with it whatever follows it.
const LONG_NAME = 28;

/**
 * @param {Game} game
 * @param {number} winner
 */
export function gamePicture(game, winner) {
  const hands = scoredHands(game).length;
  const sides = [...game.sides].sort(
    (a, b) => Number(b.side === winner) - Number(a.side === winner) || b.total - a.total,
  );
  const rowHeight = sides.length > 3 ? 100 : 136;
  const rowsHeight = sides.length * (rowHeight + GAP);
  const hasChart = hands > 1;
  const name = sideName(game, winner);
  const isLong = name.length > LONG_NAME;
  const picture = new Picture(rowsHeight + (hasChart ? CHART_HEIGHT : 0), {
    above: isLong ? "WON BY" : "FINAL SCORE",
    title: isLong ? isolated(name) : `${isolated(name)} won`,
    below: endingText(game),
    foot: `${count(hands, "hand")} · ${day(game.played_at)}`,
  });
  sides.forEach(({ side, total }, place) => {
    const top = HEADING_HEIGHT + place * (rowHeight + GAP);
    const [middle, isWinner] = [top + rowHeight / 2, side === winner];
    picture.band(top, rowHeight, isWinner ? `${GOLD}2e` : WASH);
    picture.dot(MARGIN + 44, middle, 14, SIDE_COLOURS[side]);
    writeName(picture, game, side, middle, rowHeight * 0.38);
    picture.text(points(total), WIDTH - MARGIN - 32, middle + 4, {
      size: rowHeight * 0.62,
      colour: isWinner ? GOLD : INK,
      align: "right",
      width: 230,
      bold: true,
      serif: true,
    });
  });
  if (hasChart) drawChart(picture, game, winner, HEADING_HEIGHT + rowsHeight + 40);
  return picture.canvas;
}

/**
 * Writes a side's name and, if that is a team's name, its players beneath.
 * @param {Picture} picture
 * @param {Game} game
 * @param {number} side
 * @param {number} middle
 * @param {number} size
 */
function writeName(picture, game, side, middle, size) {
  const name = sideName(game, side);
  const players = game.players.filter(({ seat }) => sideOf(game, seat) === side).map((p) => p.name);
  const [x, width] = [MARGIN + 80, INNER - 360];
  const isOfPlayers = players.every((player) => name.includes(player));
  if (isOfPlayers && players.length > 1 && name.length > LONG_NAME) {
    const step = (2 * size) / players.length;
    for (const [at, player] of players.entries()) {
      const y = middle + (at - (players.length - 1) / 2) * step;
      picture.text(isolated(player), x, y, { size: step * 0.8, width, bold: true });
    }
    return;
  }
  if (isOfPlayers) {
    return picture.text(isolated(name), x, middle, { size, width, bold: true, lines: 2 });
  }
  picture.text(isolated(name), x, middle - size * 0.36, { size, width, bold: true });
  const beneath = { size: size * 0.56, width, colour: SOFT };
  picture.text(players.map(isolated).join(" & "), x, middle + size * 0.62, beneath);
}

/**
 * Draws each side's total, hand by hand.
 * @param {Picture} picture
 * @param {Game} game
 * @param {number} winner
 * @param {number} top
 */
function drawChart(picture, game, winner, top) {
  const hands = scoredHands(game);
  const series = game.sides.map(({ side }) => runningTotals(game, side));
  const levels = roundLevels(Math.min(...series.flat()), Math.max(...series.flat()));
  const bottom = top + CHART_HEIGHT - 90;
  const x = scale(0, hands.length, MARGIN + 100, WIDTH - MARGIN - 16);
  const y = scale(levels[0], levels[levels.length - 1], bottom, top);
  const small = { size: 24, colour: SOFT, width: 84 };
  for (const level of levels) {
    const across = [0, hands.length].map((step) => [x(step), y(level)]);
    picture.line(across, LINE, level ? 1.5 : 3);
    picture.text(points(level), x(0) - 16, y(level), { ...small, align: "right" });
  }
  const every = Math.ceil(hands.length / MAX_LABELS);
  for (const step of range(1, hands.length).filter((step) => step % every === 0)) {
    picture.text(String(step), x(step), bottom + 32, { ...small, align: "center" });
  }
  const others = game.sides.map(({ side }) => side).filter((side) => side !== winner);
  for (const side of [...others, winner]) {
    const corners = series[side].map((total, step) => [x(step), y(total)]);
    const [endX, endY] = corners[hands.length];
    picture.line(corners, SIDE_COLOURS[side], side === winner ? 9 : 5);
    picture.dot(endX, endY, side === winner ? 14 : 10, SIDE_COLOURS[side]);
  }
}
