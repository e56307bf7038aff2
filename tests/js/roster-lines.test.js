import assert from "node:assert/strict";
import { test } from "node:test";

import { readPlayers, readTeam } from "../../scorekeeper/web/static/league/roster-lines.js";

test("a line of players is split as people write lists", () => {
  const lines = {
    Ada: ["Ada"],
    "Ada, Ben, Cy": ["Ada", "Ben", "Cy"],
    "Ada, Ben, and Cy": ["Ada", "Ben", "Cy"],
    "Eve & Flo": ["Eve", "Flo"],
    "Ada\tBen;Cy,": ["Ada", "Ben", "Cy"],
    "3. Sandy Anderson": ["Sandy Anderson"],
    "- Mary-Jo": ["Mary-Jo"],
    '"Smith, Ada"': ["Smith, Ada"],
  };
  for (const [line, players] of Object.entries(lines)) assert.deepEqual(readPlayers(line), players);
});

test("a team is its name, its players, or both", () => {
  const lines = {
    Kings: ["Kings"],
    "R&B": ["R&B"],
    "7 Up": ["7 Up"],
    "Salt & Pepper:": ["Salt & Pepper"],
    "Eve & Flo": ["", "Eve", "Flo"],
    "Eve and Flo": ["", "Eve", "Flo"],
    "Eve\tFlo": ["", "Eve", "Flo"],
    "Ada, Ben, Cy": ["", "Ada", "Ben", "Cy"],
    "Aces: Ada and Cy": ["Aces", "Ada", "Cy"],
    "2) Aces: Ada&Cy": ["Aces", "Ada", "Cy"],
    "Salt & Pepper: Ada, Cy, and Di": ["Salt & Pepper", "Ada", "Cy", "Di"],
    "Aces\tAda\tCy": ["Aces", "Ada", "Cy"],
    "Aces\tAda & Cy": ["Aces", "Ada", "Cy"],
  };
  for (const [line, [name, ...players]] of Object.entries(lines)) {
    assert.deepEqual(readTeam(line), { name, players }, line);
  }
});
