// The client for a scorekeeper server. docs/javascript-client.md is its manual.

/**
 * @typedef {import("./client.js").ClientOptions} ClientOptions
 * @typedef {import("./merging.js").Choice} Choice
 * @typedef {import("./merging.js").Field} Field
 * @typedef {import("./openapi.js").Game} Game
 * @typedef {import("./openapi.js").GameInput} GameInput
 * @typedef {import("./openapi.js").Hand} Hand
 * @typedef {import("./openapi.js").HandInput} HandInput
 * @typedef {import("./report.js").Report} Report
 * @typedef {import("./store.js").Access} Access
 * @typedef {import("./store.js").TextStorage} TextStorage
 */

export { Clash } from "./clash.js";
export { Client } from "./client.js";
export { NoSignal, Problem } from "./http.js";
export { allowedBids, Refusal, score } from "./scoring/index.js";
export { Session } from "./session.js";
