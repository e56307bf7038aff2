// The client for a scorekeeper server. docs/javascript-client.md is its manual.
// Every later release keeps what is exported here.

/**
 * @typedef {import("./clash.js").Clash} Clash
 * @typedef {import("./client.js").ClientOptions} ClientOptions
 * @typedef {import("./merging.js").Choice} Choice
 * @typedef {import("./merging.js").Field} Field
 * @typedef {import("./openapi.js").Game} Game
 * @typedef {import("./openapi.js").GameInput} GameInput
 * @typedef {import("./openapi.js").Hand} Hand
 * @typedef {import("./openapi.js").HandInput} HandInput
 * @typedef {import("./report.js").Report} Report
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./store.js").Access} Access
 * @typedef {import("./store.js").TextStorage} TextStorage
 */

export { Client } from "./client.js";
export { NoSignal, Problem } from "./http.js";
export { allowedBids, Refusal, score } from "./scoring/index.js";
