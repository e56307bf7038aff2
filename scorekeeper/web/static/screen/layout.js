// Decides what the big screen shows, and on how many pages. Nothing here touches the page.

/** @import { Fixture, Stage } from "../client/openapi.js" */

import { bracketRounds, isOver, isToPlay, roundInPlay } from "../season/fixtures.js";
import { BRACKET_PARTS, isKnockout } from "../season/words.js";

// The rounds on a page. The last ones have few games, and so the room to wrap long names.
const EARLY_ROUNDS = 2;
const LAST_ROUNDS = 3;
const BRACKET_ROWS = 8;

/**
 * Splits a list into as few pages as will hold it, all about as full. There is always one.
 * @template Item
 * @param {Item[]} items
 * @param {number} maxPerPage
 */
export function paginate(items, maxPerPage) {
  return splitEvenly(items, Math.max(1, Math.ceil(items.length / maxPerPage)));
}

/** @type {<Item>(items: Item[], parts: number) => Item[][]} */
function splitEvenly(items, parts) {
  /** @param {number} part */
  const start = (part) => Math.ceil((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(start(part), start(part + 1)));
}

/**
 * Shortens the name of each side that is not known yet: to "Winner of table 3" while that game is
 * at a table, and otherwise to "To be decided".
 * @param {Fixture[]} fixtures
 */
export function withShortNames(fixtures) {
  const tables = new Map(fixtures.filter(isToPlay).map(({ id, table }) => [id, table]));
  return fixtures.map((fixture) => {
    const sides = fixture.sides.map((side) => {
      if (side.entrant_ids?.length || !side.from) return side;
      const table = tables.get(side.from.fixture_id);
      const who = side.from.takes === "winner" ? "Winner" : "Loser";
      return { ...side, name: table ? `${who} of table ${table}` : "To be decided" };
    });
    return { ...fixture, sides };
  });
}

/**
 * Sorts a stage's fixtures into those at a table now, those up next, and those who sit out.
 * @param {Pick<Stage, "format" | "tables" | "round_in_play" | "current_round">} stage
 * @param {Fixture[]} fixtures
 */
export function roomOf(stage, fixtures) {
  const round = roundInPlay(stage);
  const byes = fixtures.filter((fixture) => fixture.status === "bye" && fixture.round === round);
  const sittingOut = isKnockout(stage.format) ? [] : byes.flatMap(({ sides }) => sides);
  const games = fixtures.filter(({ sides }) => sides.length > 1);
  /** @type {(now: Fixture[], next: Fixture[]) => {now: Fixture[], next: Fixture[], sittingOut: Fixture["sides"]}} */
  const room = (now, next) => ({ now, next, sittingOut });

  if (isKnockout(stage.format) || stage.tables) {
    const called = games.filter((game) => isToPlay(game) && !game.waiting_for_table);
    const queued = games.filter((game) => game.waiting_for_table);
    const halfKnown = games.filter(
      ({ status, sides }) => status === "waiting" && sides.some((side) => side.entrant_ids?.length),
    );
    return room(called, [...queued, ...halfKnown]);
  }
  // The round's finished games stay, so that no table moves while people look for theirs.
  const now = games.filter(
    (game) =>
      game.status === "in_progress" ||
      (game.round === round && game.status !== "cancelled") ||
      (game.round < round && isToPlay(game)),
  );
  const next = games.filter((game) => game.round === round + 1 && game.status === "scheduled");
  return room(now, next);
}

/**
 * Cuts a knockout into pages of a few rounds each, from the first that is still being played.
 * Pages that name nobody yet are left out, as are finished parts while others go on.
 * @param {Fixture[]} fixtures
 * @returns {{part: string, rounds: Fixture[][]}[]}
 */
export function bracketPages(fixtures) {
  const pages = Object.keys(BRACKET_PARTS).flatMap((part) => {
    const rounds = bracketRounds(fixtures.filter(({ bracket }) => bracket === part));
    const firstOpen = rounds.findIndex((round) => !round.every(isOver));
    const lastStart = Math.max(0, rounds.length - LAST_ROUNDS);
    const start = firstOpen < 0 ? lastStart : Math.min(firstOpen, lastStart);
    const shown = rounds.slice(start, start + (start === lastStart ? LAST_ROUNDS : EARLY_ROUNDS));
    const count = Math.ceil(Math.max(0, ...shown.map(({ length }) => length)) / BRACKET_ROWS);
    const slices = shown.map((round) => splitEvenly(round, count));
    return Array.from({ length: count }, (_, page) => ({
      part,
      rounds: slices.map((round) => round[page]).filter(({ length }) => length),
    }));
  });
  const named = pages.filter(({ rounds }) =>
    rounds.flat().some(({ sides }) => sides.some((side) => side.entrant_ids?.length)),
  );
  const open = named.filter(({ rounds }) => !rounds.flat().every(isOver));
  return open.length ? open : named;
}
