// Answers the cases of tests/rules/test_js_scorer.py: a JSON list in, and a JSON list out.

import { readFileSync } from "node:fs";
import * as scorer from "../../scorekeeper/web/static/client/scoring/index.js";

const EXPORTS = { ...scorer };

/** Makes any change to an argument throw. */
function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

function answer([name, ...given]) {
  try {
    const result = EXPORTS[name](...frozen(given));
    return name === "applyWrite" && result === given[0] ? "unchanged" : (result ?? null);
  } catch (error) {
    if (!(error instanceof scorer.Refusal)) return { crashed: error.stack };
    return { code: error.code, status: error.status, detail: error.detail, hand: error.hand };
  }
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
