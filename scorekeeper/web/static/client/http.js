// Requests to the API, and the two ways in which they fail.

/** @import { FieldError, Problem as ProblemDocument } from "./openapi.js" */

export const PATIENCE_MS = 10_000;

/**
 * @typedef {object} RequestOptions
 * @property {string} [token]
 * @property {unknown} [body] Sent as JSON.
 * @property {string | Blob} [raw] Sent as it is, in place of `body`.
 * @property {string} [key] The Idempotency-Key.
 * @property {number} [version] For If-Match.
 * @property {number} [patience] How many milliseconds to wait for the answer.
 * @property {typeof fetch} [fetch]
 */

/** @typedef {Pick<ProblemDocument, "status" | "code" | "detail">} Reason */

/** The server said no. It has every member of the problem document. */
export class Problem extends Error {
  /** @param {Reason & Partial<ProblemDocument>} document */
  constructor(document) {
    super(document.detail);
    Object.assign(this, document, { name: "Problem" });
    this.status = document.status;
    this.code = document.code;
    this.detail = document.detail;
    /** @type {FieldError[]} */
    this.errors = document.errors ?? [];
  }
}

/** There was no answer, or it was "not now". The request may or may not have been applied. */
export class NoSignal extends Error {
  constructor(detail = "The server cannot be reached. Check your signal and try again.") {
    super(detail);
    this.name = "NoSignal";
    this.detail = detail;
  }
}

/**
 * Whether a request that got this status is worth sending again.
 * @param {number} status
 */
export const isPassing = (status) => status === 429 || status >= 500;

/**
 * Whether the token was refused: it was replaced, or what it opened was erased.
 * @param {unknown} error
 */
export const isDeadLink = (error) => error instanceof Problem && error.code === "unauthorized";

/**
 * Reads a failed answer. Only the API can say no: an error page from a proxy or a Wi-Fi network
 * counts as no signal.
 * @param {Response} response
 */
export async function failureOf(response) {
  const answer = await response.json().catch(() => null);
  if (answer?.status !== response.status || !answer.code || !answer.detail) return new NoSignal();
  return isPassing(answer.status) ? new NoSignal(answer.detail) : new Problem(answer);
}

/**
 * Sends one request and returns its JSON. Throws a `Problem` or `NoSignal`.
 * @template [Answer=unknown]
 * @param {string} method
 * @param {string} url
 * @param {RequestOptions} [options]
 * @returns {Promise<Answer>}
 */
export async function request(method, url, options = {}) {
  const { token, body, raw, key, version, patience = PATIENCE_MS, fetch: send = fetch } = options;
  /** @type {Record<string, string>} */
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  if (key) headers["Idempotency-Key"] = key;
  if (version) headers["If-Match"] = `"${version}"`;
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  let failure;
  try {
    const sent = { method, headers, body: raw ?? JSON.stringify(body), signal: abort.signal };
    const response = await send(url, sent);
    if (response.status === 204) return /** @type {Answer} */ ({});
    if (response.ok) return await response.json();
    failure = await failureOf(response);
  } catch {
    // Includes an answer that is not JSON, such as a Wi-Fi network's sign-in page.
    failure = new NoSignal();
  } finally {
    clearTimeout(timer);
  }
  throw failure;
}

/** Makes a random UUID, for an Idempotency-Key. Plain HTTP has no crypto.randomUUID. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
