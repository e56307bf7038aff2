// Requests to the API, and the two ways in which they fail.

const PATIENCE_MS = 10_000;

/** The server said no. Has the members of the problem document: status, code, detail, errors. */
export class Problem extends Error {
  constructor(document) {
    super(document.detail);
    Object.assign(this, { errors: [] }, document);
  }
}

/** No answer, or "not now". The request may or may not have been applied. */
export class NoSignal extends Error {
  constructor(detail = "The server cannot be reached. Check your signal and try again.") {
    super(detail);
    this.detail = detail;
  }
}

export const isPassing = (status) => status === 429 || status >= 500;
export const isDeadLink = (error) => error.code === "unauthorized";

/** Only the API can say no: a proxy's or a Wi-Fi network's own error page judges nothing. */
export async function failureOf(response) {
  const answer = await response.json().catch(() => null);
  if (answer?.status !== response.status || !answer.code || !answer.detail) return new NoSignal();
  return isPassing(answer.status) ? new NoSignal(answer.detail) : new Problem(answer);
}

/** Answers the parsed JSON. A `body` is sent as JSON; `raw` (text or a file) as it is. */
export async function request(method, path, options = {}) {
  const { token, body, raw, key, version, patience = PATIENCE_MS } = options;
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
    const response = await fetch(path, sent);
    if (response.ok) return response.status === 204 ? {} : await response.json();
    failure = await failureOf(response);
  } catch {
    // Includes an answer that is not JSON, such as a Wi-Fi network's sign-in page.
    failure = new NoSignal();
  } finally {
    clearTimeout(timer);
  }
  throw failure;
}

export const get = (path, token) => request("GET", path, { token });

/** Saves a file that needs a token, which a plain link could carry only in its address. */
export async function download(path, token, name) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(path, { headers }).catch(() => null);
  if (!response?.ok) throw response ? await failureOf(response) : new NoSignal();
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

/** A random UUID, for an Idempotency-Key. Plain HTTP has no crypto.randomUUID. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Gives the same key for as long as the body stays the same, so that a second try is a retry. */
export function keyKeeper() {
  let last, key;
  return (body) => {
    if (JSON.stringify(body) !== last) [last, key] = [JSON.stringify(body), newKey()];
    return key;
  };
}
