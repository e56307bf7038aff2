// What the pictures have in common: the felt, the heading, and text that is made to fit.

import { h } from "../shared/dom.js";
import { SPADE } from "../shared/icons.js";
import { lettersOf } from "../shared/words.js";

/**
 * @typedef {object} TextStyle
 * @property {number} size In pixels. A long text is made smaller, then wrapped, and only then cut.
 * @property {string} [colour]
 * @property {number} [width] The room that it has.
 * @property {number} [lines] How many it may take.
 * @property {CanvasTextAlign} [align]
 * @property {boolean} [bold]
 * @property {boolean} [serif]
 */

export const WIDTH = 1080;
export const MARGIN = 72;
export const INNER = WIDTH - 2 * MARGIN;
export const HEADING_HEIGHT = 340;
export const FOOT_HEIGHT = 130;
// The colours of `.felt` in base.css.
export const INK = "#f7f2e6";
export const SOFT = "#bcd0c6";
export const GOLD = "#f2cd74";
export const ON_GOLD = "#2a2105";
export const SIDE_COLOURS = ["#9fd1fb", "#ffbf91", "#d8c0fb", "#c3e594", "#fbb9d9", "#8fe5e0"];
export const WASH = "#ffffff12";
export const LINE = "#ffffff24";

const SERIF = '"Iowan Old Style", Charter, Georgia, "Noto Serif", "Liberation Serif", serif';
const SANS = '-apple-system, "Segoe UI", Roboto, system-ui, sans-serif';
const SMALLEST_SHARE = 0.62;
const LINE_HEIGHT = 1.16;

/**
 * Fences off a name, so that one written right to left does not reorder the words around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

export class Picture {
  /**
   * Starts a picture with its felt, its heading and its foot.
   * @param {number} bodyHeight
   * @param {{above: string, title: string, below: string, foot: string}} words
   */
  constructor(bodyHeight, { above, title, below, foot }) {
    const height = HEADING_HEIGHT + bodyHeight + FOOT_HEIGHT;
    this.canvas = h("canvas.picture", { width: WIDTH, height, role: "img" });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.#felt(height);
    this.text(above, MARGIN, 96, { size: 30, colour: GOLD, bold: true });
    this.text(title, MARGIN, 188, { size: 84, serif: true, bold: true, lines: 2 });
    this.text(below, MARGIN, 282, { size: 32, colour: SOFT });
    const footLine = height - FOOT_HEIGHT / 2 - 8;
    this.#spade(MARGIN - 4, footLine - 20, 38, GOLD);
    this.text("scorekeeper", MARGIN + 42, footLine, { size: 30, colour: GOLD, serif: true });
    this.text(foot, WIDTH - MARGIN, footLine, {
      size: 26,
      colour: SOFT,
      align: "right",
      width: 660,
    });
  }

  /** @param {number} height */
  #felt(height) {
    const { pen } = this;
    const light = pen.createRadialGradient(WIDTH * 0.3, 0, 0, WIDTH * 0.3, 0, height + 300);
    light.addColorStop(0, "#1c5846");
    light.addColorStop(1, "#0b261f");
    pen.fillStyle = light;
    pen.fillRect(0, 0, WIDTH, height);
    this.#spade(WIDTH - 400, -50, 440, "#ffffff0b");
    pen.strokeStyle = `${GOLD}55`;
    pen.lineWidth = 2;
    pen.strokeRect(24, 24, WIDTH - 48, height - 48);
  }

  /** @param {number} x @param {number} y @param {number} size @param {string} colour */
  #spade(x, y, size, colour) {
    const { pen } = this;
    pen.setTransform(size / 24, 0, 0, size / 24, x, y);
    pen.fillStyle = colour;
    pen.fill(new Path2D(SPADE));
    pen.resetTransform();
  }

  /**
   * Fills a rounded band across the picture.
   * @param {number} top
   * @param {number} height
   * @param {string} colour
   */
  band(top, height, colour) {
    const { pen } = this;
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(WIDTH / 2, top);
    const [left, right, bottom] = [MARGIN, WIDTH - MARGIN, top + height];
    pen.arcTo(right, top, right, bottom, 18);
    pen.arcTo(right, bottom, left, bottom, 18);
    pen.arcTo(left, bottom, left, top, 18);
    pen.arcTo(left, top, right, top, 18);
    pen.fill();
  }

  /** @param {number} x @param {number} y @param {number} radius @param {string} colour */
  dot(x, y, radius, colour) {
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fill();
  }

  /**
   * @param {number[][]} corners
   * @param {string} colour
   * @param {number} width
   * @param {number[]} [dashes]
   */
  line(corners, colour, width, dashes = []) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    pen.setLineDash(dashes);
    pen.beginPath();
    for (const [x, y] of corners) pen.lineTo(x, y);
    pen.stroke();
  }

  /**
   * Writes text whose middle is at the height `y`.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {TextStyle} style
   */
  text(text, x, y, { size, colour = INK, width = INNER, lines = 1, align = "left", bold, serif }) {
    const { pen } = this;
    Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    /** @param {string} line */
    const fits = (line) => pen.measureText(line).width <= width;
    let pixels = size;
    for (; ; pixels -= 1) {
      pen.font = `${bold ? 700 : 400} ${pixels}px ${serif ? SERIF : SANS}`;
      if (fits(text) || pixels <= size * SMALLEST_SHARE) break;
    }
    const rows = wrapped(text, fits, lines);
    rows.forEach((row, at) => {
      pen.fillText(row, x, y + (at - (rows.length - 1) / 2) * pixels * LINE_HEIGHT);
    });
  }
}

/**
 * Breaks text into lines that fit: between words if it can, and never inside a character.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 * @param {number} most
 * @returns {string[]}
 */
function wrapped(text, fits, most) {
  if (fits(text)) return [text];
  const characters = lettersOf(text);
  const ending = most > 1 ? "" : "…";
  let taken = 1;
  while (taken < characters.length && fits(characters.slice(0, taken + 1).join("") + ending)) {
    taken += 1;
  }
  const space = characters.lastIndexOf(" ", taken);
  const end = most > 1 && space > taken / 2 ? space : taken;
  const [first, rest] = [characters.slice(0, end).join(""), characters.slice(end).join("").trim()];
  // A name that is broken across lines is fenced off again on the next.
  const reopened = first.lastIndexOf("\u2068") > first.lastIndexOf("\u2069") ? "\u2068" : "";
  return most > 1 ? [first, ...wrapped(reopened + rest, fits, most - 1)] : [first.trim() + ending];
}
