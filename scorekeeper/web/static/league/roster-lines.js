// Reads typed or pasted lists of players and teams. Nothing here touches the page.

// A number or a bullet in front of a line, as in a list copied from a message.
const LIST_MARK = /^(?:\d{1,3}[.)]|[-*•–])\s+/;
const BETWEEN_NAMES = /[,;\t]|\s*&\s*|\s+(?:and|\+|\/)\s+/i;
// With no colon or comma, the "&" of "R&B" is part of a team's name.
const BETWEEN_PARTNERS = /[,;\t]|\s(?:&|and|\+|\/)\s/i;

/** @type {(text: string, separator: string | RegExp) => string[]} */
export const splitTrimmed = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

/**
 * Reads the players on one line: "Ada, Ben, Cy" is three, and "Eve & Flo" is two.
 * @param {string} line
 */
export function readPlayers(line) {
  const text = line.trim().replace(LIST_MARK, "");
  // Quotation marks keep a name whole: "Smith, Ada".
  const quoted = text.match(/^["“]([^"“”]+)["”]$/);
  return quoted ? [quoted[1].trim()] : splitTrimmed(text, BETWEEN_PARTNERS);
}

/**
 * Reads one team: "Aces: Ada and Cy", its players alone, or its name alone. A name that would be
 * read as players takes a colon after it: "Salt & Pepper:".
 * @param {string} line
 * @returns {{name: string, players: string[]}}
 */
export function readTeam(line) {
  const text = line.trim().replace(LIST_MARK, "");
  const colon = text.indexOf(":");
  if (colon >= 0) {
    const players = splitTrimmed(text.slice(colon + 1), BETWEEN_NAMES);
    return { name: text.slice(0, colon).trim(), players };
  }
  // Cells pasted from a spreadsheet have tabs between them, and the team's name comes first.
  const [first, ...cells] = splitTrimmed(text, "\t");
  const others = cells.flatMap((cell) => splitTrimmed(cell, BETWEEN_NAMES));
  if (others.length > 1) return { name: first, players: others };
  const names = readPlayers(text);
  return names.length > 1 ? { name: "", players: names } : { name: names[0] ?? "", players: [] };
}
